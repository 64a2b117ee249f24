#include "league/tune/spsa.h"

#include <algorithm>
#include <cmath>

#include "common/core/random.h"

namespace chuhe::league {
namespace {

// Spall's exponents, and the share of the run by which the gain's fall is put off.
constexpr double kNudgeDecay = 0.101;
constexpr double kGainDecay = 0.602;
constexpr double kGainDelay = 0.1;

/// This pair's nudge, in last nudges.
double nudge_scale(const SpsaPlan& plan, std::int64_t pair) {
  return std::pow(double(plan.pairs) / double(pair + 1), kNudgeDecay);
}

}  // namespace

Perturbation perturb(const std::vector<TunedOption>& options, const SpsaPlan& plan, std::int64_t pair) {
  Random random(mix_bits(plan.seed) + pair);
  Perturbation tried{.pair = pair};
  for (const TunedOption& option : options) {
    // Below a half, both engines would often get the same whole number.
    const double size = std::max(plan.step * (double(option.most) - double(option.least)), 0.5);
    const double nudge = tried.nudges.emplace_back((random.below(2) == 0 ? size : -size) * nudge_scale(plan, pair));
    const double rounding = random.fraction();  // at random, so that the mean is the value itself
    for (const int engine : {0, 1}) {
      const double value = std::floor(option.value + (engine == 0 ? nudge : -nudge) + rounding);
      tried.values[engine].push_back(std::int64_t(std::clamp(value, double(option.least), double(option.most))));
    }
  }
  return tried;
}

void learn(std::vector<TunedOption>& options, const SpsaPlan& plan, const Perturbation& tried, int lead) {
  const double delay = kGainDelay * double(plan.pairs);
  const double gain = std::pow((delay + double(plan.pairs)) / (delay + double(tried.pair + 1)), kGainDecay);
  const double share = plan.rate * gain / std::pow(nudge_scale(plan, tried.pair), 2);
  for (std::size_t i = 0; i < options.size(); ++i) {
    TunedOption& option = options[i];
    option.value = std::clamp(option.value + share * tried.nudges[i] * lead, double(option.least), double(option.most));
  }
}

}  // namespace chuhe::league
