#pragma once

#include <vector>

#include "common/rules/game.h"
#include "engine/search/score.h"

namespace chuhe::engine {

/// What endgame tables know of a root move.
template <Game G>
struct RatedRootMove {
  typename G::Move move;
  int tier = 0;                        ///< higher is better, and within one the search may choose
  Score score = kNoScore;              ///< of the tier, if it is certain
  std::vector<typename G::Move> mate;  ///< the whole line, where the score is a mate
};

template <Game G>
struct RootRating {
  std::vector<RatedRootMove<G>> moves;  ///< none if the tables lack the position
  bool by_distance = false;             ///< or else by result alone
};

}  // namespace chuhe::engine
