#include "league/tune/spsa.h"

#include <algorithm>
#include <cmath>

#include "common/core/random.h"

namespace chuhe::league {
namespace {

// Spall's exponents, and his stability constant as a share of the run.
constexpr double kPerturbationDecay = 0.101;
constexpr double kGainDecay = 0.602;
constexpr double kGainDelay = 0.1;

/// The size of this pair's perturbation, relative to that of the last pair.
double perturbation_scale(const SpsaPlan& plan, std::int64_t pair) {
  return std::pow(double(plan.pairs) / double(pair + 1), kPerturbationDecay);
}

}  // namespace

Perturbation perturb(const std::vector<TunedOption>& options, const SpsaPlan& plan, std::int64_t pair) {
  Random random(mix_bits(plan.seed) + pair);
  Perturbation perturbation{.pair = pair};
  for (const TunedOption& option : options) {
    // Below a half, both engines would often get the same whole number.
    const double size = std::max(plan.step * (double(option.most) - double(option.least)), 0.5);
    const double delta =
        perturbation.deltas.emplace_back((random.below(2) == 0 ? size : -size) * perturbation_scale(plan, pair));
    const double rounding = random.fraction();  // at random, so that the mean is the value itself
    for (const int engine : {0, 1}) {
      const double value = std::floor(option.value + (engine == 0 ? delta : -delta) + rounding);
      perturbation.values[engine].push_back(std::int64_t(std::clamp(value, double(option.least), double(option.most))));
    }
  }
  return perturbation;
}

void update_values(std::vector<TunedOption>& options, const SpsaPlan& plan, const Perturbation& perturbation,
                   int lead) {
  const double delay = kGainDelay * double(plan.pairs);
  const double gain = std::pow((delay + double(plan.pairs)) / (delay + double(perturbation.pair + 1)), kGainDecay);
  const double share = plan.rate * gain / std::pow(perturbation_scale(plan, perturbation.pair), 2);
  for (std::size_t i = 0; i < options.size(); ++i) {
    TunedOption& option = options[i];
    option.value =
        std::clamp(option.value + share * perturbation.deltas[i] * lead, double(option.least), double(option.most));
  }
}

}  // namespace chuhe::league
