#pragma once

#include "common/cli/command_line.h"
#include "common/system/interrupt.h"
#include "league/game/engine_log.h"
#include "league/report/event_reporter.h"
#include "league/report/site.h"

namespace chuhe::league {

/// `options`, followed by those of every command that plays games.
std::vector<cli::Option> with_session_options(std::vector<cli::Option> options);

/// One run of a command that plays an event, as the user sees it: messages, the log, the page, and the report at the
/// end.
class Session {
 public:
  using ReporterMaker = std::function<std::unique_ptr<EventReporter>(Store& store, bool quiet)>;

  /// Claims the log and the port, so that they cannot fail once the database exists. Refuses faulty arguments.
  static Result<std::unique_ptr<Session>> open(cli::Arguments& arguments, std::string database);

  /// Starts every engine once to check it. Fills in and prints the settings that it detects.
  Result<> check_players(Settings& settings);
  /// Sets the concurrency, unless the command line has set it.
  void prefer_concurrency(int games) { concurrency_ = concurrency_.value_or(games); }
  /// Replaces the event's own reporter for this run, unless it is empty.
  void report_with(ReporterMaker make_reporter) { make_reporter_ = std::move(make_reporter); }
  /// Plays what the database lacks, and gives the exit status. `prepare` may change the event first.
  Result<int> play(const std::function<Result<>(Store&)>& prepare = {});

  /// Returns the error, or the signal's exit status if a signal has caused it.
  Result<int> unless_interrupted(Error error) const;

 private:
  explicit Session(std::string database) : database_(std::move(database)) {}

  Result<> play_missing_games(Store& store, EventReporter& reporter);
  Result<> play_and_report(const std::function<Result<>(Store&)>& prepare);

  Interrupt interrupt_;
  std::string database_;
  std::optional<int> concurrency_;
  ReporterMaker make_reporter_;
  bool verbose_ = false;
  bool quiet_ = false;
  std::unique_ptr<EngineLog> engine_log_;
  std::unique_ptr<LiveSite> site_;
  std::optional<web::Server> server_;
};

}  // namespace chuhe::league
