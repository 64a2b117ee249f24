#pragma once

#include "engine/search/searcher.h"
#include "engine/train/data/shard.h"

namespace chuhe::train {

/// One side of a game. Both sides may share a searcher.
template <Game G>
struct Player {
  engine::Searcher<G>* searcher;
  const engine::EvaluationSettings* evaluation;
};

/// The size of the transposition table: enough for a few moves, and small enough to stay in the cache.
constexpr std::size_t tt_megabytes(std::uint64_t nodes) { return 1 + nodes / 10'000; }

/// Plays a game with a soft limit of `nodes` a move, and adjudicates it once the result is clear. With `play_to_mate`,
/// a won game goes on until the search sees a mate.
template <Game G>
ScoredGame<G> play_game(const Position<G>& start, ByColor<Player<G>> sides, std::uint64_t nodes, bool play_to_mate);

}  // namespace chuhe::train
