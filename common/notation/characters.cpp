#include "common/notation/characters.h"

namespace chuhe {

std::string to_narrow(std::string_view text) {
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
