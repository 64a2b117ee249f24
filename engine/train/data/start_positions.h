#pragma once

#include <span>

#include "engine/train/data/played_game.h"

namespace chuhe::train {

/// A start position for self-play: a random position of a master game, if there are any, then a few random moves.
/// Sometimes pieces are removed first, to get material imbalances and endgames. The game is never over already.
template <Game G>
Position<G> random_start(std::span<const PlayedGame<G>> masters, Random& random);

}  // namespace chuhe::train
