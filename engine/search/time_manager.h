#pragma once

#include "engine/search/control.h"
#include "engine/search/score.h"

namespace chuhe::engine {

/// The time for one move. No iteration starts after the scaled `soft` limit, and the search stops at the `hard` one.
struct TimeBudget {
  std::chrono::duration<double, std::milli> soft;
  std::chrono::duration<double, std::milli> hard;
};

TimeBudget budget_for(const GameClock& clock, Milliseconds overhead, bool expects_pondering);

/// What time management needs to know after an iteration.
struct IterationStats {
  int stable_iterations = 0;   ///< since the best move last changed
  Score score_drop = 0;        ///< against recent iterations
  double best_move_share = 0;  ///< the share of the nodes that went into the best move
  bool forced = false;         ///< more thought cannot change the move
};

/// The factor on the soft limit, from best move stability, the best move's share of the nodes, and the score's trend.
double time_factor(const IterationStats& stats);

/// Decides when one search has had its time.
class TimeManager {
 public:
  TimeManager() = default;
  TimeManager(const Limits& limits, Milliseconds overhead, bool expects_pondering);

  /// Whether to stop in the middle of an iteration.
  bool out_of_time(const Control& control) const;
  /// Whether to stop after an iteration. While pondering it is false, but a limit reached then stops the search at the
  /// ponder hit.
  bool soft_limit_reached(const Control& control, const IterationStats& stats);

 private:
  Instant start_;
  std::optional<TimeBudget> budget_;
  std::optional<Milliseconds> move_time_;
  bool stop_on_hit_ = false;
};

}  // namespace chuhe::engine
