#include "league/cli/play_commands.h"

#include <ctime>
#include <filesystem>

#include "common/cli/output.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/system/host.h"
#include "league/cli/commands.h"
#include "league/cli/event_options.h"
#include "league/event/engine_check.h"

namespace chuhe::league {
namespace {

constexpr std::string_view kEngineHelp =
    R"(Describe each engine with KEY=VALUE words. It needs at least one search limit.
  cmd=PROGRAM     the program and its arguments (default: the chuhe beside league)
  name=TEXT       its name in reports (default: the engine's own)
  tc=40/60+0.5    a clock: [MOVES/]SECONDS[+INCREMENT]
  st=SECONDS      a fixed time for each move (or movetime=MS)
  depth=N  nodes=N  go=TEXT  other limits; TEXT is sent after `go` unchanged
  option.NAME=V   set an option of the engine, as in option.Hash=256
  ponder=true     think on the opponent's time
  dir=FOLDER  arg=WORD  init=LINE  nice=N  restart=true  timeout=SECONDS  scale=X
  timemargin=MS
  proto=uci|ucci|xboard|qianhong  base=0|1  letters=NB|HE  clock=ms|s
  variant=NAME  isready=false
The last six keys are detected unless given. `league probe` shows them.)";

std::string default_database_name(Format format, std::string stem) {
  const std::tm parts = local_time(std::time(nullptr));
  char time[32];
  std::strftime(time, sizeof time, "%Y%m%d-%H%M%S", &parts);
  if (stem.empty()) stem = fmt::format("{}-{}", to_string(format), time);
  std::string name = stem + ".db";
  for (int copy = 2; path_exists(name); ++copy) name = fmt::format("{}-{}.db", stem, copy);
  return name;
}

Result<> lengthen_event(Store& store, std::int64_t games) {
  Settings longer = store.settings();
  if (games < longer.games) return fail("--games: the event has {} already", longer.games);
  longer.games = games;
  return validate(longer).and_then([&] { return store.extend(longer); });
}

/// `entry` has the `name` of an engine, and its new `cmd` and `dir`.
Result<> relocate_engine(Store& store, std::string_view entry) {
  Result<client::EngineSettings> moved = client::parse_engine(words_of(entry));
  if (!moved) return fail(moved.error());
  for (int player = 0; player < std::ssize(store.settings().players); ++player) {
    if (store.settings().name_of(player) != moved->name) continue;
    Launch& launch = moved->launch;
    const Launch& before = store.settings().players[player].engine.launch;
    if (launch.arguments.empty()) launch.arguments = before.arguments;
    launch.niceness = before.niceness;
    return locate(launch).map([&] { store.relocate(player, launch); });
  }
  return fail("name: the event has no engine {}", in_quotes(moved->name));
}

Result<int> resume_event(cli::Arguments& arguments) {
  const std::optional<std::int64_t> games = arguments.integer("games", 1, kMostGames);
  const auto prepare = [&](Store& store) -> Result<> {
    for (const std::string& entry : arguments.values("engine"))
      if (const Result<> moved = relocate_engine(store, entry); !moved)
        return fail("--engine: {}", moved.error().message);
    const std::string_view advice = store.settings().conventions->how_to_lengthen;
    if (games && !advice.empty()) return fail("--games: {}", translate(advice));
    return games ? lengthen_event(store, *games) : Result<>();
  };
  return only_operand(arguments, tr("database"))
      .and_then([&](const std::string& database) { return Session::open(arguments, database); })
      .and_then([&](const std::unique_ptr<Session>& session) { return session->play(prepare); });
}

}  // namespace

Result<int> play_event(cli::Arguments& arguments, Format format, const EventStyle& style) {
  Settings settings = get_settings(arguments, format);
  settings.conventions = style.conventions;
  if (const Result<> valid = validate(settings); !valid) arguments.refuse(valid.error().message);
  if (const Result<> chosen = choose_openings(settings, arguments); !chosen) return fail(chosen.error());
  const std::string database = arguments.value("db").value_or(default_database_name(format, style.database_stem));
  if (path_exists(database))
    return fail("{}: it exists already; use `league resume` to continue its event", printable(database));
  return Session::open(arguments, database).and_then([&](const std::unique_ptr<Session>& session) {
    const Result<> made = session->check_players(settings).and_then([&] { return Store::create(database, settings); });
    if (!made) return session->unless_interrupted(made.error());
    if (!arguments.has("db")) cli::print_message(tr("The games go to {}", printable(database)));
    session->report_with(style.make_reporter);
    return session->play();
  });
}

cli::Command event_command(Format format) {
  cli::Command command{.name = to_string(format),
                       .description = kEngineHelp,
                       .options = with_session_options(event_options()),
                       .run = [format](cli::Arguments& arguments) { return play_event(arguments, format); }};
  if (format == Format::Match) {
    command.summary = "Play two engines against each other.";
    command.examples = {{"league match --engine cmd=chuhe --engine cmd=fairy-stockfish --each tc=3+0.03 --games 100 "
                         "--openings openings.txt --db match.db",
                         "Play a hundred games."},
                        {"league match --engine cmd=./new name=new --engine cmd=./old name=old --each tc=2+0.02 "
                         "--sprt elo0=0 elo1=10 --openings openings.txt --concurrency 2 --serve",
                         "Test a change by SPRT, and watch it on a live page."}};
  } else if (format == Format::Gauntlet) {
    command.summary = "Play the first engine against each of the others.";
    command.examples = {
        {"league gauntlet --engine cmd=chuhe --engine cmd=sjaakii --engine cmd=maxqi --each tc=10+0.1 "
         "--games 20 --openings openings.txt",
         "Play the first engine against each of the others, twenty games each."}};
  } else {
    command.summary = "Play every engine against every other.";
    command.examples = {
        {"league round-robin --engine cmd=chuhe --engine cmd=sjaakii --engine cmd=maxqi "
         "--each tc=10+0.1 --games 2 --db league.db",
         "Play a double round robin."}};
  }
  return command;
}

cli::Command resume_command() {
  return {.name = "resume",
          .summary = "Continue an event that was stopped.",
          .operands = "DB",
          .description = "Finished games are kept. Games that were cut off are played again.",
          .options = with_session_options(
              {{"games", "N", "lengthen the event to N games between each two engines"},
               {"engine", "KEY=VALUE...", "find an engine that has moved: name=NAME cmd=PATH [dir=FOLDER]", 0, true}}),
          .examples = {{"league resume match.db --concurrency 2", "Continue after Ctrl-C or a crash."}},
          .run = resume_event};
}

}  // namespace chuhe::league
