#include "engine/train/nnue/model.h"

#include <cmath>
#include <span>

namespace chuhe::train {
namespace {

/// Calls `visit(integers, block, one)` for each block of the model, with the network's weights that it stands for.
/// `one` is their quantisation factor. A fourth argument gives their place, if that is not the block's start.
template <class AnyNetwork, class Visit>
void pair_weights(AnyNetwork& network, Visit visit) {
  using engine::kQA;
  using engine::kQB;
  const Layout layout = Layout::of(network);
  for (int slice = 0; slice < layout.slices(); ++slice) {
    const auto part = [&](auto& rows, int row) {
      return std::span(rows).subspan(row * layout.width + slice * kSliceWidth, kSliceWidth);
    };
    const int first = layout.slice(slice);
    for (int row = 0; row < layout.features; ++row) visit(part(network.feature_weights, row), first + row, kQA);
    visit(part(network.feature_biases, 0), first + layout.bias_row(), kQA);
    for (int row = 0; row < 2 * layout.buckets; ++row)
      visit(part(network.output_weights, row), first + layout.output_row(0, 0) + row, kQB);
  }
  for (int bucket = 0; bucket < layout.buckets; ++bucket)
    visit(std::span(&network.output_biases[bucket], 1), layout.output_bias(bucket),
          engine::Network::kOutputQuantisation);

  if (!network.has_attack_inputs()) return;
  int block = layout.attack_row(0);
  const auto visit_row = [&](auto& row, int one) {
    for (int side = 0; side < 2; ++side) visit(std::span(row.weights[side]), block, one, side * engine::kAttackUnits);
    ++block;
  };
  for (auto& row : network.attack_weights) visit_row(row, kQA);
  for (auto& row : network.dense.inputs) visit_row(row, kQB);
  visit(std::span(network.dense.linear_weights), block++, kQB);
  visit(std::span(network.dense.output_weights), block++, kQB);
  visit(std::span(network.dense.scale_weights), block++, kQB);
  visit(std::span(network.dense.biases), block++, engine::kDenseOne);
}

}  // namespace

Model to_model(const engine::Network& network) {
  Model model(Layout::of(network));
  model.logits_per_output = float(network.output_scale) / engine::kScorePerLogit;
  pair_weights(network, [&](auto integers, int block, double one, int first = 0) {
    for (std::size_t i = 0; i < integers.size(); ++i) model.blocks[block][first + i] = float(integers[i] / one);
  });
  return model;
}

engine::Network to_network(const Model& model, engine::Network like) {
  pair_weights(like, [&](auto integers, int block, double one, int first = 0) {
    using Integer = typename decltype(integers)::value_type;
    for (std::size_t i = 0; i < integers.size(); ++i)
      integers[i] = Integer(std::lround(model.blocks[block][first + i] * one));
  });
  return like;
}

}  // namespace chuhe::train
