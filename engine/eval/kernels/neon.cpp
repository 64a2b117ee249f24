#include <arm_neon.h>

#include "engine/eval/kernels/generic.h"

namespace chuhe::engine {
namespace {

/// The vector operations of NEON. It adds on unsigned lanes, where overflow is defined.
struct Neon {
  using Int16s = int16x8_t;
  using Int32s = int32x4_t;
  static constexpr int kLanes = 8;

  static Int16s load(const std::int16_t* from) { return vld1q_s16(from); }
  static void store(std::int16_t* to, Int16s value) { vst1q_s16(to, value); }
  static Int16s add(Int16s a, Int16s b) {
    return vreinterpretq_s16_u16(vaddq_u16(vreinterpretq_u16_s16(a), vreinterpretq_u16_s16(b)));
  }
  static Int16s sub(Int16s a, Int16s b) {
    return vreinterpretq_s16_u16(vsubq_u16(vreinterpretq_u16_s16(a), vreinterpretq_u16_s16(b)));
  }
  static Int16s multiply(Int16s a, Int16s b) { return vmulq_s16(a, b); }
  static Int16s clip(Int16s a) { return vminq_s16(vmaxq_s16(a, vdupq_n_s16(0)), vdupq_n_s16(kQA)); }
  static Int16s square(Int16s a) { return vqrdmulhq_s16(vshlq_n_s16(a, 7), a); }
  static Int32s zero() { return vdupq_n_s32(0); }
  static Int32s add_products(Int32s sums, Int16s a, Int16s b) {
    return vmlal_high_s16(vmlal_s16(sums, vget_low_s16(a), vget_low_s16(b)), a, b);
  }
  static std::int32_t total(Int32s a, Int32s b) {
    return std::int32_t(vaddvq_u32(vaddq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b))));
  }
};

}  // namespace

constinit const Kernels kNeonKernels = GenericKernels<Neon>::named("neon");

}  // namespace chuhe::engine
