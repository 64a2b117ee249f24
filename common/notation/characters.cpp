#include "common/notation/characters.h"

#include <algorithm>

namespace chuhe {

std::string to_narrow(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return std::uint8_t(c) < 0x80; })) return std::string(text);
  std::string narrow;
  narrow.reserve(text.size());
  while (!text.empty()) {
    const Character character = first_character(text);
    if (const char32_t code = to_narrow(character.code); code < 0x80)
      narrow += char(code);
    else
      narrow += text.substr(0, character.length);
    text.remove_prefix(character.length);
  }
  return narrow;
}

}  // namespace chuhe
