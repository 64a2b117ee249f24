#pragma once

#include <functional>
#include <span>

#include "common/rating/statistics.h"
#include "engine/eval/evaluator.h"
#include "engine/train/data/master_games.h"

namespace chuhe::train {

/// A match of two networks at fixed nodes, which is fair if they have one shape.
template <Game G>
struct DuelPlan {
  engine::EvaluationSettings challenger;
  engine::EvaluationSettings holder;
  std::uint64_t seed = 1;
  std::int64_t games = 0;  ///< at most
  std::uint64_t nodes = 0;
  int threads = 1;
  std::span<const MasterGame<G>> masters;
};

/// Whether the challenger has won: by the sequential test, or else by being the better with 95 % likelihood.
bool wins_duel(const rating::Results& results);

/// Plays on from the challenger's `results`, until the test decides or the games are used up. They are the same for any
/// number of threads or interruptions. `on_pairs` is called every few pairs, and an error from it ends the match.
template <Game G>
Result<rating::Results> duel(const DuelPlan<G>& plan, rating::Results results,
                             const std::function<Result<>(const rating::Results&)>& on_pairs);

}  // namespace chuhe::train
