#include "engine/eval/kernels/generic.h"

namespace chuhe::engine {
namespace {

struct Scalar {
  using Words = std::int16_t;
  using Sums = std::uint32_t;
  static constexpr int kLanes = 1;

  static Words load(const std::int16_t* from) { return *from; }
  static void store(std::int16_t* to, Words value) { *to = value; }
  static Words add(Words a, Words b) { return Words(a + b); }
  static Words sub(Words a, Words b) { return Words(a - b); }
  static Words multiply(Words a, Words b) { return Words(a * b); }
  static Words clip(Words a) { return a < 0 ? Words(0) : a > kActivationOne ? Words(kActivationOne) : a; }
  static Sums zero() { return 0; }
  static Sums add_products(Sums sums, Words a, Words b) { return sums + Sums(a * b); }
  static std::int32_t total(Sums a, Sums b) { return std::int32_t(a + b); }
};

}  // namespace

constinit const Kernels kScalarKernels = GenericKernels<Scalar>::named("scalar");

}  // namespace chuhe::engine
