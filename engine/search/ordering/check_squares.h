#pragma once

#include "engine/search/ordering/threats.h"

namespace chuhe::engine {

/// For each piece type of the side to move, the squares from which it would attack the enemy king. Asking
/// `gives_check` of every quiet move costs too much, and move ordering can do without discovered checks.
template <Game G>
class CheckSquares {
 public:
  explicit CheckSquares(const Position<G>& pos) { find(pos, pos.side_to_move()); }

  bool has(typename G::PieceType type, typename G::Square square) const { return contains(squares_[type], square); }

 private:
  void find(const Position<Xiangqi>& pos, Color us) {
    using namespace xiangqi;
    using enum PieceType;
    const Bitboard occupied = pos.board().occupied();
    const Square king = pos.board().king(~us);
    const LineAttacks lines(king, occupied);
    squares_[Soldier] = soldier_origins(us, king);
    squares_[Horse] = horse_origins(king, occupied);
    squares_[Cannon] = lines.cannon();
    squares_[Chariot] = lines.chariot();
  }

  void find(const Position<Chess>& pos, Color us) {
    using namespace chess;
    using enum PieceType;
    const Square king = pos.king(~us);
    squares_[Pawn] = pawn_attacks(~us, king);
    squares_[Knight] = knight_attacks(king);
    squares_[Bishop] = bishop_attacks(king, pos.occupied());
    squares_[Rook] = rook_attacks(king, pos.occupied());
    squares_[Queen] = squares_[Bishop] | squares_[Rook];
  }

  Table<typename G::PieceType, SquareSet<G>, 8> squares_{};
};

}  // namespace chuhe::engine
