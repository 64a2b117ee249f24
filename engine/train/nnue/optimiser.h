#pragma once

#include <vector>

#include "engine/train/adam.h"
#include "engine/train/nnue/model.h"

namespace chuhe::train {

/// AdamW with factorised weights. Rows come in groups: a piece on all its squares, or one output row in all buckets. A
/// row is its group's shared row plus its own deviation. Only the deviation decays, so a rare feature stays close to
/// the rest of its group.
class Optimiser {
 public:
  /// `groups[row]` is the number of the row's group, from 0.
  Optimiser(const Model& model, std::vector<int> groups);

  /// Moves `model` against `gradient`, which is scaled by `factor` first.
  void step(Model& model, const Model& gradient, float factor, float rate, float decay);

 private:
  std::vector<int> groups_;
  std::vector<float> shared_;
  std::vector<float> shared_gradients_;
  std::vector<AdamMoments> shared_moments_;
  std::vector<AdamMoments> own_moments_;
};

}  // namespace chuhe::train
