#include "common/protocol/host.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "common/core/strings.h"
#include "common/core/translation.h"

namespace chuhe::protocol {
namespace {

using Arguments = std::span<const std::string_view>;
using OptionType = OptionDeclaration::Type;

constexpr std::string_view kProtocolNames[] = {"ucci", "uci", "xboard"};

void append_words(std::string& line, const Words& words) {
  for (const std::string& word : words) line.append(1, ' ').append(word);
}

template <class T>
std::optional<T> number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  T value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

template <class T>
std::optional<T> number_at(Arguments words, std::size_t index) {
  return index < words.size() ? number<T>(words[index]) : std::nullopt;
}

/// Clamps a score, so that arithmetic on it cannot overflow.
int bounded(int score) { return std::clamp(score, -1'000'000, 1'000'000); }

Score mate_in(int moves) { return {Score::Kind::Mate, moves > 0 ? 2 * bounded(moves) - 1 : 2 * bounded(moves)}; }

Score from_ucci(int value) {
  const int size = std::abs(bounded(value));
  const int sign = value < 0 ? -1 : 1;
  if (size <= 9800 || size > 10'000) return {Score::Kind::Centipawns, bounded(value)};
  return size > 9900 ? Score{Score::Kind::Mate, sign * (10'000 - size)}
                     : Score{Score::Kind::RuleWin, sign * (9900 - size)};
}

void read_score(Arguments words, Protocol protocol, InfoLine& thinking) {
  if (const auto bare = number_at<int>(words, 0)) {
    thinking.ucci_scale = protocol == Protocol::Ucci;
    thinking.score = thinking.ucci_scale ? from_ucci(*bare) : Score{.value = bounded(*bare)};
  } else if (const auto value = number_at<int>(words, 1)) {
    if (words[0] == "cp") thinking.score = {.value = bounded(*value)};
    if (words[0] == "mate") thinking.score = mate_in(*value);
  }
}

Reply parse_info(Arguments words, Protocol protocol) {
  InfoLine thinking;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const Arguments rest = words.subspan(i + 1);
    if (word == "string" || word == "message") return i == 0 ? Reply(Message{join(rest, " ")}) : Reply(thinking);
    if (word == "depth") thinking.depth = number_at<int>(rest, 0);
    if (word == "multipv") thinking.line_number = number_at<int>(rest, 0);
    if (word == "time") thinking.milliseconds = number_at<std::int64_t>(rest, 0);
    if (word == "nodes") thinking.nodes = number_at<std::int64_t>(rest, 0);
    if (word == "score") read_score(rest, protocol, thinking);
    if (word == "lowerbound" && thinking.score) thinking.score->bound = Score::Bound::Lower;
    if (word == "upperbound" && thinking.score) thinking.score->bound = Score::Bound::Upper;
    if (word == "pv") {
      const auto end = std::ranges::find_if(rest, [](auto move) { return move.size() < 4 || !is_digit(move[1]); });
      thinking.line.assign(rest.begin(), end);
      i += thinking.line.size();
    }
  }
  return thinking;
}

BestMove parse_best_move(Arguments words) {
  BestMove best;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "draw")
      best.intent = BestMove::Intent::Draw;
    else if (words[i] == "resign")
      best.intent = BestMove::Intent::Resign;
    else if (words[i] == "ponder" && i + 1 < words.size())
      best.ponder = words[++i];
    else if (i == 0 && words[i] != "(none)" && words[i] != "none" && words[i] != "0000" && words[i] != "null")
      best.move = words[i];
  }
  return best;
}

OptionType option_type(std::string_view name) {
  if (name == "check") return OptionType::Check;
  if (name == "spin" || name == "slider") return OptionType::Spin;
  if (name == "combo") return OptionType::Combo;
  return name == "button" || name == "save" || name == "reset" ? OptionType::Button : OptionType::String;
}

OptionDeclaration unbounded_option(std::string name, std::string_view type) {
  return {.name = std::move(name),
          .type = option_type(type),
          .min = std::numeric_limits<std::int64_t>::min(),
          .max = std::numeric_limits<std::int64_t>::max()};
}

Reply parse_option(Arguments words) {
  if (!words.empty() && words.front() == "name") words = words.subspan(1);
  const auto type = std::ranges::find(words, "type");
  if (type == words.begin() || words.end() - type < 2) return Unknown{};
  OptionDeclaration option = unbounded_option(join({words.begin(), type}, " "), type[1]);
  const auto is_keyword = [](auto word) {
    return word == "default" || word == "min" || word == "max" || word == "var";
  };
  for (auto keyword = type + 2; keyword != words.end();) {
    const auto next = std::find_if(keyword + 1, words.end(), is_keyword);
    const std::string value = join({keyword + 1, next}, " ");
    if (*keyword == "default" && value != "<empty>") option.default_value = value;
    if (*keyword == "min") option.min = number<std::int64_t>(value).value_or(option.min);
    if (*keyword == "max") option.max = number<std::int64_t>(value).value_or(option.max);
    if (*keyword == "var") option.choices.push_back(value);
    keyword = next;
  }
  return option;
}

Features parse_features(std::string_view text) {
  Features features;
  for (std::size_t equals = text.find('='); equals != std::string_view::npos; equals = text.find('=')) {
    const std::vector<std::string_view> before = split_words(text.substr(0, equals));
    const bool quoted = text.substr(equals + 1).starts_with('"');
    text.remove_prefix(equals + 1 + int(quoted));
    const std::size_t end = std::min(text.find(quoted ? '"' : ' '), text.size());
    if (!before.empty()) features.pairs.emplace_back(before.back(), text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return features;
}

/// Depth, score, centiseconds, nodes and the line, whose notation is the engine's own.
Reply parse_xboard_thinking(Arguments words) {
  constexpr int kMate = 100'000;
  const auto depth = number<int>(words[0].substr(0, words[0].find_first_of(".&+-", 1)));
  const auto score = number_at<int>(words, 1);
  const auto time = number_at<int>(words, 2);
  const auto nodes = number_at<std::int64_t>(words, 3);
  if (!depth || *depth < 0 || !score || !time || !nodes) return Unknown{};
  const int value = bounded(*score);
  return InfoLine{.depth = depth,
                  .score = std::abs(value) < kMate ? Score{.value = value}
                                                   : mate_in(value > 0 ? std::max(1, value - kMate) : value + kMate),
                  .milliseconds = std::int64_t(*time) * 10,
                  .nodes = nodes,
                  .line = Words(words.begin() + 4, words.end())};
}

Reply parse_xboard_reply(Arguments words, std::string_view line) {
  const std::string_view verb = words[0];
  if (verb == "move" && words.size() > 1) return BestMove{std::string(words[1])};
  if (verb == "feature") return parse_features(line);
  if (verb == "pong") return Ready{};
  if (verb == "resign") return BestMove{.intent = BestMove::Intent::Resign};
  if (verb == "offer" && words.size() > 1 && words[1] == "draw") return BestMove{.intent = BestMove::Intent::Draw};
  const bool result = verb == "1-0" || verb == "0-1" || verb == "1/2-1/2";
  if (result && line.find("resign") != std::string_view::npos) return BestMove{.intent = BestMove::Intent::Resign};
  if (result || verb == "Illegal" || verb == "tellusererror") return Claim{std::string(trim(line))};
  if (verb == "telluser") return Message{join(words.subspan(1), " ")};
  return is_digit(verb[0]) ? parse_xboard_thinking(words) : Unknown{std::string(line)};
}

}  // namespace

std::string_view to_string(Protocol protocol) { return kProtocolNames[int(protocol)]; }

Result<Protocol> parse_protocol(std::string_view name) {
  return parse_choice<Protocol>(name, kProtocolNames, translate("a protocol"));
}

std::string to_line(Protocol protocol, const SetOption& option) {
  constexpr std::string_view kBeforeName[] = {"setoption ", "setoption name ", "option "};
  constexpr std::string_view kBeforeValue[] = {" ", " value ", "="};
  return fmt::format("{}{}{}{}", kBeforeName[int(protocol)], printable(option.name),
                     option.value.empty() ? "" : kBeforeValue[int(protocol)], printable(option.value));
}

std::string to_line(const SetPosition& position) {
  std::string line = position.fen ? "position fen " + *position.fen : "position startpos";
  if (!position.moves.empty()) line += " moves";
  append_words(line, position.moves);
  return line;
}

std::string to_line(const BanMoves& ban) {
  std::string line = "banmoves";
  append_words(line, ban.moves);
  return line;
}

std::string to_line(const Go& go) {
  std::string line = go.ponder ? "go ponder" : go.draw_offered ? "go draw" : "go";
  const auto add = [&](std::string_view keyword, const auto& value) {
    if (value) line += fmt::format(" {} {}", keyword, std::int64_t(*value));
  };
  // ElephantEye reads the first limit only, and its clock in just this order.
  add("depth", go.depth);
  add("nodes", go.nodes);
  add("mate", go.mate);
  add("perft", go.perft);
  add("time", go.own.time);
  add("wtime", go.white.time);
  add("btime", go.black.time);
  add("winc", go.white.increment);
  add("binc", go.black.increment);
  add("movestogo", go.moves_to_go);
  add("increment", go.own.increment);
  add("opptime", go.opponent.time);
  add("oppmovestogo", go.opponent_moves_to_go);
  add("oppincrement", go.opponent.increment);
  add("movetime", go.move_time);
  if (go.infinite) line += " infinite";
  if (go.search_moves) {
    line += " searchmoves";
    append_words(line, *go.search_moves);
  }
  return line;
}

Reply parse_reply(Protocol protocol, std::string_view line) {
  const std::vector<std::string_view> words = split_words(without_byte_order_mark(line));
  if (words.empty()) return Unknown{};
  if (protocol == Protocol::XBoard) return parse_xboard_reply(words, line);
  const std::string_view verb = words[0];
  const Arguments rest = Arguments(words).subspan(1);
  if (verb == "info") return parse_info(rest, protocol);
  if (verb == "bestmove" || verb == "nobestmove") return parse_best_move(rest);
  if (verb == "readyok") return Ready{};
  if (verb == (protocol == Protocol::Ucci ? "ucciok" : "uciok")) return HandshakeDone{};
  if (verb == "option") return parse_option(rest);
  if (verb == "id" && rest.size() > 1 && rest[0] == "name") return EngineName{join(rest.subspan(1), " ")};
  return Unknown{std::string(line)};
}

std::optional<OptionDeclaration> parse_xboard_option(std::string_view text) {
  const std::size_t dash = text.find(" -");
  if (dash == std::string_view::npos) return std::nullopt;
  const std::vector<std::string_view> words = split_words(text.substr(dash + 2));
  if (words.empty()) return std::nullopt;
  OptionDeclaration option = unbounded_option(std::string(trim(text.substr(0, dash))), words[0]);
  if (option.type == OptionType::Combo) {
    for (std::string_view choice : split(text.substr(words[0].end() - text.begin()), '/')) {
      choice = trim(choice);
      if (choice.empty()) continue;
      const bool chosen = choice.starts_with('*');
      option.choices.emplace_back(choice.substr(int(chosen)));
      if (chosen || option.choices.size() == 1) option.default_value = option.choices.back();
    }
  } else if (option.type == OptionType::Spin && words.size() == 4) {
    option.default_value = words[1];
    option.min = number<std::int64_t>(words[2]).value_or(option.min);
    option.max = number<std::int64_t>(words[3]).value_or(option.max);
  } else {
    option.default_value = join(Arguments(words).subspan(1), " ");
  }
  return option;
}

}  // namespace chuhe::protocol
