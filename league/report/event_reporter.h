#pragma once

#include "common/core/result.h"

namespace chuhe::league {

/// Writes the results of an event while it is played. An error from `begin` or `on_game_stored` stops the event.
class EventReporter {
 public:
  virtual ~EventReporter() = default;

  virtual Result<> begin() { return {}; }
  virtual Result<> on_game_stored() { return {}; }
  /// Called when play has ended, even if the event is not finished.
  virtual Result<> end() = 0;
};

}  // namespace chuhe::league
