#pragma once

#include <functional>
#include <span>

#include "engine/eval/evaluator.h"
#include "engine/train/data/master_games.h"

namespace chuhe::train {

template <Game G>
struct SelfPlayPlan {
  std::string folder;
  std::uint64_t seed = 1;
  std::uint64_t games = 0;  ///< in all, with those of earlier runs of this seed
  std::uint64_t games_per_shard = 1000;
  std::uint64_t nodes = 3000;  ///< a move; the iteration that passes it is finished
  int threads = 1;
  engine::EvaluationSettings evaluation;
  std::span<const MasterGame<G>> masters;
};

struct SelfPlayCount {
  std::uint64_t games = 0;      ///< with those that were there
  std::uint64_t positions = 0;  ///< new ones
};

/// Plays those of the plan's games that its folder lacks. A game depends on the plan and its own number alone, so the
/// shards come out the same for any number of threads or interruptions. `on_game` is called by one thread at a time.
template <Game G>
Result<SelfPlayCount> self_play(const SelfPlayPlan<G>& plan, const std::function<void(const SelfPlayCount&)>& on_game);

}  // namespace chuhe::train
