#pragma once

#include <algorithm>
#include <string_view>

#include "common/notation/characters.h"

// Taking characters off the front of UTF-8 text. A full-width character counts as its ASCII form.
namespace chuhe {

/// The first character, narrowed. Readers spend much of their time here, in units too large for the usual inlining.
[[gnu::always_inline]] constexpr Character first_narrow(std::string_view text) {
  if (!text.empty() && std::uint8_t(text[0]) < 0x80) return {char32_t(text[0]), 1};
  const Character character = first_character(text);
  return {to_narrow(character.code), character.length};
}

constexpr bool is_digit_code(char32_t code) { return code - '0' < 10; }
constexpr bool is_letter_code(char32_t code) { return (code | 0x20) - 'a' < 26; }

/// Takes characters while they pass a test, and returns them.
template <class Test>
constexpr std::string_view take_while(std::string_view& text, Test test) {
  const std::string_view whole = text;
  for (Character c = first_narrow(text); c.length > 0 && test(c.code); c = first_narrow(text))
    text.remove_prefix(c.length);
  return whole.substr(0, whole.size() - text.size());
}

/// Takes the first character if it is `wanted`.
constexpr bool take_character(std::string_view& text, char wanted) {
  const Character c = first_narrow(text);
  if (c.code == char32_t(wanted)) text.remove_prefix(c.length);
  return c.code == char32_t(wanted);
}

constexpr void skip_blanks(std::string_view& text) {
  take_while(text, [](char32_t c) { return c == ' ' || c == '\t'; });
}

/// The text up to its first line end.
constexpr std::string_view first_line(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; })};
}

}  // namespace chuhe
