#include "common/protocol/replies.h"

#include <algorithm>
#include <cstdlib>

#include "common/core/strings.h"

namespace chuhe::protocol {
namespace {

/// Counts down from `win` by the plies to the end.
int win_score(int win, int plies) { return plies > 0 ? win - plies : -win - plies; }

/// UCCI counts a horse as 100, and its hosts take anything beyond 9800 as win_score, and beyond 9900 as mate.
int ucci_score(Score score) {
  constexpr int kLongest = 99;
  if (score.kind == Score::Kind::Centipawns) return score.value * 2 / 9;
  return win_score(score.kind == Score::Kind::Mate ? 10'000 : 9900, std::clamp(score.value, -kLongest, kLongest));
}

std::string uci_score(Score score) {
  constexpr std::string_view kBounds[] = {"", " lowerbound", " upperbound"};
  const std::string_view bound = kBounds[int(score.bound)];
  if (score.kind == Score::Kind::Mate) return fmt::format("mate {}{}", to_moves(score), bound);
  return fmt::format("cp {}{}", to_centipawns(score), bound);
}

std::string to_line(Protocol protocol, const OptionDeclaration& option) {
  using Type = OptionDeclaration::Type;
  constexpr std::string_view kTypes[] = {"check", "spin", "combo", "string", "button"};
  std::string range = option.type == Type::Spin ? fmt::format(" min {} max {}", option.min, option.max) : "";
  for (const std::string& choice : option.choices) range += " var " + choice;
  // A line that ends right after `default` keeps some hosts from recognising the engine.
  const std::string initial = option.type == Type::Button
                                  ? ""
                                  : " default " + (option.default_value.empty() ? "<empty>" : option.default_value);
  if (protocol == Protocol::Ucci)
    return fmt::format("option {} type {}{}{}", option.name, kTypes[int(option.type)], range, initial);
  return fmt::format("option name {} type {}{}{}", option.name, kTypes[int(option.type)], initial, range);
}

}  // namespace

int to_centipawns(Score score) {
  return score.kind == Score::Kind::Centipawns ? score.value : win_score(20'000, score.value);
}

int to_moves(Score score) { return (score.value + int(score.value > 0)) / 2; }

std::vector<std::string> handshake_lines(Protocol protocol, const Identity& identity,
                                         const std::vector<OptionDeclaration>& options) {
  const bool ucci = protocol == Protocol::Ucci;
  std::vector<std::string> lines{"id name " + identity.name + (ucci ? "" : " " + identity.version)};
  if (ucci) lines.push_back("id version " + identity.version);
  lines.push_back("id author " + identity.author);
  for (const OptionDeclaration& option : options) lines.push_back(to_line(protocol, option));
  lines.emplace_back(ucci ? "ucciok" : "uciok");
  return lines;
}

std::string to_line(Protocol protocol, const SearchInfo& info) {
  const std::string number = info.line_number ? fmt::format(" multipv {}", *info.line_number) : "";
  std::string line = fmt::format("info depth {}", info.depth);
  if (protocol == Protocol::Ucci)
    line += fmt::format("{} score {}", number, ucci_score(info.score));
  else if (info.line.empty())
    line += " score " + uci_score(info.score);
  else
    line += fmt::format(" seldepth {}{} score {}", info.selective_depth, number, uci_score(info.score));
  if (info.line.empty()) return line;

  if (const auto& wdl = info.wdl; wdl && protocol == Protocol::Uci)
    line += fmt::format(" wdl {} {} {}", (*wdl)[0], (*wdl)[1], (*wdl)[2]);
  line += fmt::format(" time {} nodes {} nps {}", info.milliseconds, info.nodes, info.nodes_per_second);
  if (protocol == Protocol::Uci) line += fmt::format(" hashfull {}", info.hashfull);
  if (info.tablebase_hits > 0) line += fmt::format(" tbhits {}", info.tablebase_hits);
  line += " pv";
  for (const std::string& move : info.line) line += ' ' + move;
  return line;
}

std::string to_line(Protocol protocol, const CurrentMove& current) {
  if (protocol == Protocol::Ucci) return "info currmove " + current.move;
  return fmt::format("info depth {} currmove {} currmovenumber {}", current.depth, current.move, current.number);
}

std::string to_line(Protocol protocol, const BestMove& best) {
  constexpr std::string_view kIntents[] = {"", " draw", " resign"};
  const bool ucci = protocol == Protocol::Ucci;
  if (best.move.empty()) return ucci ? "nobestmove" : "bestmove (none)";
  return fmt::format("bestmove {}{}{}", best.move, best.ponder.empty() ? "" : " ponder " + best.ponder,
                     ucci ? kIntents[int(best.intent)] : "");
}

std::string to_line(Protocol /*protocol*/, const HashEntry& entry) {
  std::string line = entry.move.empty() ? "pophash" : "pophash bestmove " + entry.move;
  if (!entry.score) return line;
  const std::string known = fmt::format("{} depth {}", ucci_score(*entry.score), entry.depth);
  if (entry.score->bound != Score::Bound::Upper) line += " lowerbound " + known;
  if (entry.score->bound != Score::Bound::Lower) line += " upperbound " + known;
  return line;
}

std::string to_line(Protocol protocol, const Message& message) {
  // Some hosts take any line with this word in it for the engine's move.
  constexpr std::string_view kMagicWord = "bestmove";
  std::string text = printable(message.text);
  for (auto place = text.find(kMagicWord); place != std::string::npos; place = text.find(kMagicWord, place))
    text.insert(place + 4, "-");
  return (protocol == Protocol::Ucci ? "info message " : "info string ") + text;
}

}  // namespace chuhe::protocol
