#pragma once

#include "common/rules/xiangqi/attacks.h"

namespace chuhe::xiangqi {

/// Where the pieces stand and what they attack, whoever is to move. Both kings are on it.
class Board {
 public:
  Piece piece_on(Square square) const { return pieces_[square]; }
  Square king(Color color) const { return kings_[color]; }
  Bitboard occupied() const { return by_type_[PieceType::None]; }
  Bitboard pieces(Color color) const { return by_color_[color]; }
  Bitboard pieces(PieceType type) const { return by_type_[type]; }
  Bitboard pieces(Color color, PieceType type) const { return by_color_[color] & by_type_[type]; }
  /// Chariots, cannons and horses.
  Bitboard strong_pieces() const {
    return pieces(PieceType::Chariot) | pieces(PieceType::Cannon) | pieces(PieceType::Horse);
  }

  void put(Piece piece, Square square) {
    const Bitboard point = Bitboard::of(square);
    pieces_[square] = piece;
    by_type_[PieceType::None] |= point;
    by_type_[piece.type()] |= point;
    by_color_[piece.color()] |= point;
    if (piece.type() == PieceType::King) kings_[piece.color()] = square;
  }

  /// For a piece of the same colour.
  void replace(Piece piece, Square square) {
    by_type_[pieces_[square].type()] ^= Bitboard::of(square);
    put(piece, square);
  }

  void play(Move move) {
    const Bitboard from = Bitboard::of(move.from());
    const Bitboard to = Bitboard::of(move.to());
    const Piece mover = pieces_[move.from()];
    by_type_[pieces_[move.to()].type()] ^= to;  // removes the victim, or else marks the point as occupied
    by_type_[PieceType::None] ^= from;
    by_type_[mover.type()] ^= from | to;
    by_color_[mover.color()] ^= from | to;
    by_color_[~mover.color()] &= ~to;
    pieces_[move.from()] = Piece();
    pieces_[move.to()] = mover;
    if (mover.type() == PieceType::King) kings_[mover.color()] = move.to();
  }

  /// The points where the piece on `from` could capture, pins aside.
  Bitboard attacks_from(Square from) const {
    const Piece piece = piece_on(from);
    switch (piece.type()) {
      case PieceType::Soldier: return soldier_attacks(piece.color(), from);
      case PieceType::Advisor: return advisor_attacks(from);
      case PieceType::Elephant: return elephant_attacks(from, occupied());
      case PieceType::Horse: return horse_attacks(from, occupied());
      case PieceType::Cannon: return LineAttacks(from, occupied()).cannon();
      case PieceType::Chariot: return LineAttacks(from, occupied()).chariot();
      case PieceType::King: return king_attacks(from);
      case PieceType::None: break;
    }
    return {};
  }

  /// Whether the piece on the move's origin moves that way, its king's safety aside.
  bool can_reach(Move move) const {
    const Piece mover = piece_on(move.from());
    const Piece victim = piece_on(move.to());
    if (victim && victim.color() == mover.color()) return false;
    if (mover.type() == PieceType::Cannon && !victim)
      return LineAttacks(move.from(), occupied()).chariot().has(move.to());
    return attacks_from(move.from()).has(move.to());
  }

  /// The pieces of `color` that attack `target` if just `present` are on the board, pins aside.
  Bitboard attackers(Color color, Square target, Bitboard present) const {
    const LineAttacks lines(target, present);
    const Bitboard all = (lines.chariot() & pieces(PieceType::Chariot)) | (lines.cannon() & pieces(PieceType::Cannon)) |
                         (horse_origins(target, present) & pieces(PieceType::Horse)) |
                         (soldier_origins(color, target) & pieces(PieceType::Soldier)) |
                         (elephant_attacks(target, present) & pieces(PieceType::Elephant)) |
                         (advisor_attacks(target) & pieces(PieceType::Advisor)) |
                         (king_attacks(target) & pieces(PieceType::King));
    return all & pieces(color) & present;
  }

  /// The pieces of `color` that would check an enemy king on `target`. A king that faces it is one.
  Bitboard checkers(Color color, Square target, Bitboard present) const {
    const LineAttacks lines(target, present);
    const Bitboard all = (lines.chariot() & (pieces(PieceType::Chariot) | pieces(PieceType::King))) |
                         (lines.cannon() & pieces(PieceType::Cannon)) |
                         (horse_origins(target, present) & pieces(PieceType::Horse)) |
                         (soldier_origins(color, target) & pieces(PieceType::Soldier));
    return all & pieces(color);
  }

  Bitboard checkers_of(Color color) const { return checkers(~color, king(color), occupied()); }

  /// Whether the mover's king is safe after the move.
  bool is_safe(Move move) const {
    const Color us = piece_on(move.from()).color();
    const Bitboard to = Bitboard::of(move.to());
    const Square king_after = move.from() == king(us) ? move.to() : king(us);
    return !(checkers(~us, king_after, (occupied() ^ Bitboard::of(move.from())) | to) & ~to);
  }

 private:
  ByType<Bitboard> by_type_{};  // all pieces under None
  ByColor<Bitboard> by_color_{};
  BySquare<Piece> pieces_{};
  ByColor<Square> kings_{};
};

}  // namespace chuhe::xiangqi
