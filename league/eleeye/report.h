#pragma once

#include "league/report/event_reporter.h"
#include "league/results/format_loss_warnings.h"
#include "league/results/store.h"

namespace chuhe::league {

/// The name of a game's PGN file, such as AAA-BBB0.PGN.
std::string game_file_name(const Settings& settings, const Pairing& pairing);

/// The output of ElephantEye's league: rounds and standings in Chinese on the standard output, and a PGN file for each
/// game in the current folder. It takes the games in the order of the schedule, whichever ends first.
class EleeyeReporter final : public EventReporter {
 public:
  EleeyeReporter(Store& store, bool quiet)
      : store_(store), quiet_(quiet), schedule_(store.settings()), standings_(store.settings()) {}

  /// Prints the settings, the teams and the schedule, then the games that are stored already.
  Result<> begin() override;
  Result<> on_game_stored(const PlayedGame& /*game*/, const Standings& /*standings*/) override { return catch_up(); }
  /// Prints the standings.
  Result<> end() override;

 private:
  /// Reports each stored game that no missing game precedes.
  Result<> catch_up();
  Result<> print(std::string_view text) const;
  std::string standings_table() const;
  Result<> write_game_file(PlayedGame game, const std::string& name);
  Result<> add(const PlayedGame& game);

  Store& store_;
  bool quiet_;
  Schedule schedule_;
  Standings standings_;
  FormatLossWarnings warnings_;
  bool has_begun_ = false;
};

}  // namespace chuhe::league
