#include "engine/eval/kernels/generic.h"
#include "engine/eval/kernels/x86.h"

namespace chuhe::engine {
namespace {

struct Avx512 {
  using Words = __m512i;
  using Sums = __m512i;
  static constexpr int kLanes = 32;

  static Words load(const std::int16_t* from) { return _mm512_load_si512(from); }
  static void store(std::int16_t* to, Words value) { _mm512_store_si512(to, value); }
  static Words add(Words a, Words b) { return _mm512_add_epi16(a, b); }
  static Words sub(Words a, Words b) { return _mm512_sub_epi16(a, b); }
  static Words multiply(Words a, Words b) { return _mm512_mullo_epi16(a, b); }
  static Words clip(Words a) {
    return _mm512_min_epi16(_mm512_max_epi16(a, zero()), _mm512_set1_epi16(kActivationOne));
  }
  static Sums zero() { return _mm512_setzero_si512(); }
  static Sums add_products(Sums sums, Words a, Words b) { return _mm512_dpwssd_epi32(sums, a, b); }
  static std::int32_t total(Sums a, Sums b) {
    // The masked form of the extraction, since GCC 12 warns about the plain one.
    const Sums both = _mm512_add_epi32(a, b);
    return sum_lanes(_mm256_add_epi32(_mm512_maskz_extracti64x4_epi64(0xFF, both, 0),
                                      _mm512_maskz_extracti64x4_epi64(0xFF, both, 1)));
  }
};

}  // namespace

constinit const Kernels kAvx512Kernels = GenericKernels<Avx512>::named("avx512vnni");

}  // namespace chuhe::engine
