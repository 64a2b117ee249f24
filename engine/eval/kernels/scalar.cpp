#include "engine/eval/kernels/generic.h"

namespace chuhe::engine {
namespace {

/// The vector operations on one lane, for any processor.
struct Scalar {
  using Int16s = std::int16_t;
  using Int32s = std::uint32_t;
  static constexpr int kLanes = 1;

  static Int16s load(const std::int16_t* from) { return *from; }
  static void store(std::int16_t* to, Int16s value) { *to = value; }
  static Int16s add(Int16s a, Int16s b) { return Int16s(a + b); }
  static Int16s sub(Int16s a, Int16s b) { return Int16s(a - b); }
  static Int16s multiply(Int16s a, Int16s b) { return Int16s(a * b); }
  static Int16s clip(Int16s a) { return a < 0 ? Int16s(0) : a > kQA ? Int16s(kQA) : a; }
  static Int16s square(Int16s a) { return Int16s((a * a + 128) >> 8); }
  static Int32s zero() { return 0; }
  static Int32s add_products(Int32s sums, Int16s a, Int16s b) { return sums + Int32s(a * b); }
  static std::int32_t total(Int32s a, Int32s b) { return std::int32_t(a + b); }
};

}  // namespace

constinit const Kernels kScalarKernels = GenericKernels<Scalar>::named("scalar");

}  // namespace chuhe::engine
