#include "common/core/utf8.h"

namespace chuhe {

void append_utf8(std::string& text, char32_t code) {
  const int continuations = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr char32_t kLeads[] = {0x00, 0xC0, 0xE0, 0xF0};
  text += char(kLeads[continuations] | code >> (6 * continuations));
  for (int i = continuations - 1; i >= 0; --i) text += char(0x80 | (code >> (6 * i) & 0x3F));
}

bool is_well_formed_utf8(std::string_view text) {
  for (Character c; (c = first_character(text)).length > 0; text.remove_prefix(c.length))
    if (c.stray()) return false;
  return true;
}

}  // namespace chuhe
