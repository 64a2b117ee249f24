#include "engine/eval/kernels/generic.h"
#include "engine/eval/kernels/x86.h"

namespace chuhe::engine {
namespace {

/// The vector operations of AVX-512 with VNNI.
struct Avx512 {
  using Int16s = __m512i;
  using Int32s = __m512i;
  static constexpr int kLanes = 32;

  static Int16s load(const std::int16_t* from) { return _mm512_load_si512(from); }
  static void store(std::int16_t* to, Int16s value) { _mm512_store_si512(to, value); }
  static Int16s add(Int16s a, Int16s b) { return _mm512_add_epi16(a, b); }
  static Int16s sub(Int16s a, Int16s b) { return _mm512_sub_epi16(a, b); }
  static Int16s multiply(Int16s a, Int16s b) { return _mm512_mullo_epi16(a, b); }
  static Int16s clip(Int16s a) { return _mm512_min_epi16(_mm512_max_epi16(a, zero()), _mm512_set1_epi16(kQA)); }
  static Int32s zero() { return _mm512_setzero_si512(); }
  static Int32s add_products(Int32s sums, Int16s a, Int16s b) { return _mm512_dpwssd_epi32(sums, a, b); }
  static std::int32_t total(Int32s a, Int32s b) {
    // The masked form of the extraction, since GCC 12 warns about the plain one.
    const Int32s both = _mm512_add_epi32(a, b);
    return Avx2::total(_mm512_maskz_extracti64x4_epi64(0xFF, both, 0), _mm512_maskz_extracti64x4_epi64(0xFF, both, 1));
  }
};

}  // namespace

constinit const Kernels kAvx512Kernels = GenericKernels<Avx512>::named<Avx2>("avx512vnni");

}  // namespace chuhe::engine
