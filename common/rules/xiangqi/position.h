#pragma once

#include "common/rules/xiangqi/board.h"

namespace chuhe {

/// A valid Xiangqi position. game.h says what its members promise.
template <>
class Position<Xiangqi> {
 public:
  using Square = xiangqi::Square;
  using Piece = xiangqi::Piece;
  using Move = xiangqi::Move;

  static Position start();
  /// Refuses surplus or misplaced pieces, facing kings, and a check of the side that has just moved.
  static Result<Position> from_setup(const Setup<Xiangqi>& setup);
  Setup<Xiangqi> setup() const;

  const xiangqi::Board& board() const { return board_; }
  Piece piece_on(Square square) const { return board_.piece_on(square); }
  Color side_to_move() const { return side_; }
  Key key() const { return key_; }
  bool in_check() const { return in_check_; }
  Move last_move() const { return last_move_; }
  int fullmove_number() const { return game_ply_ / 2 + 1; }

  MoveList<Xiangqi> legal_moves() const;
  int count_legal_moves() const;
  void add_captures(MoveList<Xiangqi>& moves) const;
  void add_quiets(MoveList<Xiangqi>& moves) const;
  void add_evasions(MoveList<Xiangqi>& moves) const;
  bool is_legal(Move move) const;

  Position after(Move move) const;
  /// The position after a null move.
  Position after_null_move() const;
  Key key_after(Move move) const {
    const auto& keys = kPieceKeys<Xiangqi>;
    const Piece mover = piece_on(move.from());
    return key_ ^ kBlackToMoveKey ^ keys[mover][move.from()] ^ keys[mover][move.to()] ^ keys[captured(move)][move.to()];
  }
  BoardChange<Xiangqi> change(Move move) const {
    BoardChange<Xiangqi> change;
    change.removed.push_back({piece_on(move.from()), move.from()});
    change.added.push_back({piece_on(move.from()), move.to()});
    if (const Piece victim = captured(move)) change.removed.push_back({victim, move.to()});
    return change;
  }
  Piece captured(Move move) const { return piece_on(move.to()); }
  bool is_quiet(Move move) const { return !captured(move); }
  bool gives_check(Move move) const { return touches_zone(move, ~side_) && checks_from_zone(move); }
  /// Static exchange evaluation (SEE). It follows cannon screens and horse legs as pieces leave, and ignores pins.
  bool see_at_least(Move move, int threshold) const;

  /// Whether the side to move has a chariot or two strong pieces, and so nearly always a move to spare.
  bool zugzwang_unlikely() const {
    return board_.pieces(side_, Xiangqi::PieceType::Chariot) ||
           (board_.strong_pieces() & board_.pieces(side_)).count() >= 2;
  }

  /// Plies played since the last capture or null move, as far as they are known.
  int reversible_plies() const { return reversible_plies_; }
  /// Plies since the last capture, without a side's checks beyond its tenth and the replies to them.
  int halfmove_clock() const { return halfmove_clock_; }
  /// Plies since the last capture, without any check or reply to one.
  int checkless_clock() const { return checkless_clock_; }
  bool insufficient_material() const { return !(board_.strong_pieces() | board_.pieces(Xiangqi::PieceType::Soldier)); }

 protected:
  Position() = default;
  /// With every clock and count at zero.
  explicit Position(const xiangqi::Board& board) : board_(board) {}
  static Result<Position> validated(const Setup<Xiangqi>& setup, bool (*may_stand_on)(Piece, Square));

  bool touches_zone(Move move, Color king) const {
    using xiangqi::Bitboard;
    return bool(xiangqi::king_zone(board_.king(king)) & (Bitboard::of(move.from()) | Bitboard::of(move.to())));
  }
  bool checks_from_zone(Move move) const;

  xiangqi::Board board_;
  Key key_ = 0;
  std::int32_t game_ply_ = 0;
  std::int32_t reversible_plies_ = 0;
  std::int32_t halfmove_clock_ = 0;
  std::int32_t checkless_clock_ = 0;
  Move last_move_;
  ByColor<std::uint8_t> checks_given_{};  // since the last capture; stops at 11
  Color side_ = Color::Red;
  bool in_check_ = false;
};

inline int xiangqi::Rules::counted_plies(const Position<Xiangqi>& pos) const {
  return set == RuleSet::Eleeye ? pos.checkless_clock() : pos.halfmove_clock();
}

}  // namespace chuhe
