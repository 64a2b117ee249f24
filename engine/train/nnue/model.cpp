#include "engine/train/nnue/model.h"

#include <algorithm>

#include "engine/eval/evaluator.h"
#include "engine/train/adam.h"
#include "engine/train/nnue/vectorised.h"

namespace chuhe::train {
namespace {

using engine::kActivationOne;
using engine::kWidthStep;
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

/// A block of the hidden layer, small enough to stay in registers while rows are added to it.
using Block = float[kWidthStep];

void activate(const Model& model, std::span<const std::uint16_t> inputs, int first, float* activations) {
  Block sums;
  std::copy_n(model.row(model.bias_row()) + first, kWidthStep, sums);
  for (const int input : inputs) {
    const float* weights = model.row(input) + first;
#pragma omp simd
    for (int i = 0; i < kWidthStep; ++i) sums[i] += weights[i];
  }
#pragma omp simd
  for (int i = 0; i < kWidthStep; ++i) activations[i] = std::min(std::max(sums[i], 0.0F), 1.0F);
}

void add_block(const Block& block, float* row) {
#pragma omp simd
  for (int i = 0; i < kWidthStep; ++i) row[i] += block[i];
}

}  // namespace

Model::Model(int input_count, int hidden_width, int bucket_count)
    : inputs(input_count), width(hidden_width), buckets(bucket_count), values(rows() * width) {}

Model to_model(const Network& network) {
  Model model(network.inputs, network.width, network.buckets);
  const float scale = float(engine::kScorePerLogit) / float(network.score_of_one);
  dequantise(network.input_weights, kActivationOne, model.row(0));
  dequantise(network.hidden_biases, kActivationOne, model.row(model.bias_row()));
  dequantise(network.output_weights, Network::kOutputWeightOne * scale, model.row(model.output_row(0, 0)));
  dequantise(network.output_biases, Network::kOutputOne * scale, model.row(model.output_bias_row()));
  return model;
}

Network to_network(const Model& model, std::string_view game) {
  return {std::string(game),
          model.inputs,
          model.width,
          model.buckets,
          engine::kScorePerLogit,
          quantise<std::int16_t>(model.row(0), model.inputs * model.width, kActivationOne),
          quantise<std::int16_t>(model.row(model.bias_row()), model.width, kActivationOne),
          quantise<std::int16_t>(model.row(model.output_row(0, 0)), model.buckets * 2 * model.width,
                                 Network::kOutputWeightOne),
          quantise<std::int32_t>(model.row(model.output_bias_row()), model.buckets, Network::kOutputOne)};
}

CHUHE_VECTORISED float squared_error(const Model& model, const Example& example, Model* gradient) {
  alignas(64) float clipped[2][Network::kWidest];
  float output = model.row(model.output_bias_row())[example.bucket];
  for (int view = 0; view < 2; ++view) {
    for (int first = 0; first < model.width; first += kWidthStep)
      activate(model, std::span(example.inputs[view], example.count), first, clipped[view] + first);
    const float* weights = model.row(model.output_row(example.bucket, view));
#pragma omp simd reduction(+ : output)
    for (int i = 0; i < model.width; ++i) output += clipped[view][i] * clipped[view][i] * weights[i];
  }
  const float expected = sigmoid(output);
  const float error = expected - example.target;
  if (gradient == nullptr) return error * error;

  const float slope = 2 * error * expected * (1 - expected);
  gradient->row(model.output_bias_row())[example.bucket] += slope;
  for (int view = 0; view < 2; ++view)
    for (int first = 0; first < model.width; first += kWidthStep) {
      const float* units = clipped[view] + first;
      const float* weights = model.row(model.output_row(example.bucket, view)) + first;
      float* weight_slopes = gradient->row(model.output_row(example.bucket, view)) + first;
      Block unit_slopes;
#pragma omp simd
      for (int i = 0; i < kWidthStep; ++i) {
        weight_slopes[i] += slope * units[i] * units[i];
        unit_slopes[i] = 2 * slope * weights[i] * (units[i] < 1 ? units[i] : 0);
      }
      add_block(unit_slopes, gradient->row(model.bias_row()) + first);
      for (const int input : std::span(example.inputs[view], example.count))
        add_block(unit_slopes, gradient->row(input) + first);
    }
  return error * error;
}

}  // namespace chuhe::train
