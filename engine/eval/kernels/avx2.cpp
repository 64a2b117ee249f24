#include "engine/eval/kernels/generic.h"
#include "engine/eval/kernels/x86.h"

namespace chuhe::engine {
namespace {

struct Avx2 {
  using Words = __m256i;
  using Sums = __m256i;
  static constexpr int kLanes = 16;

  static Words load(const std::int16_t* from) { return _mm256_load_si256(reinterpret_cast<const Words*>(from)); }
  static void store(std::int16_t* to, Words value) { _mm256_store_si256(reinterpret_cast<Words*>(to), value); }
  static Words add(Words a, Words b) { return _mm256_add_epi16(a, b); }
  static Words sub(Words a, Words b) { return _mm256_sub_epi16(a, b); }
  static Words multiply(Words a, Words b) { return _mm256_mullo_epi16(a, b); }
  static Words clip(Words a) {
    return _mm256_min_epi16(_mm256_max_epi16(a, zero()), _mm256_set1_epi16(kActivationOne));
  }
  static Sums zero() { return _mm256_setzero_si256(); }
  static Sums add_products(Sums sums, Words a, Words b) { return _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)); }
  static std::int32_t total(Sums a, Sums b) { return sum_lanes(_mm256_add_epi32(a, b)); }
};

}  // namespace

constinit const Kernels kAvx2Kernels = GenericKernels<Avx2>::named("avx2");

}  // namespace chuhe::engine
