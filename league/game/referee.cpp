#include "league/game/referee.h"

#include "common/core/strings.h"
#include "common/language/language.h"
#include "common/notation/coordinates.h"
#include "common/notation/diagram.h"
#include "common/rules/judge.h"
#include "common/rules/names.h"
#include "common/rules/repetition_loss.h"
#include "common/rules/time_forfeit.h"
#include "league/event/openings.h"
#include "league/game/adjudication.h"

namespace chuhe::league {
namespace {

using namespace std::chrono_literals;
using Intent = protocol::BestMove::Intent;

/// An engine that is out of time and answers `stop` within this is slow, not stalled.
constexpr Duration kTimeToStop = 1s;

double in_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

/// Runs one game: asks for the moves, keeps the clocks, and decides how it ends.
template <Game G>
class Referee {
 public:
  Referee(const Settings& settings, const Pairing& pairing, History<G> opening, ByColor<client::Engine<G>*> engines,
          const LineSource& lines_of)
      : settings_(settings), lines_of_(lines_of), rules_(rules_of<G>(settings)), history_(std::move(opening)) {
    game_.pairing = pairing;
    game_.started = utc_now();
    for (int ply = 1; ply <= history_.plies(); ++ply) game_.moves.push_back({history_.at(ply).last_move().name()});
    for (const Color color : kColors) {
      Side& side = sides_[color];
      side.player = &settings.players[pairing.players[color]];
      side.engine = engines[color];
      if (const auto& control = side.player->clock)
        side.time_left = control->base > 0ms ? control->base : control->increment;
    }
  }

  PlayedGame play(const MoveListener& listener) && {
    // What the engines' failures say is stored.
    const LanguageScope english(Language::English);
    listener(game_);
    while (!is_over()) {
      take_turn();
      listener(game_);
    }
    game_.plies = history_.plies();
    for (const Color color : kColors) sides_[color].engine->end_game(game_.ending.outcome);
    return std::move(game_);
  }

 private:
  using Move = typename G::Move;
  using Answer = client::Answer<G>;

  /// One player, with its engine and its clock.
  struct Side {
    const Player* player = nullptr;
    client::Engine<G>* engine = nullptr;
    Duration time_left{};
    int moves_made = 0;
    Move pondered;  ///< the reply that it is thinking about
  };

  Color mover() const { return history_.current().side_to_move(); }
  bool is_over() const { return game_.ending.outcome != Outcome::Ongoing; }

  std::string_view mover_name() const { return side_name<G>(mover()); }

  /// `explain` is called twice: for the reason that is stored, and in the user's language.
  void end(Outcome outcome, Termination termination, const std::function<std::string()>& explain) {
    game_.ending = {outcome, termination, explain()};
    const Wording english = std::exchange(thread_wording(), users_wording_);
    game_.ending.message = explain();
    thread_wording() = english;
  }

  void forfeit(Termination termination, const std::function<std::string()>& explain) {
    end(win_for(~mover()), termination, explain);
  }

  void forfeit(const client::Failure& failure) {
    if (failure.kind == client::Failure::Kind::Stall)
      forfeit(Termination::Stall, [&] { return tr("{} stalls: it {}", mover_name(), failure.message); });
    else
      forfeit(Termination::Crash, [&] { return tr("{} crashes: it {}", mover_name(), failure.message); });
  }

  void end_on_time(double used, double allowed) {
    const Outcome outcome = outcome_on_time(history_.current());
    end(outcome, Termination::TimeLoss, [&] {
      return outcome == Outcome::Draw
                 ? tr("draw: {} is out of time, but {} cannot mate", mover_name(), side_name<G>(~mover()))
                 : tr("{} loses on time: it took {:.3f} s, and had {:.3f} s", mover_name(), used, allowed);
    });
  }

  client::Clock clock_of(Color color) const {
    // An opponent without a clock is shown as having the same one.
    const Side& side = sides_[sides_[color].player->clock ? color : ~color];
    const TimeControl& control = *side.player->clock;
    return {.remaining = std::chrono::floor<milliseconds>(side.time_left),
            .increment = control.increment,
            .moves_to_go = control.moves > 0 ? control.moves - side.moves_made % control.moves : 0,
            .moves_per_period = control.moves,
            .period = control.base};
  }

  /// The moves that would lose by perpetual check or chase. None, if that would leave no move to play.
  std::vector<Move> banned_moves() {
    std::vector<Move> banned;
    for (const RepetitionLoss<G>& loss : moves_losing_by_repetition(history_, rules_, /*warn_early=*/true))
      banned.push_back(loss.move);
    if (!banned.empty() && banned.size() == history_.current().legal_moves().size()) banned.clear();
    return banned;
  }

  client::Request<G> request_for(const Side& side) {
    client::Request<G> request = side.player->template request<G>();
    if (side.player->clock) request.clocks = {{clock_of(Color::White), clock_of(Color::Black)}};
    if (side.player->engine.protocol == protocol::Protocol::Ucci || side.player->engine.is_qianhong)
      request.banned = banned_moves();
    return request;
  }

  /// Returns the moment from which the engine's clock runs.
  client::EngineResult<TimePoint> start_search(Side& side) {
    const Move pondered = std::exchange(side.pondered, {});
    if (pondered && pondered == history_.current().last_move()) {
      const TimePoint start = now();
      side.engine->ponder_hit(draw_offered_);
      return start;
    }
    client::Request<G> request = request_for(side);
    request.draw_offered = draw_offered_;
    const TimePoint start = now();
    return (pondered ? side.engine->cancel() : client::EngineResult<>()).map([&] {
      side.engine->go(history_, request);
      return start;
    });
  }

  /// Returns none if the engine has forfeited the game.
  std::optional<Answer> await_answer(Side& side, TimePoint start) {
    const Player& player = *side.player;
    const Duration allowed = player.clock ? side.time_left : player.move_time.value_or(player.move_timeout());
    const Duration limit = allowed + (player.is_timed() ? player.margin.value_or(settings_.margin) : 0ms);
    // A fixed time is ours to enforce, since not every protocol can state it.
    const Duration stop_after = settings_.conventions->stops_at_flag_fall || player.move_time ? allowed : limit;
    std::optional<client::Score> exact_score;
    std::optional<int> exact_depth;
    const client::AnalysisListener<G> keep_exact = [&](const client::Analysis<G>& line) {
      if (line.number != 1 || line.score->bound != client::Score::Bound::Exact) return;
      exact_score = line.score;
      exact_depth = line.depth;
    };
    auto answer = side.engine->wait(start + stop_after, keep_exact);
    const bool was_stopped = answer && !*answer;
    if (was_stopped) {
      side.engine->stop();
      answer = side.engine->wait(start + limit + kTimeToStop, keep_exact);
    }
    if (!answer)
      forfeit(answer.error());
    else if (!*answer || (was_stopped && !player.is_timed()))
      forfeit(Termination::Stall,
              [&] { return tr("{} stalls: no move within {:.3f} s", mover_name(), in_seconds(limit)); });
    else if (const Duration used = (*answer)->time - start; player.is_timed() && used > limit)
      end_on_time(in_seconds(used), in_seconds(allowed));
    if (is_over()) return std::nullopt;
    if (exact_score && settings_.conventions->prefers_exact_scores) {
      (*answer)->lines.front().score = exact_score;
      (*answer)->lines.front().depth = exact_depth;
    }
    return std::move(*answer);
  }

  std::string explain_bad_move(const Side& side, const std::string& text) const {
    if (text.empty()) return tr("{} gives no move, although it has one", mover_name());
    const Position<G>& pos = history_.current();
    const int first_rank = OnXiangqiBoard<G> ? side.player->engine.first_rank.value_or(0) : kFirstRank<G>;
    const auto move = parse_coordinates<G>(text, first_rank);
    const auto shifted = parse_coordinates<G>(text, 1 - first_rank);
    const bool fits_other_base = OnXiangqiBoard<G> && shifted && pos.is_legal(*shifted);
    const std::string fault =
        move ? tr("{} makes the illegal move {}: {}", mover_name(), in_quotes(text), explain_illegal(pos, *move))
             : tr("{} makes the illegal move {}", mover_name(), in_quotes(text));
    return fits_other_base ? tr("{} (it would be legal with base={})", fault, 1 - first_rank) : fault;
  }

  static std::string explain_adjudication(const Ending& ending) {
    if (ending.termination == Termination::AdjudicatedWin)
      return tr("{} wins by adjudication of the scores", side_name<G>(~ending.loser()));
    return ending.termination == Termination::AdjudicatedDraw ? tr("draw by adjudication of the scores")
                                                              : tr("draw by adjudication of the length");
  }

  GameCounters counters() const {
    const Position<G>& pos = history_.current();
    return {history_.at(0).side_to_move(), opening_plies_, pos.halfmove_clock(), pos.fullmove_number()};
  }

  void take_turn() {
    Side& side = sides_[mover()];
    const client::EngineResult<TimePoint> start = start_search(side);
    if (!start) return forfeit(start.error());
    const std::optional<Answer> answer = await_answer(side, *start);
    if (!answer) return;

    const bool resigns = answer->intent == Intent::Resign && (settings_.allows_resignation || answer->text.empty());
    if (resigns || (settings_.conventions->no_move_resigns && answer->text.empty()))
      return forfeit(Termination::Resignation, [&] { return tr("{} resigns", mover_name()); });
    const bool wants_draw = answer->intent == Intent::Draw && settings_.allows_draw_offers;
    if (wants_draw && draw_offered_) {
      end(Outcome::Draw, Termination::Agreement, [] { return tr("draw by agreement"); });
      return;
    }
    if (!answer->move) return forfeit(Termination::IllegalMove, [&] { return explain_bad_move(side, answer->text); });
    draw_offered_ = wants_draw;

    record(side, *answer, std::max(answer->time - *start, Duration()));
    history_.push(answer->move);
    if (const Verdict<G> verdict = judge(history_, rules_); verdict.over())
      end(verdict.outcome, Termination(verdict.reason), [&] { return describe(verdict); });
    else if (const auto ending = adjudicate(settings_, game_, counters()))
      end(ending->outcome, ending->termination, [&] { return explain_adjudication(*ending); });
    else if (side.player->engine.ponder && answer->ponder)  // an XBoard engine ponders by itself, and names no reply
      start_pondering(side, answer->ponder);
  }

  void record(Side& side, const Answer& answer, Duration used) {
    const client::Analysis<G>& line = answer.lines.front();
    if (line.score) game_.scales[mover()] = line.scale;
    PlayedMove& move = game_.moves.emplace_back(PlayedMove{answer.move.name(), line.score, line.depth, line.nodes,
                                                           std::chrono::round<std::chrono::microseconds>(used)});
    move.lines = lines_of_(mover());
    ++side.moves_made;
    if (const auto& control = side.player->clock) {
      side.time_left = std::max(side.time_left - used, Duration()) + control->increment;
      if (control->moves > 0 && side.moves_made % control->moves == 0) side.time_left += control->base;
      move.clock = std::chrono::floor<milliseconds>(side.time_left);
    }
  }

  void start_pondering(Side& side, Move reply) {
    history_.push(reply);
    if (!judge(history_, rules_).over()) {
      client::Request<G> request = request_for(side);
      request.ponder = true;
      side.engine->go(history_, request);
      side.pondered = reply;
    }
    history_.pop();
  }

  const Settings& settings_;
  const LineSource& lines_of_;
  const typename G::Rules rules_;
  History<G> history_;
  const int opening_plies_ = history_.plies();
  const Wording users_wording_ = thread_wording();
  ByColor<Side> sides_{};
  PlayedGame game_;
  bool draw_offered_ = false;
};

}  // namespace

template <Game G>
Result<PlayedGame> play_game(const Settings& settings, const Pairing& pairing, ByColor<client::Engine<G>*> engines,
                             const LineSource& lines_of, const MoveListener& listener) {
  Result<History<G>> opening = history_of<G>(settings.openings[pairing.opening]);
  if (!opening) return fail("opening {} is damaged: {}", pairing.opening + 1, opening.error().message);
  return Referee<G>(settings, pairing, std::move(*opening), engines, lines_of).play(listener);
}

template Result<PlayedGame> play_game(const Settings&, const Pairing&, ByColor<client::Engine<Xiangqi>*>,
                                      const LineSource&, const MoveListener&);
template Result<PlayedGame> play_game(const Settings&, const Pairing&, ByColor<client::Engine<Chess>*>,
                                      const LineSource&, const MoveListener&);
template Result<PlayedGame> play_game(const Settings&, const Pairing&, ByColor<client::Engine<Promotion>*>,
                                      const LineSource&, const MoveListener&);

}  // namespace chuhe::league
