#include "common/record/pgn_syntax.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/chinese.h"
#include "common/notation/move_text.h"

namespace chuhe {
namespace {

constexpr int kMostTagLines = 4;

constexpr std::pair<std::string_view, std::uint8_t> kEvaluationSigns[] = {
    {"□", 7},  {"=", 10},   {"∞", 13}, {"+=", 14},  {"+/=", 14}, {"⩲", 14},  {"=+", 15}, {"=/+", 15},
    {"⩱", 15}, {"+/-", 16}, {"±", 16}, {"-/+", 17}, {"∓", 17},   {"+-", 18}, {"-+", 19}, {"N", 146}};

constexpr std::pair<char, std::string_view> kCommentEscapes[] = {{'{', "&#123;"}, {'}', "&#125;"}, {'&', "&#38;"}};

/// What the sites' plain-text exports have in place of tags.
constexpr struct {
  std::string_view tag;
  std::string_view simplified;
  std::string_view traditional;
} kLabels[] = {{"Title", "标题", "標題"},
               {"Event", "赛事", "賽事"},
               {"Round", "轮次", "輪次"},
               {"Date", "日期", "日期"},
               {"Site", "地点", "地點"},
               {"Red", "红方", "紅方"},
               {"Black", "黑方", "黑方"},
               {"White", "白方", "白方"},
               {"Result", "结果", "結果"},
               {"Opening", "布局", "佈局"},
               {"Annotator", "评注", "評註"},
               {"Author", "作者", "作者"},
               {"FEN", "", ""}};

const std::pair<char, std::string_view>* leading_escape(std::string_view text) {
  for (const auto& escape : kCommentEscapes)
    if (text.starts_with(escape.second)) return &escape;
  return nullptr;
}

/// Takes characters off the front while their narrow forms pass a test.
template <class Test>
std::string_view take_while(std::string_view& text, Test test) {
  const std::string_view whole = text;
  for (Character c = first_narrow(text); c.length > 0 && test(c.code); c = first_narrow(text))
    text.remove_prefix(c.length);
  return whole.substr(0, whole.size() - text.size());
}

bool take(std::string_view& text, char wanted) {
  const Character c = first_narrow(text);
  if (c.code == char32_t(wanted)) text.remove_prefix(c.length);
  return c.code == char32_t(wanted);
}

void skip_blanks(std::string_view& text) {
  take_while(text, [](char32_t c) { return c == ' ' || c == '\t'; });
}

/// Takes `[` and the name after it.
std::string_view take_tag_name(std::string_view& text) {
  if (!take(text, '[')) return {};
  skip_blanks(text);
  const std::string_view name = take_while(text, [](char32_t c) {
    return (c | 0x20) - 'a' < 26 || c - '0' < 10 || c == '_' || c == '-' || c == '.' ||
           (c >= 0x80 && c != kReplacementCharacter);
  });
  skip_blanks(text);
  return name;
}

/// Takes a value and its `"]`, after the opening quote. False, with nothing taken, if there is no such end.
bool take_quoted_value(std::string_view& text, std::string& value, bool escapes) {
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
      if (take(after, ']') && (c.length == 1 || first_line(after).find('"') == std::string_view::npos)) {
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
  if (take(text, ':') || take(text, '=')) skip_blanks(text);
}

std::string_view after_move_number(std::string_view text) {
  text.remove_prefix(move_number_length(text));
  take_while(text, [](char32_t c) { return c <= ' ' || c == '.'; });
  return text;
}

bool is_all_moves(std::string_view line) {
  bool any = false;
  for (line = after_move_number(line); !line.empty(); line = after_move_number(line)) {
    if (const char32_t c = first_narrow(line).code; c == '{' || c == '(' || c == ';' || c == '*') break;
    if (!take_chinese(line)) {
      const std::size_t length = word_length(line);
      if (any && parse_outcome(line.substr(0, length))) break;
      if (!starts_with_move(line)) return false;
      line.remove_prefix(length);
    }
    any = true;
    take_while(line, [](char32_t c) { return c <= ' ' || c == '!' || c == '?' || c == ','; });
  }
  return any;
}

}  // namespace

std::string_view first_line(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; })};
}

bool starts_with_tag(std::string_view text) {
  skip_blanks(text);
  const std::string_view name = take_tag_name(text);
  if (name.empty()) return false;
  skip_separator(text);
  if (take(text, '"')) return true;
  constexpr std::size_t kLongestBareValue = 256;
  const std::string_view line = first_line(text.substr(0, kLongestBareValue));
  if (line.starts_with('\'')) return line.find("']", 1) != std::string_view::npos;
  // Without quotes, only the names that start no remark such as [Red resigns], nor a forum's markup.
  constexpr std::string_view kPlainNames[] = {"Event", "Site", "Date", "FEN"};
  const std::size_t bracket = line.find(']');
  return bracket != std::string_view::npos && bracket > 0 &&
         std::ranges::any_of(kPlainNames, [&](std::string_view plain) { return equal_ignoring_case(name, plain); });
}

std::optional<Tag> parse_labelled_line(std::string_view line) {
  const std::string_view label = trim(take_while(line, [](char32_t c) { return c != ':'; }));
  const auto* known = std::ranges::find_if(kLabels, [&](const auto& entry) {
    return equal_ignoring_case(label, entry.tag) || label == entry.simplified || label == entry.traditional;
  });
  if (label.empty() || known == std::end(kLabels) || !take(line, ':')) return std::nullopt;
  skip_blanks(line);
  return Tag{std::string(known->tag), std::string(trim(line))};
}

bool opens_next_game(std::string_view tag_name, std::span<const Tag> earlier) {
  const auto is_same = [&](const Tag& tag) {
    return tag.name.size() == tag_name.size() && equal_ignoring_case(tag.name, tag_name);
  };
  if (equal_ignoring_case(tag_name, "Event")) return std::ranges::any_of(earlier, is_same);
  return !earlier.empty() && is_same(earlier.front());
}

std::optional<ParsedTag> parse_tag(std::string_view text) {
  std::string_view rest = text;
  const std::string_view name = take_tag_name(rest);
  if (name.empty()) return std::nullopt;
  ParsedTag parsed{.tag = {.name = to_narrow(name)}};
  std::string& value = parsed.tag.value;
  skip_separator(rest);
  const bool quoted = take(rest, '"');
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

std::size_t move_number_length(std::string_view text) {
  std::string_view rest = text;
  if (take_while(rest, [](char32_t c) { return c - '0' < 10; }).empty()) return 0;
  if (take_while(rest, [](char32_t c) { return c == '.'; }).empty()) {
    // Without a dot the digits may begin a result (1-0) or a move (25=4, 3P+1, ２卒平４).
    std::string_view after = rest;
    if (first_narrow(rest).code > ' ' && (take_chinese(text) || !take_chinese(after))) return 0;
  } else if (text.starts_with("0.5-0.5")) {
    return 0;
  }
  return rest.data() - text.data();
}

std::size_t word_length(std::string_view text) {
  return take_while(text,
                    [](char32_t c) {
                      return c > ' ' &&
                             (c >= 0x80 || std::string_view("{}()[];,$!?*").find(char(c)) == std::string_view::npos);
                    })
      .size();
}

bool starts_with_move(std::string_view text) {
  if (take_chinese(text)) return true;
  std::string word = to_narrow(text.substr(0, word_length(text)));
  reduce_to_move(word);
  return notation_of(word).has_value();
}

std::optional<std::uint8_t> reduce_to_move(std::string& word) {
  constexpr std::size_t kLongestWord = 24;
  if (word.empty() || word.size() > kLongestWord) return std::nullopt;
  if (const Character c = first_character(word); c.code >= U'♔' && c.code <= U'♟')
    word.replace(0, c.length, 1, "KQRBNP"[(c.code - U'♔') % 6]);
  if (is_digit(word.back())) return std::nullopt;
  for (std::size_t length = 2; length < word.size(); ++length) {
    const std::string_view sign = std::string_view(word).substr(length);
    const auto glyph = sign == "N" ? std::nullopt : parse_glyph(sign);  // e8N is a promotion
    if (!glyph && sign != "e.p" && sign != "e.p." && sign != "ep") continue;
    if (!notation_of(word.substr(0, length))) continue;
    word.resize(length);
    return glyph;
  }
  return std::nullopt;
}

std::optional<std::uint8_t> parse_glyph(std::string_view word) {
  if (word.starts_with('$')) {
    const auto number = parse_integer(word.substr(1), 0, 255);
    return number ? std::optional<std::uint8_t>(*number) : std::nullopt;
  }
  if (const auto* sign = std::ranges::find(kMoveSigns, word); sign != std::end(kMoveSigns))
    return sign - kMoveSigns + 1;
  for (const auto& [sign, glyph] : kEvaluationSigns)
    if (word == sign) return glyph;
  return std::nullopt;
}

std::optional<std::size_t> find_movetext(std::string_view line, bool numbered) {
  if (!numbered && is_all_moves(line)) return 0;
  for (std::string_view rest = line; !rest.empty();) {
    const std::size_t length = move_number_length(rest);
    const bool first = length > 0 && to_narrow(rest.substr(0, length)).starts_with("1.");
    const bool leads = rest.size() == line.size();
    if (length > 0 && (first || (leads && !numbered)) && starts_with_move(after_move_number(rest)))
      return line.size() - rest.size();
    if (numbered) break;
    rest.remove_prefix(std::max(length, first_character(rest).length));
  }
  return std::nullopt;
}

bool starts_variation(std::string_view text) {
  take_while(text, [](char32_t c) { return c <= ' '; });
  const char32_t c = first_narrow(text).code;
  if (text.empty() || c == '{' || c == '(' || c == ')' || c == ';' || c == '$' || c == '.') return true;
  // A remark may start with a number, as in (3 minutes), or run on from a move, as in (炮八平五亦可).
  if (const std::size_t length = move_number_length(text))
    return !is_digit(to_narrow(text.substr(0, length)).back()) || starts_with_move(after_move_number(text));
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
