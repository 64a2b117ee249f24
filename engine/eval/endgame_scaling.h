#pragma once

#include "common/rules/games.h"

// Endgame scaling: corrects an evaluation in endgames whose result is known. Scores are for the side to move.
namespace chuhe::engine {

/// Scales down the lead of a side with one attacker, which seldom gets past enough defenders. Those are all the other
/// side's pieces but the king. It is constexpr so that a GPU can run it.
constexpr int scale_lone_attacker(xiangqi::PieceType attacker, bool has_advisor, int defenders, int defending_advisors,
                                  int score) {
  const bool only_advisors = defenders == defending_advisors;
  switch (attacker) {
    case xiangqi::PieceType::Chariot: return defenders < 4 ? score : score / 3;
    case xiangqi::PieceType::Cannon: return has_advisor && (only_advisors || defenders == 1) ? score : score / 16;
    case xiangqi::PieceType::Horse: return only_advisors && defenders <= 1 ? score : score / 8;
    default: return defenders == 0 ? score : score / 8;
  }
}

/// Scales down a lead that seldom wins.
inline int scale_endgame(const Position<Xiangqi>& pos, int score) {
  using enum xiangqi::PieceType;
  const xiangqi::Board& board = pos.board();
  const Color leader = score > 0 ? pos.side_to_move() : ~pos.side_to_move();
  const xiangqi::Bitboard attackers = (board.strong_pieces() | board.pieces(Soldier)) & board.pieces(leader);
  if (attackers.count() > 1) [[likely]]
    return score;
  if (!attackers) return 0;
  return scale_lone_attacker(board.piece_on(attackers.first()).type(), bool(board.pieces(leader, Advisor)),
                             board.pieces(~leader).count() - 1, board.pieces(~leader, Advisor).count(), score);
}

/// No scaling, since advisors and elephants may still promote to attackers.
inline int scale_endgame(const Position<Promotion>& /*pos*/, int score) { return score; }

/// Scales down a lead that seldom wins. Against a bare king it gives a mop-up score, which drives it to the edge.
int scale_endgame(const Position<Chess>& pos, int score);

}  // namespace chuhe::engine
