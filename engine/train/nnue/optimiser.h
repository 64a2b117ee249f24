#pragma once

#include <span>

#include "engine/train/nnue/factoriser.h"
#include "engine/train/nnue/hyperparameters.h"

namespace chuhe::train {

/// AdamW for one group of rows. Each row's own part and each factor starts at zero, and decays towards it. So a weight
/// that the data says little about returns to the value that it began with.
class Optimiser {
 public:
  /// The state of the optimiser for one block of a row's own part, or of a factor.
  struct State {
    Block value;
    Block mean;
    Block square;
  };

  explicit Optimiser(RowGroup group);

  const RowGroup& group() const { return group_; }
  /// Moves the group's weights against the sum of `gradients` times `scale`, and sets its part of those to zero.
  void step(Model& model, std::span<Model> gradients, float scale, const AdamSettings& settings);

 private:
  RowGroup group_;
  std::vector<State> own_;
  std::vector<State> factors_;
  std::vector<Block> factor_changes_;
};

}  // namespace chuhe::train
