#pragma once

#include <span>

#include "engine/train/nnue/example.h"

namespace chuhe::train {

/// The forward and backward passes, with one thread's scratch memory.
class Backpropagation {
 public:
  /// The most examples of one call.
  static constexpr std::size_t kMaxExamples = 1024;

  explicit Backpropagation(const Layout& layout);

  /// Returns the sum of the squared errors of the expected results. If `gradient` is not null, adds the loss's to it.
  double run(const Model& model, std::span<const Example> examples, Model* gradient);

  /// An accumulator's unit in the last run, before it is squared. `perspective` is 0 for the side to move.
  float activation(std::size_t example, int perspective, int unit) const {
    return clipped_[unit / kSliceWidth * kMaxExamples + example][perspective][unit % kSliceWidth];
  }

 private:
  std::vector<std::array<Block, 2>> clipped_;  // [slice][example]
  std::vector<float> linear_;                  // [example]: the linear output, and later its gradient
};

}  // namespace chuhe::train
