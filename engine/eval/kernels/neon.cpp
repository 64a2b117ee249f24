#include <arm_neon.h>

#include "engine/eval/kernels/generic.h"

namespace chuhe::engine {
namespace {

// Sums are formed on unsigned lanes, where wrapping round is defined.
struct Neon {
  using Words = int16x8_t;
  using Sums = int32x4_t;
  static constexpr int kLanes = 8;

  static Words load(const std::int16_t* from) { return vld1q_s16(from); }
  static void store(std::int16_t* to, Words value) { vst1q_s16(to, value); }
  static Words add(Words a, Words b) {
    return vreinterpretq_s16_u16(vaddq_u16(vreinterpretq_u16_s16(a), vreinterpretq_u16_s16(b)));
  }
  static Words sub(Words a, Words b) {
    return vreinterpretq_s16_u16(vsubq_u16(vreinterpretq_u16_s16(a), vreinterpretq_u16_s16(b)));
  }
  static Words multiply(Words a, Words b) { return vmulq_s16(a, b); }
  static Words clip(Words a) { return vminq_s16(vmaxq_s16(a, vdupq_n_s16(0)), vdupq_n_s16(kActivationOne)); }
  static Sums zero() { return vdupq_n_s32(0); }
  static Sums add_products(Sums sums, Words a, Words b) {
    return vmlal_high_s16(vmlal_s16(sums, vget_low_s16(a), vget_low_s16(b)), a, b);
  }
  static std::int32_t total(Sums a, Sums b) {
    return std::int32_t(vaddvq_u32(vaddq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b))));
  }
};

}  // namespace

constinit const Kernels kNeonKernels = GenericKernels<Neon>::named("neon");

}  // namespace chuhe::engine
