#pragma once

#include <array>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#include "common/rules/xiangqi/bitboard.h"

namespace chuhe::engine {

using EightSets = std::array<xiangqi::Bitboard, 8>;

/// A bit for each set that has the point: those of `low` in the low byte, and those of `high` in the next.
inline unsigned sets_that_have(xiangqi::Square point, const EightSets& low, const EightSets& high) {
#ifdef __SSE2__
  // Packing with saturation keeps a lane from becoming zero, so it narrows each set to one byte.
  const auto wanted = std::bit_cast<__m128i>(xiangqi::Bitboard::of(point));
  const auto narrowed = [&](const EightSets& sets) {
    const auto two = [&](int i) {
      return _mm_packs_epi32(std::bit_cast<__m128i>(sets[i]) & wanted, std::bit_cast<__m128i>(sets[i + 1]) & wanted);
    };
    return _mm_packs_epi32(_mm_packs_epi32(two(0), two(2)), _mm_packs_epi32(two(4), two(6)));
  };
  const __m128i lacks = _mm_cmpeq_epi8(_mm_packs_epi16(narrowed(low), narrowed(high)), _mm_setzero_si128());
  return unsigned(_mm_movemask_epi8(lacks)) ^ 0xFFFF;
#else
  unsigned bits = 0;
  for (int i = 0; i < 8; ++i) bits |= (unsigned(low[i].has(point)) | unsigned(high[i].has(point)) << 8) << i;
  return bits;
#endif
}

}  // namespace chuhe::engine
