#include "common/notation/characters.h"

namespace chuhe {

void append_utf8(std::string& text, char32_t code) {
  const int continuations = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr char32_t kLeads[] = {0x00, 0xC0, 0xE0, 0xF0};
  text += char(kLeads[continuations] | code >> (6 * continuations));
  for (int i = continuations - 1; i >= 0; --i) text += char(0x80 | (code >> (6 * i) & 0x3F));
}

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
