#include "common/text/double_byte.h"

#include <array>
#include <atomic>
#include <bit>
#include <cstring>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/text/converter.h"

namespace chuhe {
namespace {

/// One character as UTF-8, or empty if it is invalid. Big5 is code page 950, and Big5-HKSCS where that has nothing.
std::string decode_character(std::string_view bytes, Encoding encoding) {
  // Windows's GBK has the euro sign as one byte, which GB18030 lacks.
  if (encoding == Encoding::Gb18030 && bytes == "\x80") return "€";
  std::string text = Converter::get(encoding, Encoding::Utf8).convert_character(bytes);
  if (encoding != Encoding::Big5 || (!text.empty() && !is_big5_private(first_character(text).code))) return text;
  std::string hong_kong = Converter::get(Encoding::Big5Hkscs, Encoding::Utf8).convert_character(bytes);
  return hong_kong.empty() ? text : hong_kong;
}

/// The UTF-8 of a two-byte character in three bytes, then its length. All zero if it is invalid or needs more bytes.
using TableEntry = std::array<char, 4>;

/// The table is filled as characters are met, on any thread.
TableEntry look_up(Encoding encoding, std::string_view pair) {
  static std::atomic<std::uint32_t> table[2][0x8000];
  auto& slot = table[encoding == Encoding::Big5][(std::uint8_t(pair[0]) & 0x7F) << 8 | std::uint8_t(pair[1])];
  if (const std::uint32_t bits = slot.load(std::memory_order_relaxed)) [[likely]]
    return std::bit_cast<TableEntry>(bits);
  const std::string text = decode_character(pair, encoding);
  TableEntry entry{};
  if (text.size() <= 3) entry[3] = char(text.copy(entry.data(), 3));
  slot.store(std::bit_cast<std::uint32_t>(entry), std::memory_order_relaxed);
  return entry;
}

/// Decodes at most one block, and stops at a character that is neither ASCII nor in the table.
void append_from_table(std::string& text, std::string_view& bytes, Encoding encoding) {
  char block[4096];
  std::size_t in = 0;
  std::size_t out = 0;
  while (in < bytes.size() && out + sizeof(TableEntry) <= sizeof block) {
    if (std::uint8_t(bytes[in]) < 0x80) {
      block[out++] = bytes[in++];
      continue;
    }
    if (in + 1 == bytes.size()) break;
    const TableEntry entry = look_up(encoding, {&bytes[in], 2});
    if (entry[3] == 0) break;
    std::memcpy(block + out, entry.data(), entry.size());
    out += entry[3];
    in += 2;
  }
  text.append(block, out);
  bytes.remove_prefix(in);
}

}  // namespace

void append_double_byte(std::string& text, std::string_view& bytes, Encoding encoding) {
  for (;;) {
    append_from_table(text, bytes, encoding);
    if (bytes.empty()) return;
    const bool four_bytes = encoding == Encoding::Gb18030 && bytes.size() > 1 && is_digit(bytes[1]);
    const std::string_view character = bytes.substr(0, std::uint8_t(bytes[0]) <= 0x80 ? 1 : four_bytes ? 4 : 2);
    const std::string decoded = decode_character(character, encoding);
    if (decoded.empty()) return;
    text += decoded;
    bytes.remove_prefix(character.size());
  }
}

}  // namespace chuhe
