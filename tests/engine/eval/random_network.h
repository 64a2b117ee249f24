#pragma once

#include "engine/eval/nnue/network.h"

namespace chuhe::test {

/// With a large `spread`, sums overflow, and the kernels must still agree.
template <Game G>
std::shared_ptr<const engine::Network> random_network(int width, int spread) {
  engine::Network network{std::string(G::kName), engine::kFeatures<G>.count, width, 4, 250};
  Random random(width);
  const auto fill = [&](auto& values, int count, int largest) {
    while (count-- > 0) values.push_back(random.between(-largest, largest));
  };
  fill(network.feature_weights, network.features * width, spread);
  fill(network.feature_biases, width, spread);
  fill(network.output_weights, 2 * network.buckets * width, engine::Network::kMaxOutputWeight);
  fill(network.output_biases, network.buckets, 1'000'000);
  return std::make_shared<const engine::Network>(network);
}

}  // namespace chuhe::test
