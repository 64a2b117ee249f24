// The commands that play games.

#include <ctime>
#include <filesystem>

#include "common/cli/output.h"
#include "common/core/strings.h"
#include "league/commands.h"
#include "league/legacy_report.h"
#include "league/legacy_settings.h"
#include "league/openings.h"
#include "league/session.h"
#include "league/trial.h"

namespace chuhe::league {
namespace {

/// Even if fewer are needed, so that the event can be lengthened.
constexpr std::int64_t kOpeningsKept = 10'000;

constexpr cli::Option kSettingOptions[] = {
    kGameOption,
    {"games", "N", "games between each two engines; by default 2, or with --sprt as many as it needs"},
    {"sprt", "KEY=VALUE...", "stop once a sequential test decides: elo0=0 elo1=10 alpha=0.05 beta=0.05"},
    {"seed", "N", "of the order of the openings; by default 1"},
    {"rules", "NAME", "of Xiangqi: asian (the default), computer or eleeye"},
    {"move-limit", "PLIES", "without a capture, that draw; by default as the rules say"},
    {"resign", "KEY=VALUE...", "end a game that both engines hold to be won: score=1000 moves=4 after=0"},
    {"draw", "KEY=VALUE...", "draw a game that both hold to be level: score=15 moves=10 after=40"},
    {"max-plies", "N", "draw a game at this length"},
    {"resignations", "on|off", "whether an engine may resign; by default on"},
    {"draw-offers", "on|off", "whether engines may agree to a draw; by default on"},
    {"margin", "MS", "by which a move may overrun its time; by default 50"},
    {"shard", "K/N", "play only the Kth of N parts; `league merge` joins them"},
    {"event", "TEXT", "the name of the event"},
    {"site", "TEXT", "where it is played"},
};

constexpr std::string_view kEngineHelp = R"(An engine is a list of keys. It needs at least one limit.
  cmd=PROGRAM     with its arguments; by default the chuhe beside this program
  name=TEXT       by default what the engine calls itself
  tc=40/60+0.5    a clock: [MOVES/]SECONDS[+INCREMENT]
  st=SECONDS      a fixed time for each move (or movetime=MS)
  depth=N  nodes=N  go=TEXT  other limits; the last is sent after `go` as it is
  option.NAME=V   an option of the engine
  ponder=true     think on the opponent's time
  dir=FOLDER  arg=WORD  init=LINE  nice=N  restart=true  timeout=SECONDS  scale=X
  proto=uci|ucci|xboard  base=0|1  letters=NB|HE  clock=ms|s
  variant=NAME  isready=false
The last six are detected where they are not given; `league probe` shows them.)";

bool path_exists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
}

std::string fresh_database_name(Format format) {
  const std::time_t seconds = std::time(nullptr);
  std::tm parts{};
  char time[32];
  std::strftime(time, sizeof time, "%Y%m%d-%H%M%S", localtime_r(&seconds, &parts));
  std::string name = fmt::format("{}-{}.db", to_string(format), time);
  for (int copy = 2; path_exists(name); ++copy) name = fmt::format("{}-{}-{}.db", to_string(format), time, copy);
  return name;
}

Settings get_settings(cli::Arguments& arguments, Format format) {
  Settings settings{.format = format};
  if (arguments.has("sprt")) settings.games = 1'000'000;
  for (const cli::Option& option : kSettingOptions) {
    std::optional<std::string> value = arguments.value(option.name);
    if (!value) continue;
    std::ranges::replace(*value, '\0', ' ');
    if (const Result<> set = apply_setting(settings, {std::string(option.name), *value}); !set)
      arguments.refuse(fmt::format("--{}: {}", option.name, set.error().message));
  }
  settings.concurrency = int(arguments.integer("concurrency", 1, kMostConcurrency).value_or(1));
  if (settings.game == GameKind::Chess && arguments.has("rules")) arguments.refuse("--rules is for Xiangqi");

  std::vector<std::string> shared;
  for (const std::string& value : arguments.values("each")) std::ranges::move(words_of(value), back_inserter(shared));
  if (const Result<Player> trial = parse_player(shared); !trial) arguments.refuse("--each: " + trial.error().message);
  for (const std::string& value : arguments.values("engine")) {
    std::vector<std::string> words = shared;
    std::ranges::move(words_of(value), back_inserter(words));
    const Result<Player> player = parse_player(words);
    settings.players.push_back(player.value_or(Player()));
    if (!player) arguments.refuse(fmt::format("engine {}: {}", settings.players.size(), player.error().message));
  }
  if (const Result<> valid = validate(settings); !valid) arguments.refuse(valid.error().message);
  return settings;
}

Result<> choose_openings(Settings& settings, cli::Arguments& arguments) {
  const std::optional<std::int64_t> plies = arguments.integer("plies", 0, 10'000);
  const std::string order = arguments.value("order").value_or("random");
  if (order != "random" && order != "file")
    arguments.refuse(fmt::format("--order: {} is not random or file", in_quotes(order)));
  if (plies && !arguments.has("openings")) arguments.refuse("--plies needs --openings");
  if (arguments.fault()) return fail(*arguments.fault());
  if (const std::optional<std::string> path = arguments.value("openings")) {
    Result<std::vector<Opening>> openings = read_openings(*path, settings, plies);
    if (!openings) return fail(openings.error());
    settings.openings = std::move(*openings);
  }
  if (order == "random") shuffle(settings.openings, settings.seed);
  const std::int64_t cycles = Schedule(settings).cycles();
  settings.openings.resize(std::min<std::size_t>(settings.openings.size(), std::max(cycles, kOpeningsKept)));
  if (cycles > std::ssize(settings.openings) && std::ranges::none_of(settings.players, &Player::is_timed))
    cli::print_message(
        fmt::format("warning: without a clock, games after the first {} may repeat; give more --openings",
                    2 * settings.openings.size()));
  return {};
}

Result<int> play_event(cli::Arguments& arguments, Format format) {
  Settings settings = get_settings(arguments, format);
  if (const Result<> chosen = choose_openings(settings, arguments); !chosen) return fail(chosen.error());
  const std::string database = arguments.value("db").value_or(fresh_database_name(format));
  if (path_exists(database))
    return fail("{}: it exists already; `league resume` goes on with its games", printable(database));
  return Session::open(arguments, database).and_then([&](const std::unique_ptr<Session>& session) {
    const Result<> made = session->check_players(settings).and_then([&] { return Store::create(database, settings); });
    if (!made) return session->unless_interrupted(made.error());
    if (!arguments.has("db")) cli::print_message("The games go to " + database);
    return session->play();
  });
}

Result<> lengthen_event(Store& store, std::int64_t games) {
  Settings longer = store.settings();
  if (games < longer.games) return fail("--games: the event has {} already", longer.games);
  longer.games = games;
  return validate(longer).and_then([&] { return store.extend(longer); });
}

/// Takes `name=`, and where that engine is now.
Result<> move_engine(Store& store, std::string_view entry) {
  Result<client::EngineSettings> moved = client::parse_engine(words_of(entry));
  if (!moved) return fail(moved.error());
  for (int player = 0; player < std::ssize(store.settings().players); ++player) {
    if (store.settings().name_of(player) != moved->name) continue;
    client::Launch& launch = moved->launch;
    const client::Launch& before = store.settings().players[player].engine.launch;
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
      if (const Result<> moved = move_engine(store, entry); !moved) return fail("--engine: {}", moved.error().message);
    if (games && store.settings().legacy) return fail("--games: raise Roundrobins in this league's INI file");
    return games ? lengthen_event(store, *games) : Result<>();
  };
  return only_operand(arguments, "database")
      .and_then([&](const std::string& database) { return Session::open(arguments, database); })
      .and_then([&](const std::unique_ptr<Session>& session) { return session->play(prepare); });
}

/// Refuses to write over the games of another league.
Result<> check_files_are_free(const Settings& settings, std::int64_t first_game) {
  const Schedule schedule(settings);
  for (std::int64_t number = first_game; number < schedule.size(); ++number)
    if (const std::string name = game_file_name(settings, schedule[number]); path_exists(name))
      return fail("{}: it exists already; move it away, or run in another folder", name);
  return {};
}

/// The file may have gained cycles since the database was made, and nothing else.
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

Result<int> play_legacy_event(cli::Arguments& arguments) {
  const Result<std::string> path = only_operand(arguments, "INI file");
  Result<LegacySettings> legacy = path.and_then(read_legacy_settings);
  if (!legacy) return fail(legacy.error());
  for (const std::string& notice : legacy->notices) cli::print_message(notice);
  Settings& settings = legacy->settings;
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

cli::Command event_command(Format format) {
  std::vector<cli::Option> options{
      {"engine", "KEY=VALUE...", "an engine", 0, true},
      {"each", "KEY=VALUE...", "keys for all engines, unless one sets them itself", 0, true},
      {"db", "FILE", "the new database; by default named after the time"},
      {"openings", "FILE", "lines of moves, FEN or EPD, or game records; each is played with both colours"},
      {"plies", "N", "cut each opening at this length"},
      {"order", "ORDER", "of the openings: random (the default) or file"}};
  options.insert(options.end(), std::begin(kSettingOptions), std::end(kSettingOptions));
  cli::Command command{.name = to_string(format),
                       .description = kEngineHelp,
                       .options = with_session_options(options),
                       .run = [format](cli::Arguments& arguments) { return play_event(arguments, format); }};
  if (format == Format::Match) {
    command.summary = "play two engines against each other";
    command.examples = {{"league match --engine cmd=chuhe --engine cmd=fairy-stockfish --each tc=3+0.03 --games 100 "
                         "--openings openings.txt --db match.db",
                         "a hundred games"},
                        {"league match --engine cmd=./new name=new --engine cmd=./old name=old --each tc=2+0.02 "
                         "--sprt elo0=0 elo1=10 --openings openings.txt --concurrency 2 --serve",
                         "test a change, and watch"}};
  } else if (format == Format::Gauntlet) {
    command.summary = "play the first engine against each of the others";
    command.examples = {
        {"league gauntlet --engine cmd=chuhe --engine cmd=sjaakii --engine cmd=maxqi --each tc=10+0.1 "
         "--games 20 --openings openings.txt",
         "twenty games against each"}};
  } else {
    command.summary = "play every engine against every other";
    command.examples = {
        {"league round-robin --engine cmd=chuhe --engine cmd=sjaakii --engine cmd=maxqi "
         "--each tc=10+0.1 --games 2 --db league.db",
         "a double round robin"}};
  }
  return command;
}

cli::Command resume_command() {
  return {.name = "resume",
          .summary = "play the games that a database lacks",
          .operands = "DB",
          .description = "Finished games stay. Those that were cut off start again.",
          .options = with_session_options(
              {{"games", "N", "lengthen the event to so many between each two engines"},
               {"engine", "KEY=VALUE...", "the name of an engine that has moved, with its cmd and dir", 0, true}}),
          .examples = {{"league resume match.db --concurrency 2", "go on after Ctrl-C or a crash"}},
          .run = resume_event};
}

cli::Command legacy_command() {
  return {.name = "run",
          .summary = "play the league of ElephantEye's UCCILEAG.INI",
          .operands = "FILE.INI",
          .description =
              "Keeps its schedule, clock, ratings and rules, and writes a PGN file for each game into the "
              "current folder. Running it again goes on where it stopped.",
          .options = with_session_options({{"db", "FILE", "the database; by default FILE.db in the current folder"}}),
          .examples = {{"league run UCCILEAG.INI --serve", "with a live page"}},
          .run = play_legacy_event};
}

}  // namespace chuhe::league
