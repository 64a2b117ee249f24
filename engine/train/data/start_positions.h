#pragma once

#include <span>

#include "engine/train/data/master_games.h"

namespace chuhe::train {

/// Where a self-play game begins: some way into a master game, if there are any, then a few random moves. Now and then
/// pieces are taken off first, for lopsided material and for endings. The game is not over there.
template <Game G>
Position<G> random_start(std::span<const MasterGame<G>> masters, Random& random);

}  // namespace chuhe::train
