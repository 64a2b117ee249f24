#include "common/core/strings.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <type_traits>

#include "common/core/utf8.h"

namespace chuhe {
namespace {

/// The length of the printable UTF-8 character that `text` starts with, or 0.
std::size_t printable_length(std::string_view text) {
  const Character character = first_character(text);
  const bool control = character.code < ' ' || (character.code >= 0x7F && character.code < 0xA0);
  const bool line_break = character.code == 0x2028 || character.code == 0x2029;
  return character.stray() || control || line_break ? 0 : character.length;
}

std::from_chars_result read_number(std::string_view text, std::int64_t& value) {
  return std::from_chars(text.data(), text.data() + text.size(), value);
}

/// libc++ has no `from_chars` for a double. `strtod` gets only a number's characters, or it would take hexadecimal too.
std::from_chars_result read_number(std::string_view text, double& value) {
  const char* const start = text.data();
  if (text.starts_with('+')) return {start, std::errc::invalid_argument};  // a second plus sign
  const std::string number(text.substr(0, text.find_first_not_of("0123456789.eE+-")));
  char* end = nullptr;
  value = std::strtod(number.c_str(), &end);
  return {start + (end - number.c_str()), end == number.c_str() ? std::errc::invalid_argument : std::errc()};
}

template <class T>
Result<T> parse_number(std::string_view text, T low, T high) {
  const std::string_view digits = text.starts_with('+') ? text.substr(1) : text;
  T value{};
  const auto [end, status] = read_number(digits, value);
  if (status == std::errc::invalid_argument || end != digits.data() + digits.size())
    return std::is_integral_v<T> ? fail("{} is not a whole number", in_quotes(text))
                                 : fail("{} is not a number", in_quotes(text));
  if (status != std::errc() || !(value >= low && value <= high))
    return fail("{} is not between {} and {}", in_quotes(text), low, high);
  return value;
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return to_lower(x) == to_lower(y); });
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0; start < text.size();) {
    std::size_t end = start;
    while (end < text.size() && !is_space(text[end])) ++end;
    if (end > start) words.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    fields.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  fields.push_back(text);
  return fields;
}

std::vector<std::string_view> text_lines(std::string_view text) {
  return split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n');
}

std::string join(std::span<const std::string_view> parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) text.append(i > 0 ? separator : "").append(parts[i]);
  return text;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    shown += length > 0 ? std::string(text.substr(0, length)) : fmt::format("\\x{:02X}", std::uint8_t(text[0]));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 100;
  std::size_t end = 0;
  while (end < text.size() && end < kLongest) end += std::max<std::size_t>(printable_length(text.substr(end)), 1);
  return fmt::format("'{}{}'", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

Result<std::int64_t> parse_integer(std::string_view text, std::int64_t low, std::int64_t high) {
  return parse_number(text, low, high);
}

Result<double> parse_decimal(std::string_view text, double low, double high) { return parse_number(text, low, high); }

}  // namespace chuhe
