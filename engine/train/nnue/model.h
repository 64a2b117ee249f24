#pragma once

#include <array>

#include "engine/eval/nnue/network.h"

namespace chuhe::train {

/// The trainer works on this many units of an accumulator at a time: a slice.
inline constexpr int kSliceWidth = 32;
static_assert(kSliceWidth == 2 * engine::kAttackUnits);

/// The weights of one input or output, for the units of one slice, or for the attack units of both perspectives.
struct alignas(64) Block : std::array<float, kSliceWidth> {};

/// The size of a network, and the place of each weight among a model's blocks. A slice's weights lie together, so that
/// they stay in the cache while a batch passes through them.
struct Layout {
  /// The blocks of the dense layers that follow those of `DenseLayers::inputs`.
  enum DenseBlock : std::uint8_t {
    kLinearWeights = engine::kDenseUnits + 1,
    kOutputWeights,
    kScaleWeights,
    kBiases,
    kDenseBlocks
  };

  int features = 0;
  int width = 0;
  int buckets = 0;
  int attack_features = 0;  ///< 0 without attack inputs

  static Layout of(const engine::Network& network) {
    return {network.features, network.width, network.buckets, int(network.attack_weights.size())};
  }

  int slices() const { return width / kSliceWidth; }
  /// The first of a slice's blocks. It has one for each feature, then the bias, then two for each bucket.
  int slice(int number) const { return number * (features + 1 + 2 * buckets); }
  int bias_row() const { return features; }
  /// `perspective` is 0 for the side to move, and 1 for the other side.
  int output_row(int bucket, int perspective) const { return features + 1 + 2 * bucket + perspective; }
  /// The bias is the block's first value.
  int output_bias(int bucket) const { return slice(slices()) + bucket; }
  /// For the owner's perspective, then for the other one.
  int attack_row(int feature) const { return output_bias(buckets) + feature; }
  int dense() const { return attack_row(attack_features); }
  int blocks() const { return dense() + (attack_features > 0 ? kDenseBlocks : 0); }

  bool operator==(const Layout&) const = default;
};

/// A network's weights in floating point, or a gradient of them.
struct Model {
  explicit Model(const Layout& shape) : layout(shape), blocks(shape.blocks()) {}

  Layout layout;
  std::vector<Block> blocks;
  float logits_per_output = 1;  ///< differs only for a network that another trainer made
};

/// No weight may be larger, or it would not fit its quantised form.
inline constexpr float kMaxWeight = float(engine::Network::kMaxOutputWeight) / engine::kQB;

/// Dequantisation.
Model to_model(const engine::Network& network);
/// Quantisation. All but the weights comes from `like`, which has the model's layout.
engine::Network to_network(const Model& model, engine::Network like);

}  // namespace chuhe::train
