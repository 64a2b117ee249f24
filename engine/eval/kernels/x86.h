#pragma once

#include <cstdint>

#include <immintrin.h>

#include "engine/eval/kernels/kernels.h"

namespace chuhe::engine {
namespace {  // NOLINT(google-build-namespaces, cert-dcl59-cpp): each instruction set must keep its own copy

/// The vector operations of AVX2.
struct Avx2 {
  using Int16s = __m256i;
  using Int32s = __m256i;
  static constexpr int kLanes = 16;

  static Int16s load(const std::int16_t* from) { return _mm256_load_si256(reinterpret_cast<const Int16s*>(from)); }
  static void store(std::int16_t* to, Int16s value) { _mm256_store_si256(reinterpret_cast<Int16s*>(to), value); }
  static Int16s add(Int16s a, Int16s b) { return _mm256_add_epi16(a, b); }
  static Int16s sub(Int16s a, Int16s b) { return _mm256_sub_epi16(a, b); }
  static Int16s multiply(Int16s a, Int16s b) { return _mm256_mullo_epi16(a, b); }
  static Int16s clip(Int16s a) { return _mm256_min_epi16(_mm256_max_epi16(a, zero()), _mm256_set1_epi16(kQA)); }
  static Int16s square(Int16s a) { return _mm256_mulhrs_epi16(_mm256_slli_epi16(a, 7), a); }
  static Int32s zero() { return _mm256_setzero_si256(); }
  static Int32s add_products(Int32s sums, Int16s a, Int16s b) {
    return _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
  }
  static std::int32_t total(Int32s a, Int32s b) {
    const Int32s both = _mm256_add_epi32(a, b);
    __m128i sums = _mm_add_epi32(_mm256_castsi256_si128(both), _mm256_extracti128_si256(both, 1));
    sums = _mm_add_epi32(sums, _mm_shuffle_epi32(sums, 0b01'00'11'10));
    return _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_shuffle_epi32(sums, 0b10'11'00'01)));
  }
};

}  // namespace
}  // namespace chuhe::engine
