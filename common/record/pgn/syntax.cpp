#include "common/record/pgn/syntax.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/chinese.h"
#include "common/record/pgn/move_words.h"

namespace chuhe {
namespace {

constexpr int kMostTagLines = 4;

constexpr std::pair<char, std::string_view> kCommentEscapes[] = {{'{', "&#123;"}, {'}', "&#125;"}, {'&', "&#38;"}};

const std::pair<char, std::string_view>* leading_escape(std::string_view text) {
  for (const auto& escape : kCommentEscapes)
    if (text.starts_with(escape.second)) return &escape;
  return nullptr;
}

/// Takes `[` and the name after it.
std::string_view take_tag_name(std::string_view& text) {
  if (!take_character(text, '[')) return {};
  skip_blanks(text);
  const std::string_view name = take_while(text, [](char32_t c) {
    return (c | 0x20) - 'a' < 26 || c - '0' < 10 || c == '_' || c == '-' || c == '.' ||
           (c >= 0x80 && c != kReplacementCharacter);
  });
  skip_blanks(text);
  return name;
}

/// Takes a value and its `"]`, after the opening quote. False, with nothing taken, if there is no such end.
[[gnu::noinline]] bool take_quoted_value(std::string_view& text, std::string& value, bool escapes) {
  value.clear();
  int lines = 1;
  for (std::string_view rest = text; !rest.empty();) {
    const Character c = first_narrow(rest);
    if (c.code == '\r' || c.code == '\n') {
      take_while(rest, [](char32_t code) { return code <= ' '; });
      if (++lines > kMostTagLines || first_narrow(rest).code == '[') return false;
      value += ' ';
      continue;
    }
    if (std::string_view after = rest.substr(c.length); c.code == '"') {
      skip_blanks(after);
      // A value in straight quotes may hold curly ones anywhere but at the end of its line.
      if (take_character(after, ']') && (c.length == 1 || first_line(after).find('"') == std::string_view::npos)) {
        text = after;
        return true;
      }
    }
    if (escapes && (rest.starts_with("\\\"") || rest.starts_with("\\\\"))) {
      // In a path such as "C:\games\"] the backslash escapes nothing.
      if (rest.starts_with("\\\"]") && first_line(rest).find('"', 2) == std::string_view::npos) return false;
      rest.remove_prefix(1);
    }
    if (c.length == 1)
      value += rest[0];
    else
      value += rest.substr(0, c.length);
    rest.remove_prefix(c.length);
  }
  return false;
}

/// Takes what some writers put between a tag's name and its value.
void skip_separator(std::string_view& text) {
  if (take_character(text, ':') || take_character(text, '=')) skip_blanks(text);
}

}  // namespace

bool starts_with_tag(std::string_view text) {
  skip_blanks(text);
  const std::string_view name = take_tag_name(text);
  if (name.empty()) return false;
  skip_separator(text);
  if (take_character(text, '"')) return true;
  constexpr std::size_t kLongestBareValue = 256;
  const std::string_view line = first_line(text.substr(0, kLongestBareValue));
  if (line.starts_with('\'')) return line.find("']", 1) != std::string_view::npos;
  // Without quotes, only the names that start no remark such as [Red resigns], nor a forum's markup.
  constexpr std::string_view kPlainNames[] = {"Event", "Site", "Date", "FEN"};
  const std::size_t bracket = line.find(']');
  return bracket != std::string_view::npos && bracket > 0 &&
         std::ranges::any_of(kPlainNames, [&](std::string_view plain) { return equal_ignoring_case(name, plain); });
}

bool is_cut_tag(std::string_view text) {
  return text.size() < 32 && text.starts_with('[') && std::ranges::all_of(trim(text.substr(1)), is_letter_code);
}

bool opens_next_game(std::string_view tag_name, std::span<const Tag> earlier) {
  const auto is_same = [&](const Tag& tag) {
    return tag.name.size() == tag_name.size() && equal_ignoring_case(tag.name, tag_name);
  };
  if (equal_ignoring_case(tag_name, "Event")) return std::ranges::any_of(earlier, is_same);
  return !earlier.empty() && is_same(earlier.front());
}

[[gnu::flatten]] std::optional<ParsedTag> parse_tag(std::string_view text) {
  std::string_view rest = text;
  const std::string_view name = take_tag_name(rest);
  if (name.empty()) return std::nullopt;
  ParsedTag parsed{.tag = {.name = to_narrow(name)}};
  std::string& value = parsed.tag.value;
  skip_separator(rest);
  const bool quoted = take_character(rest, '"');
  // Nearly every value has no quote, backslash or line end in it.
  const std::size_t end =
      std::ranges::find_if(rest, [](char c) { return c == '"' || c == '\\' || c == '\n' || c == '\r'; }) - rest.begin();
  if (quoted && rest.substr(end).starts_with("\"]")) {
    value = rest.substr(0, end);
    parsed.closed = true;
    parsed.length = text.size() - rest.size() + end + 2;
    return parsed;
  }
  parsed.closed = quoted && (take_quoted_value(rest, value, true) || take_quoted_value(rest, value, false));
  if (!parsed.closed) {
    std::string_view line = first_line(rest);
    const std::size_t bracket = line.find(']');
    parsed.closed = !quoted && bracket != std::string_view::npos;
    rest.remove_prefix(bracket == std::string_view::npos ? line.size() : bracket + 1);
    line = trim(line.substr(0, bracket));
    if (line.size() >= 2 && line.starts_with('\'') && line.ends_with('\'')) line = line.substr(1, line.size() - 2);
    value = line.substr(0, line.size() - (line.ends_with('"') ? 1 : 0));
  }
  parsed.length = text.size() - rest.size();
  return parsed;
}

bool starts_variation(std::string_view text) {
  take_while(text, [](char32_t c) { return c <= ' '; });
  const char32_t c = first_narrow(text).code;
  if (text.empty() || c == '{' || c == '(' || c == ')' || c == ';' || c == '$' || c == '.') return true;
  // A remark may start with a number, as in (3 minutes), or run on from a move, as in (炮八平五亦可).
  if (const MoveNumber number = leading_move_number(text); number.length > 0)
    return number.dotted || starts_with_move(after_move_number(text));
  if (!take_chinese(text)) return starts_with_move(text);
  const std::string_view glued = text.substr(0, word_length(text));
  return first_narrow(glued).code < 0x80 || take_chinese(text) || parse_glyph(glued) || parse_outcome(glued);
}

std::string escape_comment(std::string_view comment) {
  std::string escaped;
  for (std::size_t at = 0; at < comment.size(); ++at) {
    const auto* escape = std::ranges::find(kCommentEscapes, comment[at], &std::pair<char, std::string_view>::first);
    if (escape != std::end(kCommentEscapes) && (comment[at] != '&' || leading_escape(comment.substr(at))))
      escaped += escape->second;
    else
      escaped += comment[at];
  }
  return escaped;
}

std::string unescape_comment(std::string_view comment) {
  std::string text;
  while (!comment.empty()) {
    const auto* escape = comment[0] == '&' ? leading_escape(comment) : nullptr;
    text += escape ? escape->first : comment[0];
    comment.remove_prefix(escape ? escape->second.size() : 1);
  }
  return text;
}

}  // namespace chuhe
