#pragma once

#include "league/results/losses.h"
#include "league/results/store.h"

namespace chuhe::league {

/// Such as AAA-BBB0.PGN.
std::string game_file_name(const Settings& settings, const Pairing& pairing);

/// What ElephantEye's league gives: rounds and standings in Chinese on the standard output, and a PGN file for each
/// game in the current folder. It takes the games in the order of the schedule, whichever ends first.
class LegacyReport {
 public:
  LegacyReport(Store& store, bool quiet)
      : store_(store), quiet_(quiet), schedule_(store.settings()), standings_(store.settings()) {}

  /// The settings, the teams and the schedule, then the games that are stored already.
  Result<> begin();
  /// The stored games whose turn has come.
  Result<> catch_up();
  Result<> end();

 private:
  Result<> print(std::string_view text) const;
  std::string standings_table() const;
  Result<> write_game_file(PlayedGame game, const std::string& name);
  Result<> add(const PlayedGame& game);

  Store& store_;
  bool quiet_;
  Schedule schedule_;
  Standings standings_;
  LossWarnings warnings_;
  bool has_begun_ = false;
};

}  // namespace chuhe::league
