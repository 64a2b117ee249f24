#pragma once

#include <array>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#include "common/rules/xiangqi/bitboard.h"

namespace chuhe::engine {

using EightSets = std::array<xiangqi::Bitboard, 8>;

// `pack` halves the lanes of two vectors and joins them, such that no lane becomes zero. `nonzero_bytes` has a bit for
// each byte that is not zero.
namespace packing {
#if defined(__SSE2__)
#define CHUHE_PACKS_SETS
using Vector = __m128i;
inline Vector pack(Vector a, Vector b) { return _mm_packs_epi16(a, b); }
inline unsigned nonzero_bytes(Vector v) {
  return unsigned(_mm_movemask_epi8(_mm_cmpeq_epi8(v, _mm_setzero_si128()))) ^ 0xFFFF;
}
#elif defined(__aarch64__)
#define CHUHE_PACKS_SETS
using Vector = uint8x16_t;
inline Vector pack(Vector a, Vector b) { return vpmaxq_u8(a, b); }
inline unsigned nonzero_bytes(Vector v) {
  const Vector bits = vtstq_u8(v, v) & Vector{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  return vaddv_u8(vget_low_u8(bits)) | unsigned(vaddv_u8(vget_high_u8(bits))) << 8;
}
#elif defined(__wasm_simd128__)
#define CHUHE_PACKS_SETS
using Vector = v128_t;
inline Vector pack(Vector a, Vector b) { return wasm_i8x16_narrow_i16x8(a, b); }
inline unsigned nonzero_bytes(Vector v) { return wasm_i8x16_bitmask(wasm_i8x16_eq(v, wasm_i8x16_splat(0))) ^ 0xFFFF; }
#endif
}  // namespace packing

/// A bit for each set that has the point: those of `low` in the low byte, and those of `high` in the next.
inline unsigned sets_that_have(xiangqi::Square point, const EightSets& low, const EightSets& high) {
#ifdef CHUHE_PACKS_SETS
  using packing::pack;
  using packing::Vector;
  const auto wanted = std::bit_cast<Vector>(xiangqi::Bitboard::of(point));
  const auto narrowed = [&](const EightSets& sets) {
    const auto two = [&](int i) {
      return pack(std::bit_cast<Vector>(sets[i]) & wanted, std::bit_cast<Vector>(sets[i + 1]) & wanted);
    };
    return pack(pack(two(0), two(2)), pack(two(4), two(6)));
  };
  return packing::nonzero_bytes(pack(narrowed(low), narrowed(high)));
#else
  unsigned bits = 0;
  for (int i = 0; i < 8; ++i) bits |= (unsigned(low[i].has(point)) | unsigned(high[i].has(point)) << 8) << i;
  return bits;
#endif
}

}  // namespace chuhe::engine
