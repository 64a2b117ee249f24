#pragma once

#include <functional>
#include <span>

#include "common/core/result.h"
#include "engine/eval/evaluator.h"
#include "engine/search/policy/policy_sampler.h"
#include "engine/train/data/played_game.h"

namespace chuhe::train {

/// The self-play whose searches the policy network learns from.
struct PolicyPlan {
  std::span<const PlayedGame<Xiangqi>> masters;
  engine::EvaluationSettings evaluation;
  std::uint64_t games = 1500;
  std::uint64_t nodes = 4000;
  std::uint64_t seed = 1;
  int threads = 1;
};

struct PolicySamples {
  std::vector<engine::PolicySample> training;
  std::vector<engine::PolicySample> held_out;  ///< from one game in twenty
};

/// Plays the games, and keeps a few dozen nodes of each search. They do not depend on the number of threads.
/// `on_game` hears how many games are done, from one thread at a time.
Result<PolicySamples> sample_searches(const PolicyPlan& plan, const std::function<void(std::uint64_t)>& on_game);

}  // namespace chuhe::train
