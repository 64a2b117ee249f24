#pragma once

#include "league/event/match_driver.h"
#include "league/results/standings.h"

namespace chuhe::league {

/// Writes the results of an event while it is played. An error from `begin` or `on_game_stored` stops the event.
class EventReporter {
 public:
  virtual ~EventReporter() = default;

  virtual Result<> begin() { return {}; }
  /// Asks the driver for what this reporter needs.
  virtual void adjust(DriverOptions& /*options*/) {}
  virtual void on_game_started(const Pairing& /*pairing*/) {}
  virtual Result<> on_game_stored(const PlayedGame& /*game*/, const Standings& /*standings*/) { return {}; }
  /// Called when play has ended, even if the event is not finished.
  virtual Result<> end() = 0;
};

}  // namespace chuhe::league
