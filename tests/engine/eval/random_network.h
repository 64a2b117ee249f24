#pragma once

#include "engine/eval/nnue/attack_features.h"
#include "engine/eval/nnue/network.h"

namespace chuhe::test {

/// With a large `spread`, sums overflow, and the kernels must still agree.
template <Game G>
std::shared_ptr<const engine::Network> random_network(int width, int spread, bool attack_inputs = false) {
  engine::Network network{std::string(G::kName), engine::kFeatures<G>.count, width, 4, 250};
  Random random(width);
  network.wdl = engine::kDefaultWdlModel<G>;
  network.allocate(attack_inputs ? engine::kAttackFeatureCount<G> : 0);
  const auto fill = [&](auto& values, int largest) {
    for (auto& value : values) value = random.between(-largest, largest);
  };
  fill(network.feature_weights, spread);
  fill(network.feature_biases, spread);
  fill(network.output_weights, engine::Network::kMaxOutputWeight);
  fill(network.output_biases, 1'000'000);
  for (auto& row : network.attack_weights)
    for (auto& side : row.weights) fill(side, spread);
  if (attack_inputs) {
    engine::DenseLayers& dense = network.dense;
    for (auto& row : dense.inputs)
      for (auto& side : row.weights) fill(side, 127);
    fill(dense.linear_weights, 127);
    fill(dense.output_weights, 127);
    fill(dense.scale_weights, 127);
    fill(dense.biases, engine::kDenseOne);
  }
  return std::make_shared<const engine::Network>(network);
}

}  // namespace chuhe::test
