#pragma once

#include <cstdint>

namespace chuhe::engine {

/// The feature transformer's quantisation factor. The activation, SCReLU, clips a value to [0, kQA] and squares it.
inline constexpr int kQA = 255;
/// Row lengths are multiples of this, and rows are aligned to 64 bytes.
inline constexpr int kWidthMultiple = 64;

/// The units of each perspective that sum the attack inputs.
inline constexpr int kAttackUnits = 16;
/// The hidden units of the dense layer.
inline constexpr int kDenseUnits = 16;
/// The quantisation factor of the weights after the accumulator, which fit 8 bits.
inline constexpr int kQB = 64;
/// A dense unit is clipped to [0, kDenseOne]. Its inputs are SCReLU values divided by 256, so that they fit 8 bits.
inline constexpr int kDenseOne = kQA * kQA * kQB / 256;

/// One attack input's weights: for the attack units of its owner's perspective, then for those of the other one.
struct alignas(64) AttackRow {
  std::int16_t weights[2][kAttackUnits];

  bool operator==(const AttackRow&) const = default;
};

/// The layers after the attack units. The 8-bit weights are widened when a file is read.
struct alignas(64) DenseLayers {
  /// By unit, and by perspective: the side to move first. The last row skips the hidden layer.
  AttackRow inputs[kDenseUnits + 1];
  std::int16_t linear_weights[kDenseUnits];  ///< of one more input: half the linear output, within [-2, 2]
  std::int16_t output_weights[kDenseUnits];
  std::int16_t scale_weights[kDenseUnits];  ///< output weights too, whose share is multiplied by that input
  std::int32_t biases[kDenseUnits];         ///< in units of 1 / kDenseOne

  bool operator==(const DenseLayers&) const = default;
};

/// One side's active attack inputs.
struct AttackInputs {
  const std::uint16_t* features;
  int count;
};

/// The NNUE's SIMD routines for one instruction set. Overflow wraps around, so all sets give the same results.
struct Kernels {
  using Row = const std::int16_t*;

  const char* name;
  /// out = in + added - removed - captured, where `captured` may be null. If `weights` is not null, it also returns
  /// `screlu_dot` of the result, whose arithmetic then overlaps the wait for the rows.
  std::int32_t (*update)(std::int16_t* out, Row in, Row added, Row removed, Row captured, Row weights, int width);
  /// out = the sum of `count` rows, at least one
  void (*sum_rows)(std::int16_t* out, const Row* rows, int count, int width);
  /// The dot product of SCReLU(accumulator) with weights within [-127, 127].
  std::int32_t (*screlu_dot)(Row accumulator, Row weights, int width);
  /// What the attack units and the dense layers add to the output, in units of 1 / (kDenseOne * kQB). `linear` is the
  /// dense layer's last input.
  std::int32_t (*attack_output)(AttackInputs ours, AttackInputs theirs, const AttackRow* rows, const DenseLayers& dense,
                                int linear);
};

// Each is compiled with its own flags, and may run only where select.h offers it.
extern const Kernels kScalarKernels;
extern const Kernels kAvx2Kernels;
extern const Kernels kAvx512Kernels;
extern const Kernels kNeonKernels;
extern const Kernels kSimd128Kernels;

}  // namespace chuhe::engine
