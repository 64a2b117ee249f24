#include "engine/train/nnue/optimiser.h"

#include <algorithm>

#include "engine/train/nnue/vectorised.h"

namespace chuhe::train {
namespace {

/// The arguments of one optimiser step that all rows share.
struct Step {
  int width;
  float factor;
  float rate;
  float decay;
};

CHUHE_VECTORISED void update_row(const Step& step, float* weights, const float* gradients, AdamMoments* moments,
                                 const float* shared, const float* shared_updates) {
#pragma omp simd
  for (int i = 0; i < step.width; ++i) {
    const float own_update =
        step.rate * (moments[i].step(gradients[i] * step.factor) - step.decay * (weights[i] - shared[i]));
    weights[i] = std::min(std::max(weights[i] + own_update + shared_updates[i], -kMaxWeight), kMaxWeight);
  }
}

}  // namespace

Optimiser::Optimiser(const Model& model, std::vector<int> groups)
    : groups_(std::move(groups)),
      shared_((*std::max_element(groups_.begin(), groups_.end()) + 1) * model.width),
      shared_gradients_(shared_.size()),
      shared_moments_(shared_.size()),
      own_moments_(model.values.size()) {
  for (int row = 0; row < model.rows(); ++row) {
    const auto members = float(std::count(groups_.begin(), groups_.end(), groups_[row]));
    for (int i = 0; i < model.width; ++i) shared_[groups_[row] * model.width + i] += model.row(row)[i] / members;
  }
}

void Optimiser::step(Model& model, const Model& gradient, float factor, float rate, float decay) {
  const int width = model.width;
  std::fill(shared_gradients_.begin(), shared_gradients_.end(), 0);
  for (int row = 0; row < model.rows(); ++row)
    for (int i = 0; i < width; ++i) shared_gradients_[groups_[row] * width + i] += gradient.row(row)[i];

  std::vector<float>& shared_updates = shared_gradients_;
  for (std::size_t i = 0; i < shared_.size(); ++i) {
    const float moved = shared_[i] + rate * shared_moments_[i].step(shared_gradients_[i] * factor);
    shared_updates[i] = std::clamp(moved, -kMaxWeight, kMaxWeight) - shared_[i];
  }
  for (int row = 0; row < model.rows(); ++row)
    update_row({width, factor, rate, decay}, model.row(row), gradient.row(row), &own_moments_[row * width],
               &shared_[groups_[row] * width], &shared_updates[groups_[row] * width]);
  for (std::size_t i = 0; i < shared_.size(); ++i) shared_[i] += shared_updates[i];
}

}  // namespace chuhe::train
