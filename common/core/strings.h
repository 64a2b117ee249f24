#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/result.h"

namespace chuhe {

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; }
constexpr char to_upper(char c) { return c >= 'a' && c <= 'z' ? char(c - 'a' + 'A') : c; }

/// Only ASCII letters change case.
std::string to_lower(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

std::string_view trim(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);
/// Takes off one pair of double quotes, such as people and spreadsheets put round a path or a field.
constexpr std::string_view without_quotes(std::string_view text) {
  return text.size() > 1 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2) : text;
}

/// The runs of characters between white space. They point into `text`.
std::vector<std::string_view> split_words(std::string_view text);
/// The fields between separators, empty ones included. They point into `text`.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The lines of a whole text, which end with LF or, if it has none, with CR. The CR of a CR LF stays.
std::vector<std::string_view> text_lines(std::string_view text);
std::string join(std::span<const std::string_view> parts, std::string_view separator);

/// `text` as valid UTF-8 on one line: control characters and stray bytes become `\xNN`.
std::string printable(std::string_view text);
/// A user's text for a message: printable, in quotes, and cut short if long.
std::string in_quotes(std::string_view text);

/// These fail unless all of `text` is one number from `low` to `high`.
Result<std::int64_t> parse_integer(std::string_view text, std::int64_t low, std::int64_t high);
Result<double> parse_decimal(std::string_view text, double low, double high);

/// The index of `text` in `names`, ignoring case, as a `T`. `what` names the choice in the error, as in "a theme".
template <class T>
Result<T> parse_choice(std::string_view text, std::span<const std::string_view> names, std::string_view what) {
  for (std::size_t i = 0; i < names.size(); ++i)
    if (equal_ignoring_case(text, names[i])) return T(i);
  return fail("{} is not {}; choose one of {}", in_quotes(text), what, join(names, ", "));
}

}  // namespace chuhe
