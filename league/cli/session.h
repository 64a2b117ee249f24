#pragma once

#include "common/cli/command_line.h"
#include "common/system/interrupt.h"
#include "league/game/transcript.h"
#include "league/report/site.h"

namespace chuhe::league {

/// `options`, then those of every command that plays games.
std::vector<cli::Option> with_session_options(std::vector<cli::Option> options);

/// One sitting of an event, as the user sees it: messages, the log, the page, and the report at the end.
class Session {
 public:
  /// Claims the log and the port, so that they cannot fail once the database exists. Refuses faulty arguments.
  static Result<std::unique_ptr<Session>> open(cli::Arguments& arguments, std::string database);

  /// Tries every engine, fills in what it detects, and says what that was.
  Result<> check_players(Settings& settings);
  /// For when the command line names none.
  void prefer_concurrency(int games) { concurrency_ = concurrency_.value_or(games); }
  /// Plays what the database lacks, and gives the exit status. `prepare` may change the event first.
  Result<int> play(const std::function<Result<>(Store&)>& prepare = {});

  /// The exit status in place of the error, if a signal has caused it.
  Result<int> unless_interrupted(Error error) const;

 private:
  explicit Session(std::string database) : database_(std::move(database)) {}

  Result<> play_stored_games(const std::function<Result<>(Store&)>& prepare);

  Interrupt interrupt_;
  std::string database_;
  std::optional<int> concurrency_;
  bool verbose_ = false;
  bool quiet_ = false;
  std::unique_ptr<Transcript> transcript_;
  std::unique_ptr<LiveSite> site_;
  std::optional<web::Server> server_;
};

}  // namespace chuhe::league
