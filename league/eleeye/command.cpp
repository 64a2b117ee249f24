// The command that plays the league of ElephantEye's INI file.

#include <filesystem>

#include "common/cli/output.h"
#include "common/core/strings.h"
#include "league/cli/commands.h"
#include "league/cli/session.h"
#include "league/eleeye/report.h"
#include "league/eleeye/settings.h"

namespace chuhe::league {
namespace {

/// Refuses to write over the games of another league.
Result<> check_files_are_free(const Settings& settings, std::int64_t first_game) {
  const Schedule schedule(settings);
  for (std::int64_t number = first_game; number < schedule.size(); ++number)
    if (const std::string name = game_file_name(settings, schedule[number]); path_exists(name))
      return fail("{}: it exists already; move it away, or run in another folder", name);
  return {};
}

/// Extends the database if the INI file has gained cycles. Any other change is refused.
Result<> follow_league_file(Store& store, const std::string& database, const Settings& settings) {
  Settings so_far = settings;
  so_far.games = std::min(settings.games, store.settings().games);
  so_far.openings.resize(so_far.games / 2);
  if (const std::optional<std::string> difference = find_difference(store.settings(), so_far))
    return fail("{}: its games were played with other settings ({}); run in another folder", printable(database),
                so_far.games < store.settings().games ? "more Roundrobins" : *difference);
  for (int team = 0; team < std::ssize(settings.players); ++team)
    store.relocate(team, settings.players[team].engine.launch);
  return check_files_are_free(settings, Schedule(so_far).size()).and_then([&] { return store.extend(settings); });
}

Result<int> play_eleeye_league(cli::Arguments& arguments) {
  const Result<std::string> path = only_operand(arguments, tr("INI file"));
  Result<LeagueIni> league = path.and_then(read_league_ini);
  if (!league) return fail(league.error());
  for (const std::string& notice : league->notices) cli::print_message(notice);
  Settings& settings = league->settings;
  const std::string database = arguments.value("db").value_or(std::filesystem::path(*path).stem().string() + ".db");
  return Session::open(arguments, database).and_then([&](const std::unique_ptr<Session>& session) {
    session->prefer_concurrency(settings.concurrency);
    const Result<> made = session->check_players(settings).and_then([&]() -> Result<> {
      if (path_exists(database)) return {};
      return check_files_are_free(settings, 0).and_then([&] { return Store::create(database, settings); });
    });
    if (!made) return session->unless_interrupted(made.error());
    return session->play([&](Store& store) { return follow_league_file(store, database, settings); });
  });
}

}  // namespace

cli::Command eleeye_league_command() {
  return {
      .name = "run",
      .summary = "Play the league of ElephantEye's UCCILEAG.INI.",
      .operands = "FILE.INI",
      .description =
          "Uses ElephantEye's schedule, clock, ratings and rules, and writes a PGN file for each game into the "
          "current folder. Run the same command again to continue.",
      .options = with_session_options({{"db", "FILE", "the database (default: FILE.db in the current folder)"}}),
      .examples = {{"league run UCCILEAG.INI --serve", "Play the event of an ElephantEye INI file, with a live page."}},
      .run = play_eleeye_league};
}

}  // namespace chuhe::league
