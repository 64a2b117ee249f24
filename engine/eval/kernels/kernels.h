#pragma once

#include <cstdint>

namespace chuhe::engine {

/// The feature transformer's quantisation factor. The activation, SCReLU, clips a value to [0, kQA] and squares it.
inline constexpr int kQA = 255;
/// Row lengths are multiples of this, and rows are aligned to 64 bytes.
inline constexpr int kWidthMultiple = 64;

/// The NNUE's SIMD routines for one instruction set. Overflow wraps around, so all sets give the same results.
struct Kernels {
  using Row = const std::int16_t*;

  const char* name;
  /// out = in + added - removed
  void (*add_sub)(std::int16_t* out, Row in, Row added, Row removed, int width);
  /// out = in + added - removed - captured
  void (*add_sub_sub)(std::int16_t* out, Row in, Row added, Row removed, Row captured, int width);
  /// out = the sum of `count` rows, at least one
  void (*sum_rows)(std::int16_t* out, const Row* rows, int count, int width);
  /// The dot product of SCReLU(ours, theirs) with 2 * width weights, each within [-127, 127].
  std::int32_t (*screlu_dot)(Row ours, Row theirs, Row weights, int width);
};

// Each is compiled with its own flags, and may run only where select.h offers it.
extern const Kernels kScalarKernels;
extern const Kernels kAvx2Kernels;
extern const Kernels kAvx512Kernels;
extern const Kernels kNeonKernels;

}  // namespace chuhe::engine
