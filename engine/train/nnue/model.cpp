#include "engine/train/nnue/model.h"

#include <algorithm>

#include "engine/eval/evaluator.h"
#include "engine/train/adam.h"
#include "engine/train/nnue/vectorised.h"

namespace chuhe::train {
namespace {

using engine::kQA;
using engine::kWidthMultiple;
using engine::Network;

template <class Integer>
engine::AlignedVector<Integer> quantise(const float* values, int count, int one) {
  engine::AlignedVector<Integer> rounded(count);
  for (int i = 0; i < count; ++i) rounded[i] = Integer(std::lround(values[i] * float(one)));
  return rounded;
}

template <class Integer>
void dequantise(const engine::AlignedVector<Integer>& rounded, float one, float* values) {
  for (const Integer value : rounded) *values++ = float(value) / one;
}

/// A block of an accumulator, small enough to stay in registers while rows are added to it.
using Block = float[kWidthMultiple];

/// Computes one block of an accumulator, and clips it to [0, 1]. SCReLU squares that.
void activate(const Model& model, std::span<const std::uint16_t> features, int first, float* activations) {
  Block sums;
  std::copy_n(model.row(model.bias_row()) + first, kWidthMultiple, sums);
  for (const int feature : features) {
    const float* weights = model.row(feature) + first;
#pragma omp simd
    for (int i = 0; i < kWidthMultiple; ++i) sums[i] += weights[i];
  }
#pragma omp simd
  for (int i = 0; i < kWidthMultiple; ++i) activations[i] = std::min(std::max(sums[i], 0.0F), 1.0F);
}

void add_block(const Block& block, float* row) {
#pragma omp simd
  for (int i = 0; i < kWidthMultiple; ++i) row[i] += block[i];
}

}  // namespace

Model::Model(int feature_count, int hidden_width, int bucket_count)
    : features(feature_count), width(hidden_width), buckets(bucket_count), values(rows() * width) {}

Model to_model(const Network& network) {
  Model model(network.features, network.width, network.buckets);
  const float scale = float(engine::kScorePerLogit) / float(network.output_scale);
  dequantise(network.feature_weights, kQA, model.row(0));
  dequantise(network.feature_biases, kQA, model.row(model.bias_row()));
  dequantise(network.output_weights, Network::kQB * scale, model.row(model.output_row(0, 0)));
  dequantise(network.output_biases, Network::kOutputQuantisation * scale, model.row(model.output_bias_row()));
  return model;
}

Network to_network(const Model& model, std::string_view game) {
  return {std::string(game),
          model.features,
          model.width,
          model.buckets,
          engine::kScorePerLogit,
          quantise<std::int16_t>(model.row(0), model.features * model.width, kQA),
          quantise<std::int16_t>(model.row(model.bias_row()), model.width, kQA),
          quantise<std::int16_t>(model.row(model.output_row(0, 0)), model.buckets * 2 * model.width, Network::kQB),
          quantise<std::int32_t>(model.row(model.output_bias_row()), model.buckets, Network::kOutputQuantisation)};
}

CHUHE_VECTORISED float squared_error(const Model& model, const Example& example, Model* gradient) {
  alignas(64) float clipped[2][Network::kMaxWidth];
  float output = model.row(model.output_bias_row())[example.bucket];
  for (int perspective = 0; perspective < 2; ++perspective) {
    for (int first = 0; first < model.width; first += kWidthMultiple)
      activate(model, std::span(example.features[perspective], example.count), first, clipped[perspective] + first);
    const float* weights = model.row(model.output_row(example.bucket, perspective));
#pragma omp simd reduction(+ : output)
    for (int i = 0; i < model.width; ++i) output += clipped[perspective][i] * clipped[perspective][i] * weights[i];
  }
  const float expected = sigmoid(output);
  const float error = expected - example.target;
  if (gradient == nullptr) return error * error;

  const float output_gradient = 2 * error * expected * (1 - expected);
  gradient->row(model.output_bias_row())[example.bucket] += output_gradient;
  for (int perspective = 0; perspective < 2; ++perspective)
    for (int first = 0; first < model.width; first += kWidthMultiple) {
      const float* activations = clipped[perspective] + first;
      const float* weights = model.row(model.output_row(example.bucket, perspective)) + first;
      float* weight_gradients = gradient->row(model.output_row(example.bucket, perspective)) + first;
      Block accumulator_gradients;
#pragma omp simd
      for (int i = 0; i < kWidthMultiple; ++i) {
        weight_gradients[i] += output_gradient * activations[i] * activations[i];
        accumulator_gradients[i] = 2 * output_gradient * weights[i] * (activations[i] < 1 ? activations[i] : 0);
      }
      add_block(accumulator_gradients, gradient->row(model.bias_row()) + first);
      for (const int feature : std::span(example.features[perspective], example.count))
        add_block(accumulator_gradients, gradient->row(feature) + first);
    }
  return error * error;
}

}  // namespace chuhe::train
