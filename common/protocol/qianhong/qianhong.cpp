#include "common/protocol/qianhong/qianhong.h"

#include <algorithm>
#include <utility>

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"

namespace chuhe::protocol::qianhong {
namespace {

using Verb = Command::Verb;

constexpr std::string_view kSignature = "QHPLUGIN";
/// Each list is in the order of its enumeration.
constexpr std::string_view kVerbs[] = {"LEVEL", "FEN",   "PLAY", "LOAD",    "AI",      "ABORT", "QUIT",
                                       "UNDO",  "HINTS", "BAN",  "BGTHINK", "TIMEOUT", "SCR"};
constexpr std::string_view kReplyWords[] = {"OK", "ERROR", "ABORTED", "BYE", "ENDHINTS"};
constexpr std::pair<std::string_view, bool Info::*> kAbilities[] = {{"UNDO", &Info::undoes},
                                                                    {"HINTS", &Info::hints},
                                                                    {"RULES", &Info::takes_bans},
                                                                    {"BGTHINK", &Info::ponders},
                                                                    {"TIMEOUT", &Info::takes_timeout}};

/// The first word, and the rest.
std::pair<std::string_view, std::string_view> split_first_word(std::string_view line) {
  line = trim(without_byte_order_mark(line));
  const std::size_t end = std::ranges::find_if(line, is_space) - line.begin();
  return {line.substr(0, end), trim(line.substr(end))};
}

template <class Enum>
std::optional<Enum> look_up(std::span<const std::string_view> names, std::string_view word) {
  for (std::size_t i = 0; i < names.size(); ++i)
    if (equal_ignoring_case(word, names[i])) return Enum(i);
  return std::nullopt;
}

Result<Command> with_move(Command command, std::string_view text) {
  const auto move = parse_coordinates<Xiangqi>(text);
  if (!move) return fail("{} is not a move such as H2-E2", in_quotes(text));
  command.moves.push_back(*move);
  return command;
}

bool has_list(Verb verb) { return verb == Verb::Load || verb == Verb::Ban; }

}  // namespace

std::string to_text(const Info& info) {
  std::string text = fmt::format("{} V1.3\n{}\nLEVELS {}\n", kSignature, printable(info.name), info.levels.size());
  for (const Info::Level& level : info.levels)
    text += fmt::format("{}{}{}\n", level.number, level.text.empty() ? "" : " ", printable(level.text));
  for (const auto& [word, ability] : kAbilities) text += fmt::format("{} {}\n", word, int(info.*ability));
  for (const std::string& remark : info.remarks)
    text += fmt::format("{}{}\n", remark.starts_with(kEndOfInfo) ? "> " : "", printable(remark));
  return fmt::format("{}{}\n", text, kEndOfInfo);
}

Result<Info> parse_info(std::span<const std::string> lines) {
  if (lines.size() < 3 || split_first_word(lines[0]).first != kSignature)
    return fail("it does not start with {}", kSignature);
  Info info{.name = std::string(trim(lines[1]))};
  const auto [heading, count_text] = split_first_word(lines[2]);
  const auto count = parse_integer(count_text, 0, std::ssize(lines) - 3);
  if (heading != "LEVELS" || !count) return fail("{} does not count its levels", in_quotes(lines[2]));
  for (const std::string& line : lines.subspan(3, *count)) {
    const auto [word, text] = split_first_word(line);
    const auto number = parse_integer(word, 0, 1'000'000);
    if (!number) return fail("{} is not a level", in_quotes(line));
    info.levels.push_back({int(*number), std::string(text)});
  }
  lines = lines.subspan(3 + *count);
  // An older engine has fewer of these lines.
  for (const auto& [word, ability] : kAbilities) {
    const bool stated = !lines.empty() && split_first_word(lines.front()).first == word;
    info.*ability = stated && split_first_word(lines.front()).second == "1";
    if (stated) lines = lines.subspan(1);
  }
  info.remarks.assign(lines.begin(), std::ranges::find(lines, kEndOfInfo));
  return info;
}

std::string to_text(const Command& command) {
  std::string text(kVerbs[int(command.verb)]);
  if (!command.argument.empty()) text += ' ' + printable(command.argument);
  if (has_list(command.verb)) text += fmt::format(" {}", command.moves.size());
  for (const Move move : command.moves) text += (has_list(command.verb) ? '\n' : ' ') + spell(move);
  return text;
}

std::optional<Result<Command>> CommandReader::begin(std::string_view line) {
  const auto [word, rest] = split_first_word(line);
  const auto verb = look_up<Verb>(kVerbs, word);
  if (!verb) return fail("{} is not a command", in_quotes(word));
  if (*verb == Verb::Play) return with_move({*verb}, rest);
  if (!has_list(*verb)) return Command{*verb, std::string(rest)};
  const auto count = parse_integer(rest, 0, kLongestList);
  if (!count) return fail("the number of moves: {}", count.error().message);
  list_ = Command{*verb};
  moves_due_ = int(*count);
  return moves_due_ == 0 ? std::optional(list_) : std::nullopt;
}

std::vector<Result<Command>> CommandReader::take(std::string_view line) {
  std::vector<Result<Command>> complete;
  const std::string_view word = split_first_word(line).first;
  if (word.empty()) return complete;
  if (moves_due_ > 0 && !look_up<Verb>(kVerbs, word)) {
    if (list_) list_ = with_move(std::move(*list_), word);
    if (--moves_due_ == 0) complete.push_back(std::move(list_));
    return complete;
  }
  if (moves_due_ > 0) complete.emplace_back(fail("the list lacks {} of its moves", std::exchange(moves_due_, 0)));
  if (auto command = begin(line)) complete.push_back(std::move(*command));
  return complete;
}

std::string to_line(const Reply& reply) {
  if (reply.kind == Reply::Kind::Other) return printable(reply.text);
  const std::string word =
      reply.kind == Reply::Kind::Choice ? spell(reply.move) : std::string(kReplyWords[int(reply.kind)]);
  return reply.text.empty() ? word : word + ' ' + printable(reply.text);
}

Reply parse_reply(std::string_view line) {
  const auto [word, rest] = split_first_word(line);
  if (const auto kind = look_up<Reply::Kind>(kReplyWords, word.substr(0, word.find(':'))))
    return {*kind, std::string(rest)};
  if (const auto move = parse_coordinates<Xiangqi>(word)) return {Reply::Kind::Choice, std::string(rest), *move};
  return {Reply::Kind::Other, std::string(trim(line))};
}

std::string spell(Move move) {
  const std::string name = move.name();
  return {to_upper(name[0]), name[1], '-', to_upper(name[2]), name[3]};
}

std::string spell(const Position<Xiangqi>& pos) {
  std::string board = to_fen(pos);
  board.erase(board.find(' '));
  std::ranges::transform(board, board.begin(), with_he_letter);
  return fmt::format("{} {} - - - 1", board, pos.side_to_move() == Color::Red ? 'w' : 'b');
}

}  // namespace chuhe::protocol::qianhong
