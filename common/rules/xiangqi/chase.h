#pragma once

#include "common/rules/xiangqi/board.h"

namespace chuhe::xiangqi {

/// The enemy pieces that a move chases. The move neither captures nor checks, and turns `before` into `after`.
Bitboard chased_by(Move move, const Board& before, const Board& after, RuleSet set);

/// The chariots of `color` that cannot leave the leg of a horse which aims at their king.
Bitboard chariots_pinned_by_horses(const Board& board, Color color);

}  // namespace chuhe::xiangqi
