#include "engine/search/searcher.h"

#include "common/core/system.h"
#include "common/rules/judge.h"
#include "common/rules/repetition_loss.h"
#include "engine/search/coordinator.h"
#include "engine/search/endgames/retrograde/endgames.h"
#include "engine/search/endgames/syzygy/tablebases.h"
#include "engine/search/skill.h"

namespace chuhe::engine {
namespace {

/// Removes the moves that lose by repetition, unless all do. Such a loss scores better than being mated, but a lost
/// game is to be played out.
template <Game G>
void drop_forfeits(std::vector<typename G::Move>& moves, History<G> game, const typename G::Rules& rules) {
  std::vector<typename G::Move> safe = moves;
  for (const RepetitionLoss<G>& loss : moves_losing_by_repetition(game, rules)) std::erase(safe, loss.move);
  if (!safe.empty()) moves = safe;
}

/// Ranks the root moves by Syzygy or the retrograde tables. Empty if they lack the position.
template <Game G>
RootRanking<G> rank_by_tables(const retrograde::Endgames* endgames, const History<G>& game, const Settings<G>& settings,
                              std::span<const typename G::Move> moves) {
  if constexpr (std::same_as<G, Chess>)
    if (settings.tablebases) return settings.tablebases->rank_root_moves(game, moves, settings.draw_score());
  if constexpr (std::same_as<G, Xiangqi>)
    if (endgames && endgames->solved(game.current()))
      return endgames->rank_root_moves(game, moves, settings.rules, settings.draw_score());
  return {};
}

/// What building endgame tables may cost during one move: about half of the move's own limits.
struct RetrogradeBudget {
  std::uint64_t steps;
  decltype(TimeBudget::soft) time;
};

RetrogradeBudget retrograde_budget(const Limits& limits, Milliseconds overhead) {
  using Time = decltype(RetrogradeBudget::time);
  constexpr double kStepsPerMillisecond = 16'000;  // a fast machine's, so that the clock ends the work
  constexpr std::uint64_t kUnlimited = std::uint64_t{1} << 32;
  Time time = limits.move_time ? Time(*limits.move_time) / 2 : Time(kUnlimited);
  if (limits.clock) time = std::min(time, budget_for(*limits.clock, overhead, false).soft / 2);
  const auto by_time = std::uint64_t(std::clamp(time.count() * kStepsPerMillisecond, 0.0, double(kUnlimited)));
  const auto by_depth = std::uint64_t{1} << std::clamp(limits.depth.value_or(32), 0, 32);
  return {std::min({by_time, by_depth, limits.nodes.value_or(kUnlimited), limits.soft_nodes.value_or(kUnlimited)}),
          time};
}

}  // namespace

Result<> check_memory(std::size_t hash_megabytes, std::size_t threads, std::uint64_t usable_bytes) {
  constexpr std::uint64_t kThreadMegabytes = 4;
  constexpr std::uint64_t kOtherMegabytes = 60;  // the program, the mate solver and a small ending
  const std::uint64_t needed = hash_megabytes + threads * kThreadMegabytes + kOtherMegabytes;
  if (usable_bytes == 0 || needed <= usable_bytes >> 20) return {};
  return fail("Hash {} with Threads {} needs {} MB of memory, but this program may use only {} MB", hash_megabytes,
              threads, needed, usable_bytes >> 20);
}

template <Game G>
Searcher<G>::Searcher()
    : solver_(std::make_unique<MateSolver<G>>()), endgames_(std::make_unique<retrograde::Endgames>()) {
  workers_.push_back(std::make_unique<Worker<G>>(tt_));
}

template <Game G>
Searcher<G>::~Searcher() = default;

template <Game G>
Result<> Searcher<G>::set_hash_size(std::size_t megabytes) {
  return check_memory(megabytes, workers_.size(), usable_memory())
      .and_then([&] { return tt_.resize(megabytes); })
      .map([&] { tt_.prefault(); });
}

template <Game G>
Result<> Searcher<G>::set_threads(int count) {
  const std::size_t before = workers_.size();
  if (std::size_t(count) > before)
    if (const Result<> fits = check_memory(tt_.megabytes(), count, usable_memory()); !fits) return fits;
  try {
    while (int(workers_.size()) < count) workers_.push_back(std::make_unique<Worker<G>>(tt_));
  } catch (const std::bad_alloc&) {
    workers_.resize(before);
    return fail("the system has no memory for {} threads", count);
  }
  workers_.resize(count);
  return {};
}

template <Game G>
void Searcher<G>::clear() {
  tt_.clear();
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

  // A host that plays on past the limit does not apply it, and scoring every move as a draw would throw the game.
  Settings<G> settings = request.settings;
  if (const int counted = settings.rules.counted_plies(pos); counted >= settings.rules.limit())
    settings.rules.move_limit = counted + settings.rules.limit();
  drop_forfeits(moves, request.game, settings.rules);

  // A trace follows one thread. A lower skill level must not gain from helper threads, the mate solver or tablebases.
  const bool weakened = settings.skill < kFullSkill;
  // Helper threads would overshoot a small node limit before they could be stopped.
  constexpr std::uint64_t kLeastNodesToShare = 10'000;
  const bool single_thread =
      weakened || settings.traced || request.limits.nodes.value_or(kLeastNodesToShare) < kLeastNodesToShare;
  const auto workers = std::span(workers_).first(single_thread ? 1 : workers_.size());
  settings.mate_solver &= !weakened && (settings.pruning != Pruning::None || request.limits.mate);
  // Syzygy's wins need all of the fifty moves.
  const bool short_limit = settings.rules.limit() < Chess::Rules().limit();
  if (weakened || request.limits.mate || short_limit) settings.tablebases = nullptr;
  const bool with_endgames = settings.mate_solver && !request.limits.mate;
  if (with_endgames)
    if (const auto interrupted = build_endgame_tables(request, control, observer)) return *interrupted;
  const RootRanking<G> ranking =
      rank_by_tables<G>(with_endgames ? endgames_.get() : nullptr, request.game, settings, moves);
  // Ranking by distance ensures progress. Without probes, the search can then look for the mate itself.
  if (ranking.by_distance) settings.tablebases = nullptr;
  // Xiangqi's tables know every mate.
  if (ranking.by_distance && std::same_as<G, Xiangqi>) settings.mate_solver = false;
  const Limits limits = limits_for_skill(settings.skill, request.limits);

  clear_tt_if_bias_changes(settings, pos.side_to_move());
  tt_.new_search(workers.size());
  for (const auto& worker : workers) {
    worker->start(request.game, moves, settings);
    for (const auto& ranked : ranking.moves) worker->set_tb_rank(ranked);
  }
  if (settings.mate_solver) solver_->start(request.game, settings.rules, moves);
  SearchResult<G> result = Coordinator<G>(workers, *solver_, tt_, limits, settings, control, observer).run();
  for (const auto& worker : workers) worker->finish();
  return result;
}

template <Game G>
SearchResult<G> Searcher<G>::search(const Request<G>& request) {
  Observer<G> silent;
  return search(request, Control(), silent);
}

/// Works on the retrograde tables for this position. Long work begins with a quick search, so that there is a move to
/// play. Returns that search's result if `control` stopped the work, and nothing otherwise.
template <Game G>
std::optional<SearchResult<G>> Searcher<G>::build_endgame_tables(const Request<G>& request, const Control& control,
                                                                 Observer<G>& observer) {
  std::optional<SearchResult<G>> quick_result;
  if constexpr (std::same_as<G, Xiangqi>) {
    constexpr std::uint64_t kQuickSearchNodes = 50'000;
    constexpr std::uint64_t kStepsWorthAQuickSearch = 4'000'000;
    constexpr int kShortMate = 10;  // in plies; the search keeps hold of such a mate without tables
    const Position<G>& pos = request.game.current();
    const RetrogradeBudget budget = retrograde_budget(request.limits, request.settings.move_overhead);
    if (!request.settings.traced && budget.steps >= kStepsWorthAQuickSearch &&
        endgames_->takes_long(pos, budget.steps)) {
      Request<G> brief = request;
      brief.limits.nodes = kQuickSearchNodes;
      quick_result = search(brief, control, observer);
      if (is_mate(quick_result->best.score) && plies_to_end(quick_result->best.score) <= kShortMate)
        return control.stopped() ? quick_result : std::nullopt;
    }
    Idler idler(request.settings.idle_percent);
    endgames_->solve(pos, budget.steps, [&] {
      idler.rest();
      return !control.stopped() && now() - request.limits.start < budget.time;
    });
  }
  return control.stopped() ? quick_result : std::nullopt;
}

/// Contempt and styles make the TT's scores favour one side, which would mislead a search for the other.
template <Game G>
void Searcher<G>::clear_tt_if_bias_changes(const Settings<G>& settings, Color engine) {
  const bool biased = settings.draw_score() != 0 || settings.style != Style::Normal;
  const ScoreBias bias = biased ? ScoreBias(settings.draw_score(), settings.style, engine) : kNoBias;
  if (std::exchange(tt_bias_, bias) != bias) tt_.clear();
}

template <Game G>
std::optional<TtEntry> Searcher<G>::probe(const Position<G>& pos, const typename G::Rules& rules) const {
  std::optional<TtEntry> entry = tt_.probe(tt_key_for(pos.key(), rules.counted_plies(pos), rules.limit()));
  if (entry && mate_exceeds_move_limit(*entry, rules.limit() - rules.counted_plies(pos))) entry->bound = Bound::None;
  return entry;
}

template class Searcher<Xiangqi>;
template class Searcher<Chess>;
template class Searcher<Promotion>;

}  // namespace chuhe::engine
