#pragma once

#include <map>

#include "common/core/files.h"
#include "league/fastchess/output_options.h"
#include "league/report/event_reporter.h"

namespace chuhe::league::fastchess {

/// The filter for the patterns of `match_line`. Fails if one is not a regular expression.
Result<LineFilter> make_line_filter(std::span<const std::string> patterns);

/// Prints fastchess's lines while an event is played, and writes the files of `-pgnout` and `-epdout`.
class Reporter final : public EventReporter {
 public:
  Reporter(const Settings& settings, OutputOptions options, LineFilter keeps_line)
      : settings_(settings), options_(std::move(options)), keeps_line_(std::move(keeps_line)), counted_(settings) {}

  Result<> begin() override;
  void adjust(DriverOptions& options) override;
  void on_game_started(const Pairing& pairing) override;
  Result<> on_game_stored(const PlayedGame& game, const Standings& standings) override;
  Result<> end() override;

 private:
  Result<> write_files(const PlayedGame& game);
  void count(const std::vector<PlayedGame>& pair);
  /// Counts the pairs that no unfinished one precedes, and gives the result block if one is due.
  std::string count_finished_pairs();

  const Settings& settings_;
  const OutputOptions options_;
  const LineFilter keeps_line_;
  const TimePoint start_ = now();
  FileHandle pgn_;
  FileHandle epd_;

  /// The blocks count the pairs that the SPRT counts: in the order of the schedule, and up to its decision.
  Standings counted_;
  std::map<std::int64_t, std::vector<PlayedGame>> open_pairs_;  // their finished games, without the moves
  std::int64_t drawn_pairs_ = 0;
  std::int64_t games_in_last_block_ = 0;
  bool ends_with_block_ = false;  // the output so far
};

}  // namespace chuhe::league::fastchess
