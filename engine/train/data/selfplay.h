#pragma once

#include <functional>
#include <span>

#include "engine/eval/evaluator.h"
#include "engine/train/data/played_game.h"

namespace chuhe::train {

/// The settings of a self-play run.
template <Game G>
struct SelfPlayPlan {
  std::string folder;
  std::uint64_t seed = 1;
  std::uint64_t games = 0;  ///< the total, counting those of earlier runs with this seed
  std::uint64_t games_per_shard = 1000;
  std::uint64_t nodes = 3000;  ///< the soft node limit for each move
  int threads = 1;
  engine::EvaluationSettings evaluation;
  std::span<const PlayedGame<G>> masters;  ///< the games to take start positions from; may be empty
};

/// How far a self-play run has come.
struct SelfPlayProgress {
  std::uint64_t games = 0;      ///< counting those of earlier runs
  std::uint64_t positions = 0;  ///< of this run alone
};

/// Plays the games that the plan's folder still lacks. A game depends on the plan and its own number alone, so the
/// shards come out the same for any number of threads or interruptions. `on_game` is called by one thread at a time.
template <Game G>
Result<SelfPlayProgress> self_play(const SelfPlayPlan<G>& plan,
                                   const std::function<void(const SelfPlayProgress&)>& on_game);

}  // namespace chuhe::train
