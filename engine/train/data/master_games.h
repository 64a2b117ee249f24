#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/core/random.h"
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

/// Mixes the games into a hash, by which work can tell later whether it was begun with these.
template <Game G>
std::uint64_t mix_games(std::uint64_t hash, std::span<const MasterGame<G>> games) {
  for (const MasterGame<G>& game : games) hash = mix_bits(hash + game.start.key() + game.moves.size());
  return hash;
}

/// Reads a table with a game on each line: a FEN, a result and moves in coordinates, separated by tabs. A header line
/// may give the columns `fen`, `result` and `moves` in another order. `-` is standard input.
template <Game G>
Result<MasterGames<G>> read_master_games(const std::string& path);

}  // namespace chuhe::train
