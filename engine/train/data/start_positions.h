#pragma once

#include <span>

#include "engine/train/data/played_game.h"

namespace chuhe::train {

/// Where in a game a start position is taken from.
enum class StartPolicy : std::uint8_t {
  Early,     ///< for self-play, which reaches the endgame anyway
  Anywhere,  ///< for short lines
};

/// One of the legal `moves`. A move that loses material by SEE is drawn again, once.
template <Game G>
typename G::Move random_move(const Position<G>& pos, const MoveList<G>& moves, Random& random) {
  const auto move = moves[random.below(moves.size())];
  return pos.see_at_least(move, 0) ? move : moves[random.below(moves.size())];
}

/// A start position for self-play: a random position of a master game, if there are any, then a few random moves.
/// Sometimes pieces are removed first, to get material imbalances and endgames. The game is never over already.
template <Game G>
Position<G> random_start(std::span<const PlayedGame<G>> masters, Random& random,
                         StartPolicy policy = StartPolicy::Early);

}  // namespace chuhe::train
