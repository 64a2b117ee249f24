#include "engine/train/nnue/hyperparameters.h"

#include <algorithm>

namespace chuhe::train {

Hyperparameters choose_hyperparameters(const TrainingPlan& plan, const Layout& layout, std::size_t positions) {
  // With fewer positions than this for each weight, noise soon undoes what a trained network knows. It must then move
  // slowly. With far fewer, it must also leave out the results, which are the noisiest labels.
  constexpr double kAmplePositionsPerWeight = 150;
  const double plenty = std::min(1.0, double(positions) / (kAmplePositionsPerWeight * layout.features * layout.width));
  const TrainingOptions& options = plan.options;
  const double rate = options.learning_rate.value_or(plan.start ? std::max(0.001 * plenty, 0.00002) : 0.002);
  const std::size_t batch_size = std::min<std::size_t>(
      options.batch_size.value_or(int(std::clamp<std::size_t>(positions / 5000, 2048, 32768))), positions);
  const std::size_t batches = positions / batch_size;

  // Attack units are few and learn fast. A row's own part forgets in about a sixth of an epoch, whatever the data's
  // size, so only inputs that are often seen get far from their kin.
  const double attack_rate = rate == 0 ? 0 : std::max(rate, 0.0015);
  const double attack_decay = rate == 0 ? 0 : std::min(6 / double(batches), 0.01) / attack_rate;
  return {options.epochs.value_or(plan.start ? 3 : 8),
          batch_size,
          batches,
          float(options.result_share.value_or(std::min(3 * plenty, 0.15))),
          {float(rate), float(options.weight_decay), 0, 1e-8F},
          {float(attack_rate), float(attack_decay), float(attack_decay / 10), 1e-6F}};
}

}  // namespace chuhe::train
