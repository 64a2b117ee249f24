#include "engine/search/searcher.h"

#include "common/rules/judge.h"
#include "engine/search/character.h"
#include "engine/search/coordinator.h"
#include "engine/search/endgames/retrograde/endgames.h"
#include "engine/search/endgames/syzygy/tablebases.h"

namespace chuhe::engine {
namespace {

/// Whether the side that has just moved has lost by repetition, or does after some reply.
template <Game G>
bool has_forfeited(History<G>& game, const typename G::Rules& rules) {
  const Outcome loss = win_for(game.current().side_to_move());
  const auto by_repetition = [&] {
    const int first = game.first_of_occurrences(rules.occurrences());
    return first >= 0 ? rules.judge_cycle(game.since(first)).outcome : Outcome::Ongoing;
  };
  if (const Outcome outcome = by_repetition(); outcome != Outcome::Ongoing) return outcome == loss;
  for (const auto reply : game.current().legal_moves()) {
    game.push(reply);
    const Outcome outcome = by_repetition();
    game.pop();
    if (outcome == loss) return true;
  }
  return false;
}

/// A loss by rule scores above a mate, but a lost game is to be played out, not forfeited while there is another move.
template <Game G>
void drop_forfeits(std::vector<typename G::Move>& moves, const History<G>& game, const typename G::Rules& rules) {
  int ply = std::max(0, game.plies() - game.current().reversible_plies());
  while (ply <= game.plies() && game.previous_occurrence(ply) < 0) ++ply;
  if (ply > game.plies()) return;

  History<G> line = game;
  std::vector<typename G::Move> lawful;
  for (const auto move : moves) {
    line.push(move);
    if (!has_forfeited(line, rules)) lawful.push_back(move);
    line.pop();
  }
  if (!lawful.empty()) moves = lawful;
}

template <Game G>
RootRating<G> rate_by_tables(const retrograde::Endgames* endgames, const History<G>& game, const Settings<G>& settings,
                             std::span<const typename G::Move> moves) {
  if constexpr (std::same_as<G, Chess>)
    if (settings.tablebases) return settings.tablebases->rate_root(game, moves, settings.draw_score());
  if constexpr (std::same_as<G, Xiangqi>)
    if (endgames && endgames->solved(game.current()))
      return endgames->rate_root(game, moves, settings.rules, settings.draw_score());
  return {};
}

/// What working out endgame tables may cost: about half of what the move may.
struct Allowance {
  std::uint64_t steps;
  decltype(TimeBudget::soft) time;
};

Allowance allowance_within(const Limits& limits, Milliseconds overhead) {
  using Time = decltype(Allowance::time);
  constexpr double kStepsPerMillisecond = 16'000;  // a fast machine's, so that the clock ends the work
  constexpr std::uint64_t kPlenty = std::uint64_t{1} << 32;
  Time time = limits.move_time ? Time(*limits.move_time) / 2 : Time(kPlenty);
  if (limits.clock) time = std::min(time, budget_for(*limits.clock, overhead, false).soft / 2);
  const auto by_time = std::uint64_t(std::clamp(time.count() * kStepsPerMillisecond, 0.0, double(kPlenty)));
  const auto by_depth = std::uint64_t{1} << std::clamp(limits.depth.value_or(32), 0, 32);
  return {std::min({by_time, by_depth, limits.nodes.value_or(kPlenty), limits.soft_nodes.value_or(kPlenty)}), time};
}

}  // namespace

template <Game G>
Searcher<G>::Searcher()
    : solver_(std::make_unique<MateSolver<G>>()), endgames_(std::make_unique<retrograde::Endgames>()) {
  workers_.push_back(std::make_unique<Worker<G>>(table_));
}

template <Game G>
Searcher<G>::~Searcher() = default;

template <Game G>
Result<> Searcher<G>::set_table_size(std::size_t megabytes) {
  // Clearing touches the pages now, rather than on the clock.
  return table_.resize(megabytes).map([&] { table_.clear(); });
}

template <Game G>
Result<> Searcher<G>::set_threads(int count) {
  const std::size_t before = workers_.size();
  try {
    while (int(workers_.size()) < count) workers_.push_back(std::make_unique<Worker<G>>(table_));
  } catch (const std::bad_alloc&) {
    workers_.resize(before);
    return fail("the system has no memory for {} threads", count);
  }
  workers_.resize(count);
  return {};
}

template <Game G>
void Searcher<G>::clear() {
  table_.clear();
  solver_->clear();
  endgames_->clear();
  for (const auto& worker : workers_) worker->clear();
}

template <Game G>
SearchResult<G> Searcher<G>::search(const Request<G>& request, const Control& control, Observer<G>& observer) {
  const Position<G>& pos = request.game.current();
  const MoveList<G> legal = pos.legal_moves();
  if (legal.empty()) return {.best = {.score = ruling_without_moves(pos).outcome == Outcome::Draw ? 0 : -kMate}};
  auto moves = request.moves.value_or(std::vector(legal.begin(), legal.end()));
  if (moves.empty()) return {.best = {.score = 0}};
  drop_forfeits(moves, request.game, request.settings.rules);

  // A host that plays on past the limit does not apply it, and scoring every move as a draw would throw the game.
  Settings<G> settings = request.settings;
  if (const int counted = settings.rules.counted_plies(pos); counted >= settings.rules.limit())
    settings.rules.move_limit = counted + settings.rules.limit();

  // A trace is of one thread, and a lower level must not gain by more of them, or by the solver's far sight.
  const bool weakened = settings.skill < kFullSkill;
  // Further threads would pass a small limit of nodes before they could be told.
  constexpr std::uint64_t kLeastNodesToShare = 10'000;
  const bool alone =
      weakened || settings.traced || request.limits.nodes.value_or(kLeastNodesToShare) < kLeastNodesToShare;
  const auto workers = std::span(workers_).first(alone ? 1 : workers_.size());
  settings.mate_solver &= !weakened && (settings.pruning != Pruning::None || request.limits.mate);
  // Syzygy's wins need all of the fifty moves.
  const bool short_limit = settings.rules.limit() < Chess::Rules().limit();
  if (weakened || request.limits.mate || short_limit) settings.tablebases = nullptr;
  const bool with_endgames = settings.mate_solver && !request.limits.mate;
  if (with_endgames)
    if (const auto interrupted = work_out_endgame(request, control, observer)) return *interrupted;
  const RootRating<G> rating =
      rate_by_tables<G>(with_endgames ? endgames_.get() : nullptr, request.game, settings, moves);
  // The distances make sure of progress, so the search is left to look for the mate.
  if (rating.by_distance) settings.tablebases = nullptr;
  // Xiangqi's tables know every mate.
  if (rating.by_distance && std::same_as<G, Xiangqi>) settings.mate_solver = false;
  const Limits limits = limits_at(settings.skill, request.limits);

  lean(settings, pos.side_to_move());
  table_.start_search();
  for (const auto& worker : workers) {
    worker->start(request.game, moves, settings);
    for (const auto& rated : rating.moves) worker->set_tier(rated);
  }
  if (settings.mate_solver) solver_->start(request.game, settings.rules, moves);
  SearchResult<G> result = Coordinator<G>(workers, *solver_, table_, limits, settings, control, observer).run();
  for (const auto& worker : workers) worker->finish();
  return result;
}

template <Game G>
SearchResult<G> Searcher<G>::search(const Request<G>& request) {
  Observer<G> silent;
  return search(request, Control(), silent);
}

/// Long work begins with a short search, whose result is given if the work is stopped.
template <Game G>
std::optional<SearchResult<G>> Searcher<G>::work_out_endgame(const Request<G>& request, const Control& control,
                                                             Observer<G>& observer) {
  std::optional<SearchResult<G>> glance;
  if constexpr (std::same_as<G, Xiangqi>) {
    constexpr std::uint64_t kGlanceNodes = 50'000;
    constexpr std::uint64_t kStepsWorthAGlance = 4'000'000;
    constexpr int kShortMate = 10;  // plies, which the search does not lose again
    const Position<G>& pos = request.game.current();
    const Allowance allowance = allowance_within(request.limits, request.settings.move_overhead);
    if (!request.settings.traced && allowance.steps >= kStepsWorthAGlance &&
        endgames_->takes_long(pos, allowance.steps)) {
      Request<G> brief = request;
      brief.limits.nodes = kGlanceNodes;
      glance = search(brief, control, observer);
      if (is_mate(glance->best.score) && plies_to_end(glance->best.score) <= kShortMate)
        return control.stopped() ? glance : std::nullopt;
    }
    Idler idler(request.settings.idle_percent);
    endgames_->solve(pos, allowance.steps, [&] {
      idler.rest();
      return !control.stopped() && now() - request.limits.start < allowance.time;
    });
  }
  return control.stopped() ? glance : std::nullopt;
}

/// Scores that favour one side would mislead a search for the other.
template <Game G>
void Searcher<G>::lean(const Settings<G>& settings, Color engine) {
  const bool partial = settings.draw_score() != 0 || settings.style != Style::Normal;
  const Leaning leaning = partial ? Leaning(settings.draw_score(), settings.style, engine) : kImpartial;
  if (std::exchange(leaning_, leaning) != leaning) table_.clear();
}

template <Game G>
std::optional<TableEntry> Searcher<G>::probe(const Position<G>& pos, const typename G::Rules& rules) const {
  std::optional<TableEntry> entry = table_.probe(table_key(pos.key(), rules.counted_plies(pos), rules.limit()));
  if (entry && mate_outlasts(*entry, rules.limit() - rules.counted_plies(pos))) entry->bound = Bound::None;
  return entry;
}

template class Searcher<Xiangqi>;
template class Searcher<Chess>;
template class Searcher<Promotion>;

}  // namespace chuhe::engine
