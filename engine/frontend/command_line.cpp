#include "engine/frontend/command_line.h"

#include "common/core/strings.h"
#include "common/core/version.h"
#include "common/notation/fen.h"
#include "common/rules/perft.h"
#include "engine/frontend/bench.h"
#include "engine/frontend/protocol_session.h"

namespace chuhe::engine {
namespace {

constexpr std::string_view kHelp = R"(Chuhe, a Xiangqi engine.

Usage:
  chuhe                        read standard input: `ucci` or `uci` picks the protocol, else it is a console
  chuhe perft DEPTH            count the legal move sequences of that length
  chuhe bench [DEPTH]          search fixed positions; print nodes and speed

Options:
  --game xiangqi|chess         the game; chess has perft only
  --fen FEN                    the position for perft
  --option NAME=VALUE          set an engine option at the start; may be repeated
  --help, --version

Examples:
  chuhe perft 5
  chuhe perft 4 --game chess --fen "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
  chuhe bench --option Kernel=scalar
  printf 'ucci\nsetoption batch true\nsetoption usebook false\nposition startpos\ngo depth 12\n' | chuhe
)";

constexpr int kDeepestPerft = 20;

struct Arguments {
  std::vector<std::string_view> words;
  std::string_view game = Xiangqi::kName;
  std::optional<std::string_view> fen;
  std::vector<std::string_view> options;
  bool help = false;
  bool version = false;
};

// The engine may not link Boost, so its few arguments are read here.
Result<Arguments> parse_arguments(std::span<const std::string_view> given) {
  Arguments arguments;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const std::string_view name = given[i].substr(0, given[i].find('='));
    if (name == "--help" || name == "-h") {
      arguments.help = true;
    } else if (name == "--version") {
      arguments.version = true;
    } else if (name == "--game" || name == "--fen" || name == "--option") {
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
  if (arguments.game != Xiangqi::kName && arguments.game != Chess::kName)
    return fail("--game: {} is neither xiangqi nor chess", in_quotes(arguments.game));
  if (arguments.words.size() > 2)
    return fail("{} is one argument too many; a FEN goes in quotes", in_quotes(arguments.words[2]));
  return arguments;
}

template <Game G>
Result<> run_perft(const Arguments& arguments, const Output& output) {
  if (arguments.words.size() < 2) return fail("perft needs a depth");
  const Result<std::int64_t> depth = parse_integer(arguments.words[1], 0, kDeepestPerft);
  if (!depth) return fail("the depth {}", depth.error().message);
  const Result<Position<G>> pos = arguments.fen ? parse_position<G>(*arguments.fen) : Position<G>::start();
  if (!pos) return fail("--fen: {}", pos.error().message);

  std::uint64_t total = *depth == 0 ? 1 : 0;
  for (const auto move : *depth > 0 ? pos->legal_moves() : MoveList<G>()) {
    const std::uint64_t leaves = perft(pos->after(move), int(*depth) - 1);
    output(fmt::format("{}: {}\n", move.name(), leaves));
    total += leaves;
  }
  output(fmt::format("{}\n", total));
  return {};
}

Result<> set_options(const Options& options, const Arguments& arguments) {
  for (const std::string_view setting : arguments.options) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) return fail("--option: {} is not NAME=VALUE", in_quotes(setting));
    if (Result<> set = options.set(setting.substr(0, equals), setting.substr(equals + 1)); !set) return set;
  }
  return {};
}

Result<> run_bench(const Arguments& arguments, const Output& output) {
  const Result<std::int64_t> depth =
      arguments.words.size() > 1 ? parse_integer(arguments.words[1], 1, kMaxDepth) : kBenchDepth;
  if (!depth) return fail("the depth {}", depth.error().message);
  Inbox unread;
  Engine<Xiangqi> engine(unread);
  return set_options(engine.options(), arguments).map([&] { bench(engine, int(*depth), output); });
}

template <Game G>
Result<> serve(const Arguments& arguments, const Output& output, Terminal terminal) {
  const std::shared_ptr<Inbox> inbox = Inbox::of_standard_input();
  Engine<G> engine(*inbox);
  if (Result<> set = set_options(engine.options(), arguments); !set) return set;
  Console<G> console(engine, *inbox, output, terminal);
  if (const auto handshake = console.run()) {
    if (terminal.interactive) output("\n");  // a host on a terminal must find the answer at the start of a line
    ProtocolSession<G>(engine, *inbox, output).run(*handshake, console.game());
  }
  return {};
}

}  // namespace

Result<> run_command_line(std::span<const std::string_view> arguments, const Output& output, Terminal terminal) {
  const Result<Arguments> parsed = parse_arguments(arguments);
  if (!parsed) return fail(parsed.error());
  if (parsed->help || parsed->version) {
    output(parsed->help ? std::string(kHelp) : fmt::format("chuhe {}\n", version()));
    return {};
  }
  const bool chess = parsed->game == Chess::kName;
  const std::string_view command = parsed->words.empty() ? "" : parsed->words.front();
  if (command == "perft") return chess ? run_perft<Chess>(*parsed, output) : run_perft<Xiangqi>(*parsed, output);
  if (!command.empty() && command != "bench") return fail("there is no command {}; see --help", in_quotes(command));
  if (chess) return fail("--game chess works with perft only: the engine does not play chess");
  if (parsed->fen) return fail("--fen works with perft only");
  return command == "bench" ? run_bench(*parsed, output) : serve<Xiangqi>(*parsed, output, terminal);
}

}  // namespace chuhe::engine
