#pragma once

#include <cstdint>

#include <immintrin.h>

namespace chuhe::engine {

/// The sum of eight 32-bit lanes. Static, so that each instruction set keeps its own copy.
static inline std::int32_t sum_lanes(__m256i lanes) {
  __m128i sums = _mm_add_epi32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
  sums = _mm_add_epi32(sums, _mm_shuffle_epi32(sums, 0b01'00'11'10));
  return _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_shuffle_epi32(sums, 0b10'11'00'01)));
}

}  // namespace chuhe::engine
