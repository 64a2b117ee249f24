#pragma once

#include "common/rules/games.h"

namespace chuhe::engine {

/// How much the hand-written evaluation looks at. Each level includes those before it.
enum class HandDetail : std::uint8_t { Placement, Mobility, Full };

/// For the side to move.
int evaluate_by_hand(const Position<Xiangqi>& pos, HandDetail detail = HandDetail::Full);

/// Material alone, which is enough to test the search on a second game.
int evaluate_by_hand(const Position<Chess>& pos, HandDetail detail = HandDetail::Full);

}  // namespace chuhe::engine
