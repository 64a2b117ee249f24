#pragma once

#include "league/store.h"

namespace chuhe::league {

/// What ElephantEye's league gives: rounds and standings in Chinese on the standard output, and a PGN file for each
/// game in the current folder. It takes the games in the order of the schedule, whichever ends first.
class LegacyReport {
 public:
  explicit LegacyReport(Store& store) : store_(store), schedule_(store.settings()), standings_(store.settings()) {}

  /// The settings, the teams and the schedule, then the games that are stored already.
  Result<> begin();
  /// The stored games whose turn has come.
  Result<> catch_up();
  Result<> end();

 private:
  std::string pairing_name(const Pairing& pairing) const;
  std::string standings_table() const;
  Result<> write_game_file(PlayedGame game, const std::string& name) const;
  Result<> add(const PlayedGame& game);

  Store& store_;
  Schedule schedule_;
  Standings standings_;
};

}  // namespace chuhe::league
