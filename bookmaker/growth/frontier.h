#pragma once

#include "bookmaker/growth/reach.h"

// Which searches a growing book needs most.
namespace chuhe::bookmaker {

/// One of several runs that grow copies of a database, each in its own lines.
struct Shard {
  int number = 1;
  int count = 1;
};

/// Where a book may grow.
struct GrowthLimits {
  Policy policy;
  int max_ply = 0;    ///< from the root
  int max_score = 0;  ///< a line ends once either side leads by more
  Shard shard;
};

/// A search of a new position, or one for another move in a known position.
template <Game G>
struct GrowthSearch {
  Position<G> position;                 ///< canonical
  std::vector<typename G::Move> among;  ///< the moves without a score; empty for a new position
};

/// Whether the shards have parted. Before that, they all search the same first positions.
template <Game G>
bool shards_have_parted(const ScoredGraph<G>& graph, const Shard& shard) {
  constexpr std::size_t kCommonPositions = 32;
  return shard.count > 1 && graph.nodes().size() >= kCommonPositions * std::size_t(shard.count);
}

/// Up to `count` searches, that of the likeliest line first.
template <Game G>
std::vector<GrowthSearch<G>> next_searches(const ScoredGraph<G>& graph, std::uint32_t root, const GrowthLimits& limits,
                                           std::size_t count);

}  // namespace chuhe::bookmaker
