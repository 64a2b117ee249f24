#pragma once

#include <string>
#include <vector>

#include "common/rules/games.h"

namespace chuhe::train {

template <Game G>
struct MasterGame {
  Position<G> start;
  Outcome outcome;  ///< Ongoing if unknown
  std::vector<typename G::Move> moves;
};

template <Game G>
struct MasterGames {
  std::vector<MasterGame<G>> games;
  std::vector<Error> rejects;  ///< each as `file:line: cause`
};

/// Reads a table with a game on each line: a FEN, a result and moves in coordinates, separated by tabs. A header line
/// may give the columns `fen`, `result` and `moves` in another order. `-` is standard input.
template <Game G>
Result<MasterGames<G>> read_master_games(const std::string& path);

}  // namespace chuhe::train
