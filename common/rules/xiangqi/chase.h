#pragma once

#include "common/rules/xiangqi/board.h"

namespace chuhe::xiangqi {

/// The enemy pieces that a move chases. The move neither captures nor checks, and turns `before` into `after`.
Bitboard chased_by(Move move, const Board& before, const Board& after, RuleSet set);

/// `chased_by` under `RuleSet::Eleeye`, given the board after the move. ElephantEye looks only at the piece that moved,
/// across its line of movement, and stops at the first victim.
Bitboard chased_by_eleeye_rules(Move move, const Board& board);

/// The pieces of `color` that can be chased at all: not the king, and no soldier short of the river.
Bitboard possible_victims(const Board& board, Color color);

/// Whether an attack on the victim is a chase even if the victim is protected.
bool victim_is_worth_more(PieceType attacker, PieceType victim, RuleSet set);

/// The chariots of `color` that cannot leave the leg of a horse which aims at their king.
Bitboard chariots_pinned_by_horses(const Board& board, Color color);

}  // namespace chuhe::xiangqi
