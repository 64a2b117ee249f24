#pragma once

#include "common/core/result.h"
#include "common/rules/chess/attacks.h"

namespace chuhe {

/// A valid position of orthodox chess. game.h says what its members promise.
template <>
class Position<Chess> {
 public:
  using Square = chess::Square;
  using Piece = chess::Piece;
  using PieceType = chess::PieceType;
  using Move = chess::Move;
  using Bitboard = chess::Bitboard;

  static Position start();
  /// Refuses impossible material, pawns on the end ranks, rights that the board contradicts, and a check of the side
  /// that has just moved. An en passant square is kept only if the capture is legal.
  static Result<Position> from_setup(const Setup<Chess>& setup);
  Setup<Chess> setup() const;

  Piece piece_on(Square square) const { return board_[square]; }
  Bitboard occupied() const { return by_color_[Color::White] | by_color_[Color::Black]; }
  Bitboard pieces(Color color) const { return by_color_[color]; }
  Bitboard pieces(PieceType type) const { return by_type_[type]; }
  Bitboard pieces(Color color, PieceType type) const { return by_color_[color] & by_type_[type]; }
  Square king(Color color) const { return chess::first(pieces(color, PieceType::King)); }
  /// The pieces of `color` that attack `target` if just `present` are on the board.
  Bitboard attackers(Color color, Square target, Bitboard present) const {
    const Bitboard queens = pieces(PieceType::Queen);
    const Bitboard all = (chess::pawn_attacks(~color, target) & pieces(PieceType::Pawn)) |
                         (chess::knight_attacks(target) & pieces(PieceType::Knight)) |
                         (chess::bishop_attacks(target, present) & (pieces(PieceType::Bishop) | queens)) |
                         (chess::rook_attacks(target, present) & (pieces(PieceType::Rook) | queens)) |
                         (chess::king_attacks(target) & pieces(PieceType::King));
    return all & pieces(color) & present;
  }
  /// The pawns that may legally capture en passant.
  Bitboard en_passant_capturers() const;

  Color side_to_move() const { return side_; }
  const chess::Rights& rights() const { return rights_; }
  Key key() const { return key_; }
  Bitboard checkers() const { return checkers_; }
  bool in_check() const { return checkers_ != 0; }
  Move last_move() const { return last_move_; }
  int fullmove_number() const { return game_ply_ / 2 + 1; }

  MoveList<Chess> legal_moves() const;
  int count_legal_moves() const;
  void add_captures(MoveList<Chess>& moves) const;
  void add_quiets(MoveList<Chess>& moves) const;
  void add_evasions(MoveList<Chess>& moves) const;
  bool is_legal(Move move) const;

  Position after(Move move) const;
  /// The position after a null move.
  Position after_null_move() const;
  Key key_after(Move move) const;
  BoardChange<Chess> change(Move move) const;
  bool is_castling(Move move) const {
    const int files = move.to().file() - move.from().file();
    return piece_on(move.from()).type() == PieceType::King && (files == 2 || files == -2);
  }
  bool is_en_passant(Move move) const {
    return move.to() == rights_.en_passant && piece_on(move.from()).type() == PieceType::Pawn;
  }
  Piece captured(Move move) const { return is_en_passant(move) ? Piece(~side_, PieceType::Pawn) : piece_on(move.to()); }
  bool is_quiet(Move move) const { return !captured(move) && move.promotion() == PieceType::None; }
  bool gives_check(Move move) const;
  /// Static exchange evaluation (SEE). Pieces behind the capturers join in, and pins are ignored.
  bool see_at_least(Move move, int threshold) const;

  bool zugzwang_unlikely() const { return (pieces(side_) & ~pieces(PieceType::Pawn) & ~pieces(PieceType::King)) != 0; }

  /// Plies played since the last capture, pawn move or null move, as far as they are known.
  int reversible_plies() const { return reversible_plies_; }
  int halfmove_clock() const { return halfmove_clock_; }
  /// A lone knight, or only bishops on one colour of square.
  bool insufficient_material() const;

 private:
  Position() = default;

  /// Whether the move only shifts a piece, and perhaps takes the one on its target.
  bool is_plain(Move move) const {
    return move.promotion() == PieceType::None && !is_castling(move) && !is_en_passant(move);
  }
  /// The pieces of the side to move that check after a plain move.
  Bitboard checkers_after(Move move) const;
  void put(Piece piece, Square square);
  void remove(Square square);
  void set_rights(const chess::Rights& rights);
  Result<> validate(const chess::Rights& rights) const;

  chess::ByType<Bitboard> by_type_{};
  ByColor<Bitboard> by_color_{};
  chess::BySquare<Piece> board_{};
  Bitboard checkers_ = 0;
  Key key_ = 0;
  std::int32_t game_ply_ = 0;
  std::int32_t reversible_plies_ = 0;
  std::int32_t halfmove_clock_ = 0;
  Move last_move_;
  chess::Rights rights_;
  Color side_ = Color::White;
};

inline int chess::Rules::counted_plies(const Position<Chess>& pos) const { return pos.halfmove_clock(); }

inline Ruling chess::Rules::judge_cycle(std::span<const Position<Chess>> /*cycle*/) const {
  return {Outcome::Draw, Reason::Repetition};
}

}  // namespace chuhe
