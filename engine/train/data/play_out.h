#pragma once

#include "engine/search/searcher.h"
#include "engine/train/data/shard.h"

namespace chuhe::train {

template <Game G>
struct Contestant {
  engine::Searcher<G>* searcher;
  const engine::EvaluationSettings* evaluation;
};

/// A table that fits the cache is fastest, and holds a few moves' nodes.
constexpr std::size_t table_megabytes(std::uint64_t nodes) { return 1 + nodes / 10'000; }

/// Plays a game at so many nodes a move. It stops once the result is plain, or with `to_the_end` once a mate is seen.
template <Game G>
ScoredGame<G> play_out(const Position<G>& start, ByColor<Contestant<G>> sides, std::uint64_t nodes, bool to_the_end);

}  // namespace chuhe::train
