#include "common/core/checksum.h"

#include <array>

namespace chuhe {
namespace {

constexpr auto kRemainders = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte;
    for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1) ^ (remainder & 1 ? 0xEDB88320 : 0);
    table[byte] = remainder;
  }
  return table;
}();

}  // namespace

std::uint32_t crc32(std::string_view bytes) {
  std::uint32_t crc = 0xFFFFFFFF;
  for (char byte : bytes) crc = kRemainders[(crc ^ std::uint8_t(byte)) & 0xFF] ^ (crc >> 8);
  return ~crc;
}

}  // namespace chuhe
