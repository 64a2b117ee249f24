#include "engine/train/nnue/backpropagation.h"

#include <algorithm>

#include "engine/train/nnue/hyperparameters.h"
#include "engine/train/nnue/vectorised.h"

namespace chuhe::train {
namespace {

using engine::kDenseUnits;
using BlockPair = std::array<Block, 2>;

float total(const Floats& v) { return ((v[0] + v[4]) + (v[2] + v[6])) + ((v[1] + v[5]) + (v[3] + v[7])); }

void clip(Floats& v) {
  const Floats zero{};
  v = v > zero ? v : zero;
  v = v < zero + 1 ? v : zero + 1;
}

/// Turns the gradient of a unit's SCReLU into that of its sum.
void through_screlu(Floats& gradient, const Floats& clipped) {
  const Floats zero{};
  gradient = clipped < zero + 1 ? 2 * clipped * gradient : zero;
}

/// Computes one slice of each example's accumulators, and adds its share to the linear outputs.
CHUHE_VECTORISED void forward_slice(const Layout& layout, const Block* weights, std::span<const Example> examples,
                                    BlockPair* clipped, float* linear) {
  for (std::size_t n = 0; n < examples.size(); ++n) {
    const Example& example = examples[n];
    Floats sums[2][kFloatsInBlock];
    for (auto& side : sums)
      for (int v = 0; v < kFloatsInBlock; ++v) side[v] = vectors(weights[layout.bias_row()])[v];
    for (int i = 0; i < example.count; ++i)
      for (int side = 0; side < 2; ++side)
        for (int v = 0; v < kFloatsInBlock; ++v) sums[side][v] += vectors(weights[example.features[side][i]])[v];
    Floats output{};
    for (int side = 0; side < 2; ++side)
      for (int v = 0; v < kFloatsInBlock; ++v) {
        clip(sums[side][v]);
        vectors(clipped[n][side])[v] = sums[side][v];
        output += sums[side][v] * sums[side][v] * vectors(weights[layout.output_row(example.bucket, side)])[v];
      }
    linear[n] += total(output);
  }
}

CHUHE_VECTORISED void backward_slice(const Layout& layout, const Block* weights, std::span<const Example> examples,
                                     const BlockPair* clipped, const float* linear, Block* gradients) {
  for (std::size_t n = 0; n < examples.size(); ++n) {
    const Example& example = examples[n];
    const float output = linear[n];
    Floats sums[2][kFloatsInBlock];
    for (int side = 0; side < 2; ++side) {
      const int row = layout.output_row(example.bucket, side);
      for (int v = 0; v < kFloatsInBlock; ++v) {
        const Floats unit = vectors(clipped[n][side])[v];
        vectors(gradients[row])[v] += output * unit * unit;
        sums[side][v] = output * vectors(weights[row])[v];
        through_screlu(sums[side][v], unit);
      }
    }
    for (int v = 0; v < kFloatsInBlock; ++v) vectors(gradients[layout.bias_row()])[v] += sums[0][v] + sums[1][v];
    for (int i = 0, count = example.count; i < count; ++i)
      for (int side = 0; side < 2; ++side) {
        Floats* row = vectors(gradients[example.features[side][i]]);
        for (int v = 0; v < kFloatsInBlock; ++v) row[v] += sums[side][v];
      }
  }
}

/// The attack units and the dense layers, for one example.
class AttackPass {
 public:
  /// The forward pass.
  AttackPass(const Model& model, const Example& example, float linear)
      : layout_(model.layout),
        example_(example),
        dense_(&model.blocks[layout_.dense()]),
        linear_input_(std::clamp(linear / 2, -2.0F, 2.0F)) {
    Floats units[kFloatsInBlock] = {};
    const auto add_rows = [&](int owner) {
      for (const int feature : active(owner))
        for (int v = 0; v < kFloatsInBlock; ++v)
          units[v] += vectors(model.blocks[layout_.attack_row(feature)])[v ^ (owner * kFloatsInBlock / 2)];
    };
    add_rows(0);
    add_rows(1);
    for (int v = 0; v < kFloatsInBlock; ++v) {
      clip(units[v]);
      clipped_[v] = units[v];
      units[v] *= units[v];
    }
    const auto dot = [&](int unit) {
      Floats products{};
      for (int v = 0; v < kFloatsInBlock; ++v) products += units[v] * vectors(dense_[unit])[v];
      return total(products);
    };
    output_ = dot(kDenseUnits);
    for (int unit = 0; unit < kDenseUnits; ++unit) hidden_[unit] = dot(unit);
#pragma omp simd
    for (int unit = 0; unit < kDenseUnits; ++unit) {
      const float sum =
          hidden_[unit] + dense_[Layout::kBiases][unit] + linear_input_ * dense_[Layout::kLinearWeights][unit];
      hidden_[unit] = std::min(std::max(sum, 0.0F), 1.0F);
    }
    for (int unit = 0; unit < kDenseUnits; ++unit) output_ += hidden_[unit] * output_weight(unit);
  }

  float output() const { return output_; }

  /// Takes the gradient of the output. Returns what the dense layer adds to that of the linear output.
  float backward(float output, Model& gradient) const {
    Block* dense = &gradient.blocks[layout_.dense()];
    float inner[kDenseUnits + 1];
    float linear = 0;
#pragma omp simd reduction(+ : linear)
    for (int unit = 0; unit < kDenseUnits; ++unit) {
      const float passed = output * output_weight(unit);
      inner[unit] = hidden_[unit] > 0 && hidden_[unit] < 1 ? passed : 0;
      dense[Layout::kOutputWeights][unit] += output * hidden_[unit];
      dense[Layout::kScaleWeights][unit] += output * hidden_[unit] * linear_input_;
      dense[Layout::kBiases][unit] += inner[unit];
      dense[Layout::kLinearWeights][unit] += inner[unit] * linear_input_;
      linear += inner[unit] * dense_[Layout::kLinearWeights][unit] +
                output * hidden_[unit] * dense_[Layout::kScaleWeights][unit];
    }
    inner[kDenseUnits] = output;

    Floats squares[kFloatsInBlock];
    Floats units[kFloatsInBlock] = {};
    for (int v = 0; v < kFloatsInBlock; ++v) squares[v] = clipped_[v] * clipped_[v];
    for (int unit = 0; unit <= kDenseUnits; ++unit) {
      const float factor = inner[unit];
      for (int v = 0; v < kFloatsInBlock; ++v) {
        units[v] += factor * vectors(dense_[unit])[v];
        vectors(dense[unit])[v] += factor * squares[v];
      }
    }
    for (int v = 0; v < kFloatsInBlock; ++v) through_screlu(units[v], clipped_[v]);
    Block* rows = &gradient.blocks[layout_.attack_row(0)];
    const auto add_to_rows = [&](int owner) {
      for (const int feature : active(owner))
        for (int v = 0; v < kFloatsInBlock; ++v) vectors(rows[feature])[v ^ (owner * kFloatsInBlock / 2)] += units[v];
    };
    add_to_rows(0);
    add_to_rows(1);
    return std::abs(linear_input_) < 2 ? linear / 2 : 0;
  }

 private:
  float output_weight(int unit) const {
    return dense_[Layout::kOutputWeights][unit] + linear_input_ * dense_[Layout::kScaleWeights][unit];
  }
  std::span<const std::uint16_t> active(int owner) const {
    return {example_.attack_features[owner], example_.attack_counts[owner]};
  }

  Layout layout_;
  const Example& example_;
  const Block* dense_;
  float linear_input_;
  Floats clipped_[kFloatsInBlock];
  float hidden_[kDenseUnits];
  float output_;
};

/// All that follows the accumulators. With a `gradient`, each of `linear` is replaced by its own.
CHUHE_VECTORISED double run_output_layers(const Model& model, std::span<const Example> examples, float* linear,
                                          Model* gradient) {
  double squared_errors = 0;
  for (std::size_t n = 0; n < examples.size(); ++n) {
    float error = 0;
    const auto gradient_at = [&](float output) {
      const float expected = sigmoid(output * model.logits_per_output);
      error = expected - examples[n].target;
      return 2 * std::clamp(error, -Hyperparameters::kMaxError, Hyperparameters::kMaxError) * expected *
             (1 - expected) * model.logits_per_output;
    };
    const int bias = model.layout.output_bias(examples[n].bucket);
    const float output = linear[n] + model.blocks[bias][0];
    linear[n] = gradient_at(output);
    if (model.layout.attack_features > 0) {
      const AttackPass attacks(model, examples[n], output);
      const float whole = gradient_at(output + attacks.output());
      if (gradient)
        linear[n] = Hyperparameters::kLinearLossWeight * linear[n] + whole + attacks.backward(whole, *gradient);
    }
    squared_errors += error * error;
    if (gradient) gradient->blocks[bias][0] += linear[n];
  }
  return squared_errors;
}

}  // namespace

Backpropagation::Backpropagation(const Layout& layout)
    : clipped_(layout.slices() * kMaxExamples), linear_(kMaxExamples) {}

double Backpropagation::run(const Model& model, std::span<const Example> examples, Model* gradient) {
  assert(examples.size() <= kMaxExamples);
  const Layout& layout = model.layout;
  std::ranges::fill(linear_, 0);
  for (int slice = 0; slice < layout.slices(); ++slice)
    forward_slice(layout, &model.blocks[layout.slice(slice)], examples, &clipped_[slice * kMaxExamples],
                  linear_.data());
  const double squared_errors = run_output_layers(model, examples, linear_.data(), gradient);
  for (int slice = layout.slices() - 1; gradient && slice >= 0; --slice)
    backward_slice(layout, &model.blocks[layout.slice(slice)], examples, &clipped_[slice * kMaxExamples],
                   linear_.data(), &gradient->blocks[layout.slice(slice)]);
  return squared_errors;
}

}  // namespace chuhe::train
