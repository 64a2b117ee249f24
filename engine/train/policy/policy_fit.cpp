#include "engine/train/policy/policy_fit.h"

#include "engine/train/adam.h"
#include "engine/train/data/sampling.h"

namespace chuhe::train {
namespace {

using engine::PolicyFeatures;
using engine::PolicyNetwork;
using engine::PolicySample;

constexpr int kUnits = PolicyNetwork::kUnits;
using Units = std::array<float, kUnits>;

void add_scaled(Units& sum, const Units& units, float factor) {
  for (int unit = 0; unit < kUnits; ++unit) sum[unit] += factor * units[unit];
}

float dot(const Units& a, const Units& b) {
  float product = 0;
#pragma omp simd reduction(+ : product)
  for (int unit = 0; unit < kUnits; ++unit) product += a[unit] * b[unit];
  return product;
}

/// The policy network in floating point, and its optimiser.
class PolicyModel {
 public:
  explicit PolicyModel(Random& random) {
    for (int row = 0; row < PolicyFeatures::kNodeRows; ++row)
      for (float& weight : rows_[row]) weight = float(random.fraction() - 0.5) / 10;
  }
  explicit PolicyModel(const PolicyNetwork& network) {
    for (int row = 0; row < PolicyFeatures::kRows; ++row)
      for (int unit = 0; unit < kUnits; ++unit) rows_[row][unit] = float(network.rows[row][unit]) / PolicyNetwork::kOne;
  }

  std::unique_ptr<PolicyNetwork> quantised() const {
    constexpr float kLimit = PolicyNetwork::kMaxWeight;
    auto network = std::make_unique<PolicyNetwork>();
    for (int row = 0; row < PolicyFeatures::kRows; ++row)
      for (int unit = 0; unit < kUnits && squares_[row] > 0; ++unit)
        network->rows[row][unit] =
            std::int16_t(std::lround(std::clamp(rows_[row][unit] * PolicyNetwork::kOne, -kLimit, kLimit)));
    return network;
  }

  /// The sum over the sample's moves.
  double loss(const PolicySample& sample) const {
    const Units units = node_units(sample);
    double sum = 0;
    for (const PolicySample::Move& move : sample.moves)
      sum += std::log1p(std::exp(logit(move, move_weights(move), units) * (move.beat_alpha ? -1.0 : 1.0)));
    return sum;
  }

  /// One step. `schedule` is the share of the full learning rate.
  void learn(const PolicySample& sample, float schedule) {
    const Units units = node_units(sample);
    // The bias may be far from zero, so it takes longer steps than the other weights.
    Units direction = units;
    direction[0] = kBiasStep;
    const float square = dot(units, units) / kUnits;
    Units gradient{};
    for (const PolicySample::Move& move : sample.moves) {
      const Units weights = move_weights(move);
      const float error = sigmoid(logit(move, weights, units)) - float(move.beat_alpha);
      add_scaled(gradient, weights, error);
      for (const int row : move.rows) step(row, direction, error, square, schedule * kMoveRate, 0.3F);
    }
    for (int unit = 0; unit < kUnits; ++unit) gradient[unit] *= float(std::abs(units[unit]) < 1);
    for (const int row : sample.rows)
      step(row, gradient, 1, dot(gradient, gradient) / kUnits, schedule * kNodeRate, 0.02F);
  }

 private:
  static constexpr float kMoveRate = 0.06F;
  static constexpr float kNodeRate = 0.06F;
  static constexpr float kBiasStep = 2;

  static float logit(const PolicySample::Move& move, const Units& weights, const Units& units) {
    return dot(weights, units) + float(move.history) / engine::kHistoryPerLogit + engine::kUsualLogit;
  }

  Units node_units(const PolicySample& sample) const {
    Units units{};
    for (const int row : sample.rows) add_scaled(units, rows_[row], 1);
    for (float& unit : units) unit = std::clamp(unit, -1.0F, 1.0F);
    units[0] = 1;
    return units;
  }

  Units move_weights(const PolicySample::Move& move) const {
    Units weights{};
    for (const int row : move.rows) add_scaled(weights, rows_[row], 1);
    return weights;
  }

  /// The gradient is `direction` times `size`, and `square` is the mean square of `direction`.
  void step(int row, const Units& direction, float size, float square, float rate, float damping) {
    squares_[row] += size * size * square;
    add_scaled(rows_[row], direction, -rate * size / std::sqrt(squares_[row] + damping));
  }

  std::vector<Units> rows_ = std::vector<Units>(PolicyFeatures::kRows);
  std::vector<float> squares_ = std::vector<float>(PolicyFeatures::kRows);  // of each row's gradients so far
};

}  // namespace

std::unique_ptr<PolicyNetwork> fit_policy(std::span<PolicySample> samples, int epochs, Random& random) {
  PolicyModel model(random);
  const double steps = double(samples.size()) * epochs;
  std::size_t step = 0;
  for (int epoch = 0; epoch < epochs; ++epoch) {
    shuffle(samples, random);
    // The rate falls to nothing over the second half.
    for (const PolicySample& sample : samples)
      model.learn(sample, float(std::min(1.0, 2 - 2 * double(step++) / steps)));
  }
  return model.quantised();
}

double policy_loss(const PolicyNetwork& network, std::span<const PolicySample> samples) {
  const PolicyModel model(network);
  double loss = 0;
  std::size_t moves = 0;
  for (const PolicySample& sample : samples) {
    loss += model.loss(sample);
    moves += sample.moves.size();
  }
  return loss / double(std::max<std::size_t>(moves, 1));
}

}  // namespace chuhe::train
