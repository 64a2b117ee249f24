#include "engine/search/time_manager.h"

#include <algorithm>

#include "engine/search/parameters.h"

namespace chuhe::engine {

using namespace parameters;

namespace {

using Time = decltype(TimeBudget::soft);

/// Kept on the clock beyond the overhead, for when a busy machine holds the engine or its host up.
constexpr Time kLagReserve(40);

/// With no more time to come, the last of the clock is spread over many moves, as the game may be a long one.
Time sudden_death_share(Time spare, Milliseconds overhead) {
  constexpr Milliseconds kLeastKeptPerMove(10);
  const Time kept = std::max(overhead, kLeastKeptPerMove) * int(kMovesAhead);
  return std::max((spare - kept) / int(kSuddenDeathMovesAhead), spare / int(kTimeTroubleMovesAhead));
}

Time share_until_more_time(Time spare, const GameClock& clock, Milliseconds overhead) {
  const int moves = clock.moves_to_go > 0 ? std::min<int>(clock.moves_to_go + 1, kMovesAhead + 10) : kMovesAhead;
  // Later moves lose their overhead too, which matters when there is no increment to cover it.
  const Time kept = std::min<Time>(std::max<Time>(overhead - clock.increment, Time(0)) * moves, spare / 2);
  return (spare - kept) / moves + Time(clock.increment) * (kIncrementUse / 100.0);
}

}  // namespace

TimeBudget budget_for(const GameClock& clock, Milliseconds overhead, bool expects_pondering) {
  const Time left = std::max<Time>(clock.left - overhead, Time(0));
  // Once a lag has eaten into the reserve, a part of each increment is still spent, and the rest refills it.
  const Time spare = std::max(left - kLagReserve, std::min<Time>(clock.increment, left) / 2);
  const bool sudden_death = clock.moves_to_go == 0 && clock.increment == Milliseconds(0);
  Time soft = sudden_death ? sudden_death_share(spare, overhead) : share_until_more_time(spare, clock, overhead);
  if (expects_pondering) soft *= 1.25;
  const Time hard = std::min(soft * (kHardLimitOfSoft / 100.0), spare * (clock.moves_to_go == 1 ? 0.85 : 0.6));
  return {std::min(soft, hard), hard};
}

double time_factor(const IterationStats& stats) {
  if (stats.forced) return 0;
  const double stability =
      (kUnstableTime - kTimeSavedPerStableIteration * std::min(stats.stable_iterations, 8)) / 100.0;
  const double node_factor = (kNodeTimeBase / 100.0 - stats.best_move_share) * kNodeTimeFactor / 100.0;
  const double score_trend = std::clamp(1 + double(stats.score_drop) / kScoreDropForDoubleTime, 0.85, 1.6);
  return stability * node_factor * score_trend;
}

TimeManager::TimeManager(const Limits& limits, Milliseconds overhead, bool expects_pondering)
    : start_(limits.start), move_time_(limits.move_time) {
  if (limits.clock) budget_ = budget_for(*limits.clock, overhead, expects_pondering);
}

bool TimeManager::out_of_time(const Control& control) const {
  if ((!budget_ && !move_time_) || control.pondering()) return false;
  const auto charged = now() - control.hit().value_or(start_);
  return stop_on_hit_ || (budget_ && charged >= budget_->hard) || (move_time_ && charged >= *move_time_);
}

bool TimeManager::soft_limit_reached(const Control& control, const IterationStats& stats) {
  // Time spent pondering counts towards the soft limit, but not the hard one.
  stop_on_hit_ = budget_ && now() - start_ >= budget_->soft * time_factor(stats);
  return out_of_time(control);
}

}  // namespace chuhe::engine
