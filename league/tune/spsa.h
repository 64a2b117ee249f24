#pragma once

#include <cstdint>
#include <string>
#include <vector>

// SPSA (simultaneous perturbation stochastic approximation). Each value is raised or lowered at random for one engine,
// and changed the other way for its opponent. After a pair of games, all values move towards the winner's.
namespace chuhe::league {

/// An engine option under tuning, with its range and its current value.
struct TunedOption {
  std::string name;
  std::int64_t start = 0;
  std::int64_t least = 0;
  std::int64_t most = 0;
  double value = 0;
};

/// The length and the step sizes of a run.
struct SpsaPlan {
  std::int64_t pairs = 1;
  std::uint64_t seed = 1;
  double step = 0.1;   ///< the last perturbation, as a share of an option's range
  double rate = 0.01;  ///< the last update per game won, as a share of the perturbation
};

/// The values for the two engines of a pair.
struct Perturbation {
  std::int64_t pair = 0;
  std::vector<std::int64_t> values[2];
  std::vector<double> deltas;  ///< added for the first engine, and subtracted for the second
};

Perturbation perturb(const std::vector<TunedOption>& options, const SpsaPlan& plan, std::int64_t pair);
/// Takes one SPSA step. `lead` is the first engine's wins less its losses.
void update_values(std::vector<TunedOption>& options, const SpsaPlan& plan, const Perturbation& perturbation, int lead);

}  // namespace chuhe::league
