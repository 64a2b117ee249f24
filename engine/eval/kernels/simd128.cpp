#include <wasm_simd128.h>

#include "engine/eval/kernels/generic.h"

namespace chuhe::engine {
namespace {

/// The vector operations of WebAssembly.
struct Simd128 {
  using Int16s = v128_t;
  using Int32s = v128_t;
  static constexpr int kLanes = 8;

  static Int16s load(const std::int16_t* from) { return wasm_v128_load(from); }
  static void store(std::int16_t* to, Int16s value) { wasm_v128_store(to, value); }
  static Int16s add(Int16s a, Int16s b) { return wasm_i16x8_add(a, b); }
  static Int16s sub(Int16s a, Int16s b) { return wasm_i16x8_sub(a, b); }
  static Int16s multiply(Int16s a, Int16s b) { return wasm_i16x8_mul(a, b); }
  static Int16s clip(Int16s a) { return wasm_i16x8_min(wasm_i16x8_max(a, zero()), wasm_i16x8_splat(kQA)); }
  /// The square fits an unsigned lane. The rounding multiplication would cost more: x86 has no exact match for it.
  static Int16s square(Int16s a) { return wasm_u16x8_shr(add(multiply(a, a), wasm_i16x8_splat(128)), 8); }
  static Int32s zero() { return wasm_i32x4_splat(0); }
  static Int32s add_products(Int32s sums, Int16s a, Int16s b) {
    return wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(a, b));
  }
  static std::int32_t total(Int32s a, Int32s b) {
    Int32s sums = wasm_i32x4_add(a, b);
    sums = wasm_i32x4_add(sums, wasm_i32x4_shuffle(sums, sums, 2, 3, 0, 1));
    return wasm_i32x4_extract_lane(wasm_i32x4_add(sums, wasm_i32x4_shuffle(sums, sums, 1, 0, 3, 2)), 0);
  }
};

}  // namespace

constinit const Kernels kSimd128Kernels = GenericKernels<Simd128>::named("simd128");

}  // namespace chuhe::engine
