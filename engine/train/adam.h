#pragma once

#include <cmath>
#include <numbers>

namespace chuhe::train {

/// Adam's first and second moment estimates for one parameter.
struct AdamMoments {
  float mean = 0;
  float square = 0;

  /// Updates the moments, and returns the change of the parameter at a learning rate of 1.
  float step(float gradient) {
    gradient += 1e-15F;  // keeps an unused weight's moments from decaying into slow subnormal numbers
    mean += (gradient - mean) * 0.1F;
    square += (gradient * gradient - square) * 0.001F;
    return -mean / (std::sqrt(square) + 1e-8F);
  }
};

/// The schedule: a short warm-up with Adam's bias correction, then cosine decay to a hundredth of the peak.
inline float learning_rate(double peak, std::size_t step, std::size_t steps) {
  const double warmed = std::sqrt(1 - std::pow(0.999, double(step + 1))) * std::fmin(double(step + 1) / 50, 1);
  const double cosine = (1 + std::cos(std::numbers::pi * double(step) / double(steps))) / 2;
  return float(peak * warmed * (0.01 + 0.99 * cosine));
}

inline float sigmoid(float x) { return 1 / (1 + std::exp(-x)); }

}  // namespace chuhe::train
