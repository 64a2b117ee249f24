#pragma once

#include <functional>
#include <span>

#include "common/rating/statistics.h"
#include "engine/eval/evaluator.h"
#include "engine/train/data/played_game.h"

namespace chuhe::train {

/// The settings of a gating match, which decides whether a new network replaces the best one. It is played at fixed
/// nodes, which is fair if both networks have the same size.
template <Game G>
struct GatingPlan {
  engine::EvaluationSettings challenger;
  engine::EvaluationSettings incumbent;
  std::uint64_t seed = 1;
  std::int64_t games = 0;  ///< at most
  std::uint64_t nodes = 0;
  int threads = 1;
  std::span<const PlayedGame<G>> masters;
};

/// Whether the SPRT accepts H1. If it is undecided, whether the likelihood of superiority (LOS) is at least 95 %.
bool passes_gating(const rating::Results& results);

/// Resumes from the challenger's `results`, until the SPRT decides or the games are used up. They are the same for any
/// number of threads or interruptions. `on_pairs` is called every few pairs, and an error from it ends the match.
template <Game G>
Result<rating::Results> play_gating_match(const GatingPlan<G>& plan, rating::Results results,
                                          const std::function<Result<>(const rating::Results&)>& on_pairs);

}  // namespace chuhe::train
