#pragma once

#include <cmath>
#include <numbers>

namespace chuhe::train {

/// Updates a parameter's first and second moment estimates, and returns its change at a learning rate of 1. Gradients
/// well below `epsilon` move it in proportion to their size.
inline float adam_step(float& mean, float& square, float gradient, float epsilon) {
  gradient += 1e-15F;  // keeps an unused weight's moments from decaying into slow subnormal numbers
  mean += (gradient - mean) * 0.1F;
  square += (gradient * gradient - square) * 0.001F;
  return -mean / (std::sqrt(square) + epsilon);
}

/// Adam's state for one parameter.
struct AdamMoments {
  float mean = 0;
  float square = 0;

  float step(float gradient) { return adam_step(mean, square, gradient, 1e-8F); }
};

/// The share of the peak learning rate: a short warm-up with Adam's bias correction, then cosine decay to a hundredth
/// as `progress` goes from 0 to 1.
inline float rate_schedule(std::size_t step, double progress) {
  const double warmed = std::sqrt(1 - std::pow(0.999, double(step + 1))) * std::fmin(double(step + 1) / 50, 1);
  return float(warmed * (0.01 + 0.99 * (1 + std::cos(std::numbers::pi * progress)) / 2));
}

inline float sigmoid(float x) { return 1 / (1 + std::exp(-x)); }

}  // namespace chuhe::train
