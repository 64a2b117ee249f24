#include "engine/train/nnue/hyperparameters.h"

#include <algorithm>
#include <cmath>

namespace chuhe::train {

Hyperparameters choose_hyperparameters(const TrainingPlan& plan, const Layout& layout, std::size_t positions) {
  // With fewer positions than this for each weight, noise soon undoes what a trained network knows. It must then move
  // slowly. With far fewer, it must also leave out the results, which are the noisiest labels.
  constexpr double kAmplePositionsPerWeight = 150;
  const double plenty = std::min(1.0, double(positions) / (kAmplePositionsPerWeight * layout.features * layout.width));
  const TrainingOptions& options = plan.options;
  const double rate =
      options.learning_rate.value_or(plan.start ? std::max(0.001 * std::pow(plenty, 1.5), 0.00002) : 0.002);
  const std::size_t batch_size = std::min<std::size_t>(
      options.batch_size.value_or(int(std::clamp<std::size_t>(positions / 10000, 1024, 32768))), positions);
  const std::size_t batches = positions / batch_size;

  // New attack weights are few and learn fast. A row's own part then forgets in about a twentieth of an epoch, whatever
  // the data's size, so only inputs that are often seen get far from their kin.
  const double full_rate = rate == 0 ? 0 : std::max(rate, 0.001 * std::sqrt(double(batch_size) / 1024));
  const double decay = rate == 0 ? 0 : std::min(20 / double(batches), 0.01) / full_rate;
  // Trained ones would lose more than little data can teach.
  const bool trained = plan.start && plan.start->has_attack_inputs();
  const double attack_rate = trained ? std::max(rate, full_rate * std::max(plenty, 0.1)) : full_rate;
  const AdamSettings attack{float(attack_rate), float(decay), float(decay / 8), 1e-6F};
  // Material stays the same for much of a game, so at that rate its rows would learn the games' results by heart.
  const AdamSettings material{attack.rate * 0.3F, attack.decay, attack.factor_decay, attack.epsilon};
  const AdamSettings dense{attack.rate * 3, attack.decay / 80, 0, attack.epsilon};
  const int epochs_from_start = plenty < 0.05 ? 1 : 2;
  return {options.epochs.value_or(plan.start ? epochs_from_start : 8),
          batch_size,
          batches,
          float(options.result_share.value_or(std::min(12 * plenty, 0.6))),
          {{{float(rate), float(options.weight_decay), 0, 1e-8F}, attack, material, dense}}};
}

}  // namespace chuhe::train
