#pragma once

#include <functional>
#include <span>

#include "common/rating/statistics.h"
#include "engine/eval/evaluator.h"
#include "engine/train/data/played_game.h"

namespace chuhe::train {

/// The settings of a gating match, which decides whether a new network replaces the best one. Networks of one shape
/// cost the same, and play at fixed nodes. Others play on a clock that allows about as many.
template <Game G>
struct GatingPlan {
  engine::EvaluationSettings challenger;
  engine::EvaluationSettings incumbent;
  std::uint64_t seed = 1;
  std::int64_t games = 0;  ///< at most
  std::uint64_t nodes = 0;
  int threads = 1;
  std::span<const PlayedGame<G>> masters;
  std::function<bool()> should_stop = [] { return false; };  ///< any thread may ask it
};

/// Whether the two are networks whose nodes differ in cost.
bool needs_clock(const engine::EvaluationSettings& challenger, const engine::EvaluationSettings& incumbent);

/// Whether the SPRT has decided, or the games are used up.
bool is_gating_over(const rating::Results& results, std::int64_t most_games);

/// Whether the SPRT accepts H1. If it is undecided, whether the likelihood of superiority (LOS) is at least 95 %.
bool passes_gating(const rating::Results& results);

/// Resumes from the challenger's `results`, until the match is over or stopped. At fixed nodes they are the same for
/// any number of threads or interruptions. `on_pairs` is called every few pairs, by one thread at a time, and an error
/// from it ends the match.
template <Game G>
Result<rating::Results> play_gating_match(const GatingPlan<G>& plan, rating::Results results,
                                          const std::function<Result<>(const rating::Results&)>& on_pairs);

}  // namespace chuhe::train
