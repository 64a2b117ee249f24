#pragma once

#include "common/rules/games.h"

// Endgame scaling: corrects an evaluation in endgames whose result is known. Scores are for the side to move.
namespace chuhe::engine {

/// Scales down a lead that seldom wins: a lone attacker seldom gets past enough defenders.
inline int scale_endgame(const Position<Xiangqi>& pos, int score) {
  using enum xiangqi::PieceType;
  const xiangqi::Board& board = pos.board();
  const Color leader = score > 0 ? pos.side_to_move() : ~pos.side_to_move();
  const xiangqi::Bitboard attackers = (board.strong_pieces() | board.pieces(Soldier)) & board.pieces(leader);
  if (attackers.count() > 1) [[likely]]
    return score;
  if (!attackers) return 0;

  const int defenders = board.pieces(~leader).count() - 1;
  const bool only_advisors = defenders == board.pieces(~leader, Advisor).count();
  switch (board.piece_on(attackers.first()).type()) {
    case Chariot: return defenders < 4 ? score : score / 3;
    case Cannon: return board.pieces(leader, Advisor) && (only_advisors || defenders == 1) ? score : score / 16;
    case Horse: return only_advisors && defenders <= 1 ? score : score / 8;
    default: return defenders == 0 ? score : score / 8;
  }
}

/// No scaling, since advisors and elephants may still promote to attackers.
inline int scale_endgame(const Position<Promotion>& /*pos*/, int score) { return score; }

/// Scales down a lead that seldom wins. Against a bare king it gives a mop-up score, which drives it to the edge.
int scale_endgame(const Position<Chess>& pos, int score);

}  // namespace chuhe::engine
