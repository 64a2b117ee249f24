#pragma once

#include "common/rules/games.h"

namespace chuhe::engine {

template <Game G>
using SquareSet = std::conditional_t<OnXiangqiBoard<G>, xiangqi::Bitboard, chess::Bitboard>;

inline bool contains(xiangqi::Bitboard set, xiangqi::Square square) { return set.has(square); }
inline bool contains(chess::Bitboard set, chess::Square square) { return (set & chess::bit(square)) != 0; }

/// The squares that the opponent attacks, ignoring pins. Move ordering asks whether a move flees or meets an attack.
template <Game G>
class Threats {
 public:
  using Square = typename G::Square;
  using Type = typename G::PieceType;

  Threats() = default;
  /// In check every square counts as attacked, which keeps evasions apart from other moves.
  explicit Threats(const Position<G>& pos) {
    if (pos.in_check())
      all_ = ~all_;
    else
      find(pos, ~pos.side_to_move());
  }

  SquareSet<G> all() const { return all_; }
  /// Those that a piece cheaper than one of this type attacks.
  SquareSet<G> by_cheaper(Type type) const { return by_cheaper_[type]; }
  bool on(Square square) const { return contains(all_, square); }
  /// 1 if a piece of this type flees a cheaper attacker, -1 if it walks into one, 0 for both or neither.
  int escape(Type type, typename G::Move move) const {
    return int(contains(by_cheaper_[type], move.from())) - int(contains(by_cheaper_[type], move.to()));
  }

 private:
  void find(const Position<Xiangqi>& pos, Color them) {
    using namespace xiangqi;
    using enum PieceType;
    const Board& board = pos.board();
    const Bitboard occupied = board.occupied();
    all_ = soldier_attacks(them, board.pieces(them, Soldier));
    for (const Square from : board.pieces(them, Advisor)) all_ |= advisor_attacks(from);
    for (const Square from : board.pieces(them, Elephant)) all_ |= elephant_attacks(from, occupied);
    by_cheaper_[Horse] = by_cheaper_[Cannon] = all_;
    for (const Square from : board.pieces(them, Horse)) all_ |= horse_attacks(from, occupied);
    for (const Square from : board.pieces(them, Cannon)) all_ |= LineAttacks(from, occupied).cannon();
    by_cheaper_[Chariot] = all_;
    for (const Square from : board.pieces(them, Chariot)) all_ |= LineAttacks(from, occupied).chariot();
    all_ |= king_attacks(board.king(them));
  }

  void find(const Position<Chess>& pos, Color them) {
    using namespace chess;
    using enum PieceType;
    const Bitboard occupied = pos.occupied();
    const Bitboard ahead = forward(them, pos.pieces(them, Pawn));
    all_ = (ahead & ~kFileA) >> 1 | (ahead << 1 & ~kFileA);
    by_cheaper_[Knight] = by_cheaper_[Bishop] = all_;
    for (const Square from : Squares{pos.pieces(them, Knight)}) all_ |= knight_attacks(from);
    for (const Square from : Squares{pos.pieces(them, Bishop)}) all_ |= bishop_attacks(from, occupied);
    by_cheaper_[Rook] = all_;
    for (const Square from : Squares{pos.pieces(them, Rook)}) all_ |= rook_attacks(from, occupied);
    by_cheaper_[Queen] = all_;
    for (const Square from : Squares{pos.pieces(them, Queen)})
      all_ |= bishop_attacks(from, occupied) | rook_attacks(from, occupied);
    all_ |= king_attacks(pos.king(them));
  }

  SquareSet<G> all_{};
  Table<Type, SquareSet<G>, 8> by_cheaper_{};
};

}  // namespace chuhe::engine
