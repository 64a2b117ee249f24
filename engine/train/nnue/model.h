#pragma once

#include <span>

#include "engine/eval/nnue/network.h"

namespace chuhe::train {

/// A network in floating point, or a gradient of one. Its rows are each as long as an accumulator: one for each
/// feature, the biases, two for each output bucket, and the output biases.
struct Model {
  Model(int feature_count, int hidden_width, int bucket_count);

  int bias_row() const { return features; }
  /// `perspective` is 0 for the side to move, and 1 for the other side.
  int output_row(int bucket, int perspective) const { return features + 1 + 2 * bucket + perspective; }
  /// Its first elements are the buckets' biases.
  int output_bias_row() const { return features + 1 + 2 * buckets; }
  int rows() const { return output_bias_row() + 1; }

  float* row(int index) { return values.data() + index * width; }
  const float* row(int index) const { return values.data() + index * width; }

  int features;
  int width;
  int buckets;
  engine::AlignedVector<float> values;
};

/// No weight may be larger, or it would not fit its quantised form.
inline constexpr float kMaxWeight = float(engine::Network::kMaxOutputWeight) / engine::Network::kQB;

/// Dequantisation and quantisation.
Model to_model(const engine::Network& network);
engine::Network to_network(const Model& model, std::string_view game);

/// One position as the model takes it.
struct Example {
  std::uint16_t features[2][engine::kMaxPieces];  ///< for the side to move, then for the other side
  int count;
  int bucket;
  float target;  ///< the expected result, from 0 to 1
};

/// The forward pass, which returns the squared error of the expected result. If `gradient` is not null, the backward
/// pass adds to it.
float squared_error(const Model& model, const Example& example, Model* gradient);

}  // namespace chuhe::train
