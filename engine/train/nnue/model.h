#pragma once

#include <span>

#include "engine/eval/nnue/network.h"

namespace chuhe::train {

/// A network in floating point, or a gradient of one. It is a table of rows, each as long as the hidden layer is wide.
struct Model {
  Model(int input_count, int hidden_width, int bucket_count);

  int bias_row() const { return inputs; }
  /// `view` is 0 for the mover's, and 1 for the other side's.
  int output_row(int bucket, int view) const { return inputs + 1 + 2 * bucket + view; }
  /// Its first places hold the buckets' biases.
  int output_bias_row() const { return inputs + 1 + 2 * buckets; }
  int rows() const { return output_bias_row() + 1; }

  float* row(int index) { return values.data() + index * width; }
  const float* row(int index) const { return values.data() + index * width; }

  int inputs;
  int width;
  int buckets;
  engine::AlignedVector<float> values;
};

/// No weight may be larger, or it would not fit its quantised form.
inline constexpr float kLargestWeight =
    float(engine::Network::kLargestOutputWeight) / engine::Network::kOutputWeightOne;

Model to_model(const engine::Network& network);
engine::Network to_network(const Model& model, std::string_view game);

/// One position as the model takes it.
struct Example {
  std::uint16_t inputs[2][engine::kMostPieces];  ///< from the mover's view, then from the other side's
  int count;
  int bucket;
  float target;  ///< the expected result, from 0 to 1
};

/// The squared error of the model's expected result. With a `gradient`, the error's slope is added to it.
float squared_error(const Model& model, const Example& example, Model* gradient);

}  // namespace chuhe::train
