#pragma once

#include <span>
#include <vector>

#include "common/core/random.h"
#include "common/rules/games.h"

namespace chuhe::train {

/// A game's main line and result. Self-play starts from such games, and the Texel tuner learns from them.
template <Game G>
struct PlayedGame {
  Position<G> start;
  Outcome outcome;  ///< Ongoing if unknown
  std::vector<typename G::Move> moves;
};

/// Mixes the games into `hash`. A run stores it, to notice when it is resumed with other games.
template <Game G>
std::uint64_t hash_games(std::uint64_t hash, std::span<const PlayedGame<G>> games) {
  for (const PlayedGame<G>& game : games) hash = mix_bits(hash + game.start.key() + game.moves.size());
  return hash;
}

}  // namespace chuhe::train
