#include "engine/frontend/command_line.h"

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/core/version.h"
#include "engine/frontend/bench.h"
#include "engine/frontend/console/catalogues.h"
#include "engine/frontend/console/console.h"
#include "engine/frontend/genfens.h"
#include "engine/frontend/uci/session.h"
#include "engine/frontend/xboard/session.h"

namespace chuhe::engine {
namespace {

constexpr std::string_view kHelp = msg(R"(Chuhe, a Xiangqi engine that also plays chess.

Usage:
  chuhe                        play in the terminal, or in a GUI that sends `ucci`, `uci` or `xboard`
  chuhe perft DEPTH            count the legal move sequences of that length
  chuhe bench [DEPTH]          search fixed positions; print nodes and speed
  chuhe bench HASH THREADS [LIMIT [POSITIONS [UNIT]]]
                               the same, with Pikafish's arguments
  chuhe genfens N seed S book None|FILE
                               print N random openings, for OpenBench
  chuhe -info                  describe itself to Qianhong
  chuhe -plugin [debug]        play as a Qianhong engine

Started as chuhe-chess, it plays chess. Started as chuhe-fairy, it counts Xiangqi's ranks from 1 under UCI,
as GUIs that were made for Fairy-Stockfish expect.

Options:
  --game GAME                  xiangqi (the default), chess or promotion
  --fen FEN                    the position for perft
  --option NAME=VALUE          set an engine option at the start; may be repeated
  --lang LANG                  the language of help and the console: en, zh (中文) or zh-Hant
  --help, --version

Examples:
  chuhe --game chess
  chuhe perft 5
  chuhe perft 4 --game chess --fen "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
  chuhe bench --option Kernel=scalar
  printf 'ucci\nsetoption batch true\nsetoption usebook false\nposition startpos\ngo depth 12\n' | chuhe
)");

/// The parsed command line.
struct Arguments {
  std::vector<std::string_view> words;  // the command and its arguments
  std::string_view game = Xiangqi::kName;
  std::optional<std::string_view> fen;
  std::vector<std::string_view> options;
  bool ranks_from_one = false;
  bool help = false;
  bool version = false;
};

bool is_named(std::string_view program, const std::string& wanted) {
  const std::string name = to_lower(program.substr(program.find_last_of("/\\") + 1));
  return name == wanted || name == wanted + ".exe";
}

/// Read before the other arguments, so that their errors are in it.
Result<Language> chosen_language(std::span<const std::string_view> given) {
  constexpr std::string_view kAttached = "--lang=";
  Result<Language> language = language_of_locale(user_locale());
  for (std::size_t i = 1; i < given.size() && language; ++i) {
    if (given[i].starts_with(kAttached)) language = parse_program_language(given[i].substr(kAttached.size()));
    if (given[i] == "--lang" && i + 1 < given.size()) language = parse_program_language(given[++i]);
  }
  return language;
}

// The engine may not link Boost, so its few arguments are read here.
Result<Arguments> parse_arguments(std::span<const std::string_view> given) {
  Arguments arguments;
  if (!given.empty() && is_named(given.front(), "chuhe-chess")) arguments.game = Chess::kName;
  arguments.ranks_from_one = !given.empty() && is_named(given.front(), "chuhe-fairy");
  for (std::size_t i = 1; i < given.size(); ++i) {
    const std::string_view name = given[i].substr(0, given[i].find('='));
    if (name == "--help" || name == "-h") {
      arguments.help = true;
    } else if (name == "--version") {
      arguments.version = true;
    } else if (name == "--game" || name == "--fen" || name == "--option" || name == "--lang") {
      const bool attached = name.size() < given[i].size();
      if (!attached && ++i == given.size()) return fail("{} needs a value", name);
      const std::string_view value = attached ? given[i].substr(name.size() + 1) : given[i];
      if (name == "--game") arguments.game = value;
      if (name == "--fen") arguments.fen = value;
      if (name == "--option") arguments.options.push_back(value);
    } else if (name.starts_with("--")) {
      return fail("there is no option {}; see --help", in_quotes(name));
    } else {
      arguments.words.push_back(given[i]);
    }
  }
  if (arguments.words.size() > 2 && arguments.words.front() != "bench" &&
      !arguments.words.front().starts_with("genfens"))
    return fail("{} is one argument too many; a FEN goes in quotes", in_quotes(arguments.words[2]));
  return arguments;
}

Result<> run_perft(const Arguments& arguments, GameKind kind, const Output& output) {
  if (arguments.words.size() < 2) return fail("perft needs a depth");
  if (!arguments.options.empty()) return fail("--option does not go with perft");
  const Result<std::int64_t> depth = parse_integer(arguments.words[1], 0, kMaxPerftDepth);
  if (!depth) return fail("the depth {}", depth.error().message);
  const Result<AnyGame> game = arguments.fen ? AnyGame::from_fen(kind, *arguments.fen) : AnyGame(kind);
  if (!game) return fail("--fen: {}", game.error().message);
  output(fmt::format("{}\n", perft_by_move(*game, int(*depth), std::nullopt, output)));
  return {};
}

Result<> run_genfens(const Arguments& arguments, GameKind kind, const Output& output) {
  if (arguments.fen || !arguments.options.empty())
    return fail("{} does not go with {}; see --help", arguments.fen ? "--fen" : "--option", "genfens");
  return genfens(arguments.words, kind, output);
}

Result<> set_options(EngineSlot& engine, const Arguments& arguments) {
  for (const std::string_view setting : arguments.options) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) return fail("--option: {} is not NAME=VALUE", in_quotes(setting));
    if (Result<> set = engine.set_option(setting.substr(0, equals), setting.substr(equals + 1)); !set) return set;
  }
  return {};
}

/// The notices are in English, since a host may get them. An error is for the user, so it is made again.
Result<> set_options_for_programs(EngineSlot& engine, const Arguments& arguments) {
  return in_english([&] { return set_options(engine, arguments); }) ? Result<>() : set_options(engine, arguments);
}

Result<> run_bench(const Arguments& arguments, GameKind kind, const Output& output) {
  const auto words = std::span(arguments.words).subspan(1);
  protocol::Bench plan = protocol::parse_bench(words);
  if (words.size() == 1) {
    const Result<std::int64_t> depth = parse_integer(words.front(), 1, kMaxDepth);
    if (!depth) return fail("the depth {}", depth.error().message);
    plan = {.limit = *depth};
  }
  Inbox inbox;
  EngineSlot engine(inbox, kind);
  if (Result<> set = set_options_for_programs(engine, arguments); !set) return set;
  for (const std::string& notice : engine.take_notices()) output(notice + '\n');
  return bench(engine, plan, AnyGame(engine.kind()), output);
}

/// Runs the console, and then the protocol that a host asks for.
Result<> serve(const Arguments& arguments, GameKind kind, const Output& output, Terminal terminal) {
  const std::shared_ptr<Inbox> inbox = Inbox::of_standard_input();
  EventQueue events(*inbox);
  EngineSlot engine(*inbox, kind);
  if (Result<> set = (terminal.interactive ? set_options : set_options_for_programs)(engine, arguments); !set)
    return set;
  Console console(engine, events, output, terminal);
  const std::optional<protocol::Handshake> handshake = console.run();
  if (!handshake) return {};
  const LanguageScope english(nullptr);
  // In the other protocols Fairy-Stockfish counts from 0 too.
  if (arguments.ranks_from_one && handshake->protocol == protocol::Protocol::Uci && !engine.was_set("First Rank"))
    if (Result<> set = engine.set_option("First Rank", "1"); !set) return set;
  if (terminal.interactive) output("\n");  // a host on a terminal must find the answer at the start of a line
  if (handshake->protocol == protocol::Protocol::XBoard)
    XBoardSession(engine, events, output).run();
  else
    UciSession(engine, events, output).run(*handshake, console.game());
  return {};
}

}  // namespace

Result<> run_command_line(std::span<const std::string_view> arguments, const Output& output, Terminal terminal) {
  const Result<Language> language = chosen_language(arguments);
  if (!language) return fail("--lang: {}", language.error().message);
  // For this thread alone: the search's threads, like the protocols, speak English.
  const LanguageScope scope(engine_catalogue(*language));
  const Result<Arguments> parsed = parse_arguments(arguments);
  if (!parsed) return fail(parsed.error());
  if (parsed->help || parsed->version) {
    output(parsed->help ? std::string(translate(kHelp)) : fmt::format("chuhe (Chuhe) {}\n", version()));
    return {};
  }
  const Result<GameKind> kind = parse_game_kind<Variants::With>(parsed->game);
  if (!kind) return fail("--game: {}", kind.error().message);
  const std::string_view command = parsed->words.empty() ? "" : parsed->words.front();
  if (command == "genfens" || command.starts_with("genfens ")) return run_genfens(*parsed, *kind, output);
  if (command == "perft") return run_perft(*parsed, *kind, output);
  if (!command.empty() && command != "bench") return fail("there is no command {}; see --help", in_quotes(command));
  if (parsed->fen) return fail("--fen works with perft only");
  return command == "bench" ? run_bench(*parsed, *kind, output) : serve(*parsed, *kind, output, terminal);
}

}  // namespace chuhe::engine
