#pragma once

#include <vector>

#include "engine/train/adam.h"
#include "engine/train/nnue/model.h"

namespace chuhe::train {

/// Adam with weight decay, on a model whose rows come in families: a piece on all its squares, or one output weight in
/// all buckets. A row is trained as its family's common row plus its own deviation, and only the deviation decays, so
/// that what is seldom seen borrows from its relatives.
class Optimiser {
 public:
  /// `families[row]` numbers the row's family, from 0.
  Optimiser(const Model& model, std::vector<int> families);

  /// Moves `model` against `gradient`, which is scaled by `factor` first.
  void step(Model& model, const Model& gradient, float factor, float rate, float decay);

 private:
  std::vector<int> families_;
  std::vector<float> common_;
  std::vector<float> common_slopes_;
  std::vector<Moments> common_moments_;
  std::vector<Moments> own_moments_;
};

}  // namespace chuhe::train
