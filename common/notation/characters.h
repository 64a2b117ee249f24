#pragma once

#include <string>
#include <string_view>

#include "common/core/utf8.h"

// Full-width and typographic characters, read as their ASCII forms.
namespace chuhe {

/// The ASCII form of a character from a Chinese input method or a word processor. Others stay as they are.
constexpr char32_t to_narrow(char32_t code) {
  if (code < 0xA0) return code;
  if (code >= 0xFF01 && code <= 0xFF5E) return code - 0xFEE0;
  if ((code >= 0x2000 && code <= 0x200B) || code == 0xA0 || code == 0x202F || code == 0x3000 || code == 0xFEFF)
    return ' ';
  if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212) return '-';
  if (code == U'“' || code == U'”') return '"';
  if (code == U'。' || code == U'、' || code == U'…') return '.';
  return code == U'×' ? 'x' : code;
}

std::string to_narrow(std::string_view text);

}  // namespace chuhe
