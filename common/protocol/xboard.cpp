#include "common/protocol/xboard.h"

#include <algorithm>
#include <cmath>

#include "common/core/strings.h"

namespace chuhe::protocol::xboard {
namespace {

using Text = std::string_view;

constexpr double kMostSeconds = 1e8;
constexpr std::size_t kLongestEcho = 200;

constexpr std::pair<Text, SimpleCommand> kSimpleCommands[] = {
    {"protover", SimpleCommand::Protover},   {"new", SimpleCommand::New},
    {"force", SimpleCommand::Force},         {"go", SimpleCommand::Go},
    {"playother", SimpleCommand::PlayOther}, {"white", SimpleCommand::White},
    {"black", SimpleCommand::Black},         {"edit", SimpleCommand::Edit},
    {"?", SimpleCommand::MoveNow},           {"undo", SimpleCommand::Undo},
    {"remove", SimpleCommand::Remove},       {"draw", SimpleCommand::Draw},
    {"result", SimpleCommand::Result},       {"post", SimpleCommand::Post},
    {"nopost", SimpleCommand::NoPost},       {"hard", SimpleCommand::Hard},
    {"easy", SimpleCommand::Easy},           {"analyze", SimpleCommand::Analyze},
    {"exit", SimpleCommand::Exit},           {".", SimpleCommand::Status},
    {"hint", SimpleCommand::Hint},           {"bk", SimpleCommand::Book},
    {"computer", SimpleCommand::Computer},   {"quit", SimpleCommand::Quit}};
constexpr Text kIgnored[] = {"xboard", "accepted", "rejected", "random", "name", "rating", "ics", "otim"};

/// The first word, and the rest with its own spacing.
std::pair<Text, Text> split_first(Text text) {
  text = trim(text);
  const std::size_t length = std::ranges::find_if(text, is_space) - text.begin();
  return {text.substr(0, length), trim(text.substr(length))};
}

Time from_seconds(double seconds) { return Time(std::llround(std::clamp(seconds, 0.0, kMostSeconds) * 1000)); }

Result<Time> parse_seconds(Text text) { return parse_decimal(text, 0, kMostSeconds).map(from_seconds); }

/// `MINUTES` or `MINUTES:SECONDS`. Hosts may add to it, as in `25+5`.
Result<Time> parse_period(Text text) {
  const std::vector<Text> parts = split(text.substr(0, text.find_first_not_of("0123456789.:", 1)), ':');
  const Result<Time> minutes = parse_seconds(parts[0]);
  if (!minutes) return fail(minutes.error());
  return parse_seconds(parts.size() > 1 ? parts[1] : "0").map([&](Time seconds) { return *minutes * 60 + seconds; });
}

Result<Command> parse_level(Text text) {
  const std::vector<Text> words = split_words(text);
  if (words.size() != 3) return fail("moves, minutes and increment are needed");
  const Result<std::int64_t> moves = parse_integer(words[0], 0, 10'000);
  if (!moves) return fail(moves.error());
  const Result<Time> period = parse_period(words[1]);
  if (!period) return fail(period.error());
  return parse_seconds(words[2]).map([&](Time increment) { return Command(Level{int(*moves), *period, increment}); });
}

Result<Command> parse_limit(Text verb, Text rest) {
  if (verb == "level") return parse_level(rest);
  if (verb == "st") return parse_seconds(rest).map([](Time time) { return Command(TimePerMove{time}); });
  if (verb == "sd")
    return parse_integer(rest, 0, 1'000'000).map([](auto plies) { return Command(DepthLimit{int(plies)}); });
  if (verb == "nps")
    return parse_integer(rest, 0, 10'000'000'000).map([](auto rate) { return Command(NodeRate{rate}); });
  if (verb == "time")  // a clock may run below zero
    return parse_decimal(rest, -1e20, 1e20).map([](double ticks) {
      return Command(TimeLeft{from_seconds(ticks / 100)});
    });
  return fail("unknown command");
}

bool looks_like_move(Text word) {
  return word.size() >= 4 && word.size() <= 6 && word[0] >= 'a' && word[0] <= 'z' && is_digit(word[1]);
}

/// Quotes end a feature's value, and nothing escapes them.
std::string feature_text(Text text) {
  std::string plain = printable(text);
  std::ranges::replace(plain, '"', '\'');
  return plain;
}

std::string declare(const OptionDeclaration& option) {
  switch (option.type) {
    case OptionDeclaration::Type::Check: return fmt::format("-check {:d}", option.default_value == "true");
    case OptionDeclaration::Type::Spin:
      return fmt::format("-spin {} {} {}", option.default_value, option.min, option.max);
    case OptionDeclaration::Type::String: return "-string " + option.default_value;
    case OptionDeclaration::Type::Button: return "-button";
    case OptionDeclaration::Type::Combo: break;
  }
  std::string text;
  for (const std::string& choice : option.choices)
    text += fmt::format("{} {}{}", text.empty() ? "-combo" : " ///", choice == option.default_value ? "*" : "", choice);
  return text;
}

std::string echo(Text text) { return printable(text.substr(0, kLongestEcho)); }

}  // namespace

bool is_handshake(std::string_view line) {
  const Text verb = split_first(line).first;
  return equal_ignoring_case(verb, "xboard") || equal_ignoring_case(verb, "protover");
}

Command parse_command(std::string_view line) {
  const auto [first, rest] = split_first(without_byte_order_mark(line));
  const std::string verb = to_lower(first);
  if (verb.empty() || is_comment(verb) || std::ranges::find(kIgnored, verb) != std::end(kIgnored))
    return SimpleCommand::Ignored;
  for (const auto& [name, command] : kSimpleCommands)
    if (verb == name) return command;
  if (verb == "usermove") return UserMove{std::string(rest)};
  if (rest.empty() && looks_like_move(verb)) return UserMove{std::string(first)};
  if (verb == "variant") return Variant{to_lower(rest)};
  if (verb == "setboard") return SetBoard{std::string(rest)};
  if (verb == "ping") return Ping{echo(rest)};
  if (verb == "exclude" || verb == "include") return RootMove{verb == "include", std::string(rest)};
  if (verb == "memory") return SetOption{"Hash", std::string(rest)};
  if (verb == "cores") return SetOption{"Threads", std::string(rest)};
  if (verb == "egtpath") {
    const auto [format, path] = split_first(rest);
    if (!equal_ignoring_case(format, "syzygy")) return Malformed{"unknown kind of table"};
    return SetOption{"SyzygyPath", std::string(path)};
  }
  if (verb == "option") {
    const std::size_t equals = std::min(rest.find('='), rest.size());
    return SetOption{std::string(trim(rest.substr(0, equals))),
                     std::string(trim(rest.substr(std::min(equals + 1, rest.size()))))};
  }
  const Result<Command> limit = parse_limit(verb, rest);
  return limit ? *limit : Malformed{limit.error().message};
}

std::optional<EditStep> parse_edit_step(std::string_view line) {
  const std::string word = to_lower(trim(line));
  if (word == "#") return EditStep{EditStep::Kind::Clear};
  if (word == "c") return EditStep{EditStep::Kind::SwitchColor};
  if (word == ".") return EditStep{EditStep::Kind::End};
  if (word.size() == 3 && is_digit(word[2])) return EditStep{EditStep::Kind::Place, word[0], word[1], word[2]};
  return std::nullopt;
}

std::vector<std::string> feature_lines(const Identity& identity, const std::vector<OptionDeclaration>& options) {
  std::vector<std::string> lines{
      fmt::format(R"(feature myname="{} {}" variants="normal,xiangqi" egt="syzygy")", identity.name, identity.version),
      "feature setboard=1 usermove=1 ping=1 playother=1 analyze=1 exclude=1 memory=1 smp=1 nps=1 debug=1",
      "feature colors=0 sigint=0 sigterm=0"};
  for (const OptionDeclaration& option : options)
    lines.push_back(fmt::format(R"(feature option="{}")", feature_text(option.name + ' ' + declare(option))));
  lines.emplace_back("feature done=1");
  return lines;
}

std::string to_line(const SearchInfo& info) {
  constexpr int kMateBase = 100'000;
  constexpr Text kBoundSigns[] = {"", " !", " ?"};
  const int score = info.score.kind != Score::Kind::Mate
                        ? to_centipawns(info.score)
                        : to_moves(info.score) + (info.score.value > 0 ? kMateBase : -kMateBase);
  std::string line = fmt::format("{} {} {} {}", info.depth, score, info.milliseconds / 10, info.nodes);
  // Hosts know the further numbers by the tab after them.
  if (info.tablebase_hits > 0)
    line += fmt::format(" {} {} {}\t", info.selective_depth, info.nodes_per_second, info.tablebase_hits);
  for (const std::string& move : info.line) line += (line.back() == '\t' ? "" : " ") + move;
  return line.append(kBoundSigns[int(info.score.bound)]);
}

std::string to_line(const Status& status) {
  return std::string(
      trim(fmt::format("stat01: {} {} {} {} {} {}", status.milliseconds / 10, status.nodes, status.current.depth,
                       status.moves - status.current.number, status.moves, status.current.move)));
}

std::string to_line(const GameOver& over) { return fmt::format("{} {{{}}}", over.result, over.reason); }

std::string to_line(const IllegalMove& illegal) { return "Illegal move: " + echo(illegal.move); }

std::string to_line(const Refusal& refusal) {
  return fmt::format("Error ({}): {}", printable(refusal.fault), echo(trim(refusal.command)));
}

std::string to_line(const Remark& remark) {
  constexpr Text kVerbs[] = {"#", "tellusererror"};
  return fmt::format("{} {}", kVerbs[int(remark.kind)], printable(remark.text));
}

}  // namespace chuhe::protocol::xboard
