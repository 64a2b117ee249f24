#pragma once

#include <vector>

#include "engine/train/nnue/model.h"

// Factorised weights: in training, a row of weights is the sum of its own part and of factors that it shares with
// related rows. What one row learns then helps the others, and a rare input stays close to its kin.
namespace chuhe::train {

/// Each kind learns at a rate of its own.
enum class WeightKind : std::uint8_t {
  Linear,
  Attack,
  Material,  ///< of the attack inputs that count pieces
  Dense,
};
inline constexpr int kWeightKinds = 4;

/// Consecutive rows of a model, of one block each, that share factors only among themselves.
struct RowGroup {
  int first_block = 0;
  WeightKind kind = WeightKind::Linear;
  int factor_count = 0;
  std::vector<std::vector<int>> factors;  ///< of each row
};

/// Groups that cover the model. A piece's features share a factor, and so do the output buckets. An attack input shares
/// one with those that differ only in the second dimension, and one with those that differ only in the third.
template <Game G>
std::vector<RowGroup> factorise(const Layout& layout);

}  // namespace chuhe::train
