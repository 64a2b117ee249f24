#pragma once

#include <cstdint>
#include <string>
#include <vector>

// Simultaneous perturbation: every value is nudged up or down at random for one engine, and the other way for its
// opponent. All then move towards the winner of a pair of games.
namespace chuhe::league {

struct TunedOption {
  std::string name;
  std::int64_t start = 0;
  std::int64_t least = 0;
  std::int64_t most = 0;
  double value = 0;
};

struct SpsaPlan {
  std::int64_t pairs = 1;
  std::uint64_t seed = 1;
  double step = 0.1;   ///< the last nudge, as a share of an option's range
  double rate = 0.01;  ///< the last move for each game of a pair's lead, as a share of the nudge
};

/// The values for the two engines of a pair.
struct Perturbation {
  std::int64_t pair = 0;
  std::vector<std::int64_t> values[2];
  std::vector<double> nudges;  ///< for the first engine
};

Perturbation perturb(const std::vector<TunedOption>& options, const SpsaPlan& plan, std::int64_t pair);
/// `lead` is the first engine's wins less its losses.
void learn(std::vector<TunedOption>& options, const SpsaPlan& plan, const Perturbation& tried, int lead);

}  // namespace chuhe::league
