#pragma once

#include <vector>

#include "common/rules/game.h"
#include "engine/search/score.h"

namespace chuhe::engine {

/// What endgame tables know of a root move.
template <Game G>
struct RankedRootMove {
  typename G::Move move;
  int rank = 0;                        ///< higher is better; the search chooses among equals
  Score score = kNoScore;              ///< if it is certain
  std::vector<typename G::Move> mate;  ///< the whole line, where the score is a mate
};

/// What endgame tables know of all the root moves.
template <Game G>
struct RootRanking {
  std::vector<RankedRootMove<G>> moves;  ///< none if the tables lack the position
  bool by_distance = false;              ///< ranked by distance (DTZ or DTM), and not by WDL alone
};

}  // namespace chuhe::engine
