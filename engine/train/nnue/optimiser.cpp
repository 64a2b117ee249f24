#include "engine/train/nnue/optimiser.h"

#include <algorithm>

#include "engine/train/nnue/vectorised.h"

namespace chuhe::train {
namespace {

struct Step {
  int width;
  float factor;
  float rate;
  float decay;
};

CHUHE_VECTORISED void move_row(const Step& step, float* weights, const float* slopes, Moments* moments,
                               const float* common, const float* common_moves) {
#pragma omp simd
  for (int i = 0; i < step.width; ++i) {
    const float own_move =
        step.rate * (moments[i].step(slopes[i] * step.factor) - step.decay * (weights[i] - common[i]));
    weights[i] = std::min(std::max(weights[i] + own_move + common_moves[i], -kLargestWeight), kLargestWeight);
  }
}

}  // namespace

Optimiser::Optimiser(const Model& model, std::vector<int> families)
    : families_(std::move(families)),
      common_((*std::max_element(families_.begin(), families_.end()) + 1) * model.width),
      common_slopes_(common_.size()),
      common_moments_(common_.size()),
      own_moments_(model.values.size()) {
  for (int row = 0; row < model.rows(); ++row) {
    const auto members = float(std::count(families_.begin(), families_.end(), families_[row]));
    for (int i = 0; i < model.width; ++i) common_[families_[row] * model.width + i] += model.row(row)[i] / members;
  }
}

void Optimiser::step(Model& model, const Model& gradient, float factor, float rate, float decay) {
  const int width = model.width;
  std::fill(common_slopes_.begin(), common_slopes_.end(), 0);
  for (int row = 0; row < model.rows(); ++row)
    for (int i = 0; i < width; ++i) common_slopes_[families_[row] * width + i] += gradient.row(row)[i];

  std::vector<float>& common_moves = common_slopes_;
  for (std::size_t i = 0; i < common_.size(); ++i) {
    const float moved = common_[i] + rate * common_moments_[i].step(common_slopes_[i] * factor);
    common_moves[i] = std::clamp(moved, -kLargestWeight, kLargestWeight) - common_[i];
  }
  for (int row = 0; row < model.rows(); ++row)
    move_row({width, factor, rate, decay}, model.row(row), gradient.row(row), &own_moments_[row * width],
             &common_[families_[row] * width], &common_moves[families_[row] * width]);
  for (std::size_t i = 0; i < common_.size(); ++i) common_[i] += common_moves[i];
}

}  // namespace chuhe::train
