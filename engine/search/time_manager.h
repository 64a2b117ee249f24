#pragma once

#include "engine/search/control.h"
#include "engine/search/score.h"

namespace chuhe::engine {

/// What a move may take of the clock: `soft` is the aim for an ordinary move, and `hard` is never passed.
struct TimeBudget {
  std::chrono::duration<double, std::milli> soft;
  std::chrono::duration<double, std::milli> hard;
};

TimeBudget budget_for(const GameClock& clock, Milliseconds overhead, bool expects_pondering);

/// How settled the search is after an iteration.
struct Confidence {
  int stable_iterations = 0;   ///< since the best move last changed
  Score score_drop = 0;        ///< against recent iterations
  double best_move_share = 0;  ///< of the nodes
  bool forced = false;         ///< more thought cannot change the move
};

/// The factor on the soft limit.
double time_factor(const Confidence& confidence);

/// Decides when one search has had its time.
class TimeManager {
 public:
  TimeManager() = default;
  TimeManager(const Limits& limits, Milliseconds overhead, bool expects_pondering);

  /// Whether to stop in the middle of an iteration.
  bool out_of_time(const Control& control) const;
  /// Whether to stop after one. While pondering, a yes is kept for the moment of the hit.
  bool thought_enough(const Control& control, const Confidence& confidence);

 private:
  Instant start_;
  std::optional<TimeBudget> budget_;
  std::optional<Milliseconds> move_time_;
  bool stop_on_hit_ = false;
};

}  // namespace chuhe::engine
