#pragma once

#include <string>
#include <string_view>

// Decoding and encoding UTF-8, one character at a time.
namespace chuhe {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

/// A decoded code point.
struct Character {
  char32_t code = 0;
  std::size_t length = 0;  ///< in bytes

  /// Whether the bytes were not UTF-8.
  constexpr bool stray() const { return code == kReplacementCharacter && length == 1; }
};

/// The character that UTF-8 text starts with. A stray byte is one replacement character; empty text has length 0.
[[gnu::always_inline]] constexpr Character first_character(std::string_view text) {
  if (text.empty()) return {};
  const auto byte = [&](std::size_t i) { return char32_t(static_cast<unsigned char>(text[i])); };
  const auto continues = [&](std::size_t i) { return i < text.size() && (byte(i) & 0xC0) == 0x80; };
  const char32_t lead = byte(0);
  if (lead < 0x80) return {lead, 1};
  if ((lead & 0xF0) == 0xE0 && continues(1) && continues(2)) {
    const char32_t code = (lead & 0x0F) << 12 | (byte(1) & 0x3F) << 6 | (byte(2) & 0x3F);
    if (code >= 0x800 && (code < 0xD800 || code > 0xDFFF)) return {code, 3};
  } else if (lead >= 0xC2 && lead < 0xE0 && continues(1)) {
    return {(lead & 0x1F) << 6 | (byte(1) & 0x3F), 2};
  } else if ((lead & 0xF8) == 0xF0 && continues(1) && continues(2) && continues(3)) {
    const char32_t code = (lead & 0x07) << 18 | (byte(1) & 0x3F) << 12 | (byte(2) & 0x3F) << 6 | (byte(3) & 0x3F);
    if (code >= 0x10000 && code <= 0x10FFFF) return {code, 4};
  }
  return {kReplacementCharacter, 1};
}

void append_utf8(std::string& text, char32_t code);

/// Whether the text has no stray byte.
bool is_well_formed_utf8(std::string_view text);

}  // namespace chuhe
