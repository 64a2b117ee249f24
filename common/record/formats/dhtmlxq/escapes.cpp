#include "common/record/formats/dhtmlxq/escapes.h"

#include <charconv>
#include <optional>

#include "common/core/strings.h"
#include "common/notation/characters.h"

namespace chuhe {
namespace {

constexpr std::size_t kCodeUnitLength = 6;
constexpr std::size_t kLongestEntity = 10;

constexpr std::pair<std::string_view, char> kSpellings[] = {{"||", '\n'},     {"<br>", '\n'}, {"<br/>", '\n'},
                                                            {"<br />", '\n'}, {"&lt;", '<'},  {"&gt;", '>'},
                                                            {"&nbsp;", ' '},  {"&amp;", '&'}, {"&quot;", '"'}};

constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

std::optional<char32_t> parse_code(std::string_view digits, int base) {
  std::uint32_t code = 0;
  const auto [end, status] = std::from_chars(digits.data(), digits.data() + digits.size(), code, base);
  return status == std::errc() && end == digits.data() + digits.size() ? std::optional<char32_t>(code) : std::nullopt;
}

std::optional<char32_t> leading_code_unit(std::string_view text) {
  if (text.size() < kCodeUnitLength || text[1] != 'u' || (text[0] != '\\' && text[0] != '%' && text[0] != '_'))
    return std::nullopt;
  return parse_code(text.substr(2, 4), 16);
}

/// The character that an escape at the front of `text` stands for, with the escape's length; else length 0.
Character leading_entity(std::string_view text) {
  if (const auto unit = leading_code_unit(text)) {
    const char32_t low = leading_code_unit(text.substr(kCodeUnitLength)).value_or(0);
    if (*unit >> 10 == 0xD800 >> 10 && low >> 10 == 0xDC00 >> 10)
      return {0x10000 + ((*unit & 0x3FF) << 10 | (low & 0x3FF)), 2 * kCodeUnitLength};
    return {is_surrogate(*unit) ? kReplacementCharacter : *unit, kCodeUnitLength};
  }
  for (const auto& [spelling, character] : kSpellings)
    if (text[0] == spelling[0] && equal_ignoring_case(text.substr(0, spelling.size()), spelling))
      return {char32_t(character), spelling.size()};
  if (!text.starts_with("&#")) return {};
  const std::size_t end = text.substr(0, kLongestEntity).find(';');
  if (end == std::string_view::npos) return {};
  const std::string_view digits = text.substr(2, end - 2);
  const auto code = digits.starts_with('x') ? parse_code(digits.substr(1), 16) : parse_code(digits, 10);
  return code && *code <= 0x10FFFF && !is_surrogate(*code) ? Character{*code, end + 1} : Character{};
}

}  // namespace

std::string unescape_dhtmlxq(std::string_view value) {
  std::string text;
  while (!value.empty()) {
    const Character escape = leading_entity(value);
    if (escape.length > 0)
      append_utf8(text, escape.code);
    else
      text += value[0];
    // A page's own line end after a <br> is not a second one.
    const bool breaks = escape.length > 0 && value[0] == '<';
    value.remove_prefix(std::max<std::size_t>(escape.length, 1));
    if (breaks && value.starts_with('\r')) value.remove_prefix(1);
    if (breaks && value.starts_with('\n')) value.remove_prefix(1);
  }
  return text;
}

std::string escape_dhtmlxq(std::string_view text) {
  std::string value;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const std::string_view next = text.substr(at + 1, 1);
    if (c == '\n')
      value += "||";
    else if (c == '<' || c == '>' || c == '&')
      value += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
    else if (c == '[' || (c == '|' && (next == "|" || next == "\n")) || leading_code_unit(text.substr(at)))
      value += fmt::format("\\u{:04X}", int(c));
    else
      value += c;
  }
  return value;
}

std::string without_markup(std::string_view value) {
  const std::string narrow = to_narrow(value);
  std::string plain;
  for (std::size_t at = 0; at < narrow.size(); ++at) {
    const char c = narrow[at];
    if (c == '<') {
      at = std::min(narrow.find('>', at), narrow.size());
    } else if (c == '&') {
      if (const std::size_t end = std::string_view(narrow).substr(at, kLongestEntity).find(';');
          end != std::string_view::npos)
        at += end;
    } else if (is_digit(c) || to_lower(c) != to_upper(c)) {
      plain += c;
    }
  }
  return plain;
}

}  // namespace chuhe
