#pragma once

#include <cstdint>

namespace chuhe::engine {

/// A hidden unit's activation is its accumulator, clipped to [0, kActivationOne] and squared.
inline constexpr int kActivationOne = 255;
/// Row lengths are multiples of this, and rows are aligned to 64 bytes.
inline constexpr int kWidthStep = 64;

/// The network's arithmetic for one instruction set. Sums wrap round, so all sets give the same results on any input.
struct Kernels {
  using Row = const std::int16_t*;

  const char* name;
  /// out = in + added - removed
  void (*move)(std::int16_t* out, Row in, Row added, Row removed, int width);
  /// out = in + added - removed - captured
  void (*capture)(std::int16_t* out, Row in, Row added, Row removed, Row captured, int width);
  /// out = the sum of `count` rows, at least one
  void (*sum)(std::int16_t* out, const Row* rows, int count, int width);
  /// The activations of `ours`, then of `theirs`, times 2 * width weights of at most 127 in size.
  std::int32_t (*output)(Row ours, Row theirs, Row weights, int width);
};

// Each is compiled with its own flags, and may run only where select.h offers it.
extern const Kernels kScalarKernels;
extern const Kernels kAvx2Kernels;
extern const Kernels kAvx512Kernels;
extern const Kernels kNeonKernels;

}  // namespace chuhe::engine
