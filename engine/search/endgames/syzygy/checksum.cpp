// The format's checksum is CityHash 1.0.3: its 128-bit hash of its 256-bit CRC hash of the bytes.

#include "engine/search/endgames/syzygy/checksum.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>

namespace chuhe::engine::syzygy {
namespace {

using Word = std::uint64_t;

constexpr Word kFirstPrime = 0xC3A5C85C97CB3127;
constexpr Word kSecondPrime = 0xB492B66FBE98F273;
constexpr Word kDigestPrime = 0xC949D7C7509E6557;
constexpr std::size_t kStride = 40;
constexpr std::size_t kRound = 6 * kStride;

constexpr auto kCastagnoli = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t rest = byte;
    for (int bit = 0; bit < 8; ++bit) rest = rest >> 1 ^ (rest & 1 ? 0x82F63B78 : 0);
    table[byte] = rest;
  }
  return table;
}();

Word crc_step(Word crc, Word data) {
  for (int byte = 0; byte < 8; ++byte, data >>= 8) crc = kCastagnoli[(crc ^ data) & 255] ^ crc >> 8;
  return crc;
}

Word word_at(std::string_view bytes, std::size_t offset) {
  static_assert(std::endian::native == std::endian::little);
  Word word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

Word folded(Word word) { return word ^ word >> 47; }

Word paired(Word low, Word high) {
  constexpr Word kFactor = 0x9DDFEA08EB382D69;
  return folded((high ^ folded((low ^ high) * kFactor)) * kFactor) * kFactor;
}

/// The 256-bit hash. There must be at least kRound bytes.
std::array<Word, 4> wide_hash(std::string_view bytes, Word seed) {
  const Word size = bytes.size();
  const Word first = paired(word_at(bytes, 96) + kFirstPrime, size);
  const Word second = word_at(bytes, 120) * kFirstPrime + size;
  Word lanes[6] = {word_at(bytes, 56) + kFirstPrime,
                   word_at(bytes, 96) + kFirstPrime,
                   first,
                   second,
                   word_at(bytes, 184) + seed,
                   first + second};
  Word crcs[5] = {seed};
  for (std::size_t offset = 0; offset < size; offset += kStride) {
    constexpr int kTurns[] = {41, 27, 41, 33, 25};
    const bool light = offset < size / kRound * kRound && offset / kStride % 2 == 0;
    const std::size_t start = std::min<std::size_t>(offset, size - kStride);
    const Word carried = lanes[0];
    for (int lane = 0; lane < 5; ++lane) {
      lanes[lane] = std::rotr(lanes[lane + 1], kTurns[lane] ^ int(light)) * (light ? 1 : kFirstPrime) +
                    word_at(bytes, start + 8 * lane);
      crcs[lane] = crc_step(crcs[lane], lanes[lane]);
    }
    lanes[5] = carried;
  }

  const Word upper = crcs[4] + (crcs[3] << 32);
  const Word lower = crcs[2] + (crcs[1] << 32);
  const Word a = paired(lanes[0], upper);
  const Word b = lanes[1] + lower;
  const Word c = paired(lanes[2], crcs[0]) + crcs[3];
  const Word left = paired(a, paired(lanes[3], lanes[4] + first)) + upper + lanes[4];
  const Word right = paired(upper + lanes[4], crcs[3] + paired(lower, lanes[5])) + c;
  std::array<Word, 4> hash{left + paired(b, c) + a + right + lower};
  Word chain = folded((a + right) * kFirstPrime) * kFirstPrime + b;
  hash[1] = second + chain + hash[0];
  chain = folded(chain * kFirstPrime) * kFirstPrime + c;
  hash[2] = chain + hash[1];
  hash[3] = folded((chain + left) * kFirstPrime) * kFirstPrime + hash[2];
  return hash;
}

}  // namespace

bool has_right_checksum(std::string_view file) {
  if (file.size() < kChecksumBytes) return false;
  const std::string_view body = file.substr(0, file.size() - kChecksumBytes);
  const auto hash = body.size() >= kRound
                        ? wide_hash(body, 0)
                        : wide_hash(std::string(body).append(kRound - body.size(), '\0'), ~std::uint32_t(body.size()));
  const Word seed = folded((hash[0] ^ kDigestPrime) * kSecondPrime) * kSecondPrime;
  const Word low = paired(seed, hash[1] * kSecondPrime + (paired(hash[2], std::rotr(hash[3] + 16, 16)) ^ hash[3]));
  const Word high = paired(folded(seed + hash[2]), hash[1]);
  return word_at(file, body.size()) == (low ^ high) && word_at(file, body.size() + 8) == paired(high, low);
}

}  // namespace chuhe::engine::syzygy
