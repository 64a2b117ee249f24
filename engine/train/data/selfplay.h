#pragma once

#include <functional>
#include <span>

#include "engine/eval/evaluator.h"
#include "engine/train/data/played_game.h"

namespace chuhe::gpu {
class Device;
}

namespace chuhe::train {

/// Fewer give labels that mislead a deeper search, and more give too few positions. docs/benchmarks.md has the figures.
inline constexpr std::int64_t kSelfPlayNodes = 1000;
/// A GPU plays a shard at a time, and idles a little at the end of each.
inline constexpr std::int64_t kMostGamesInShard = 100'000;

/// The settings of a self-play run.
template <Game G>
struct SelfPlayPlan {
  std::string folder;
  std::uint64_t seed = 1;
  std::uint64_t games = 0;  ///< the total, counting those of earlier runs with this seed
  std::uint64_t games_per_shard = 1000;
  std::uint64_t nodes = kSelfPlayNodes;  ///< the soft node limit for each move
  bool distils = false;                  ///< instead of games, make random walks with the network's static scores
  int threads = 1;
  engine::EvaluationSettings evaluation;
  std::span<const PlayedGame<G>> masters;  ///< the games to take start positions from; may be empty
  gpu::Device* device = nullptr;           ///< if set, it plays instead of the processor; for Xiangqi with a network
  std::function<bool()> should_stop = [] { return false; };  ///< any thread may ask it
};

/// How far a self-play run has come.
struct SelfPlayProgress {
  std::uint64_t games = 0;      ///< counting those of earlier runs
  std::uint64_t positions = 0;  ///< of this run alone
};

/// Plays the games that the plan's folder still lacks. On the processor, a game depends on the plan and its own number
/// alone, so the shards come out the same for any number of threads or interruptions. `on_game` is called by one thread
/// at a time.
template <Game G>
Result<SelfPlayProgress> self_play(const SelfPlayPlan<G>& plan,
                                   const std::function<void(const SelfPlayProgress&)>& on_game);

}  // namespace chuhe::train
