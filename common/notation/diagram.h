#pragma once

#include <string>
#include <type_traits>

#include "common/rules/games.h"

namespace chuhe {
namespace xiangqi {

/// A setup on which moves can be named and played, valid or not: books hold puzzles without a king. On a valid setup
/// its legal moves are those of the position.
class Diagram {
 public:
  explicit Diagram(const Setup<Xiangqi>& setup);
  /// Implicit, since every position is a diagram.
  Diagram(const Position<Xiangqi>& pos) : board_(pos.board()), side_(pos.side_to_move()) {}
  /// Its promotions are legal too, until the next move.
  Diagram(const Position<Promotion>& pos);

  Setup<Xiangqi> setup() const;
  const Board& board() const { return board_; }
  Piece piece_on(Square square) const { return board_.piece_on(square); }
  Piece captured(Move move) const { return is_promotion(move) ? Piece() : piece_on(move.to()); }
  Color side_to_move() const { return side_; }

  bool has_promotion_rule() const { return has_promotion_rule_; }

  bool is_legal(Move move) const {
    if (is_promotion(move)) return move.to().index() < Square::kCount && promotable_.has(move.to());
    return move.from().index() < Square::kCount && move.to().index() < Square::kCount &&
           board_.pieces(side_).has(move.from()) && board_.can_reach(move) &&
           captured(move).type() != PieceType::King && (!has_king() || board_.is_safe(move));
  }
  bool in_check() const { return has_king() && board_.checkers_of(side_); }
  bool has_legal_move() const;

  void play(Move move) {
    if (is_promotion(move))
      board_.replace({side_, PieceType::Soldier}, move.to());
    else
      board_.play(move);
    promotable_ = {};
    side_ = ~side_;
  }

 private:
  bool has_king() const { return bool(board_.pieces(side_, PieceType::King)); }

  Board board_;
  Bitboard promotable_{};
  Color side_;
  bool has_promotion_rule_ = false;
};

}  // namespace xiangqi

/// What the moves of a record are played on. In chess it has to be a valid position.
template <Game G>
using Diagram = std::conditional_t<std::same_as<G, Xiangqi>, xiangqi::Diagram, Position<G>>;

inline Result<Diagram<Xiangqi>> to_diagram(const Setup<Xiangqi>& setup) { return xiangqi::Diagram(setup); }
inline Result<Diagram<Chess>> to_diagram(const Setup<Chess>& setup) { return Position<Chess>::from_setup(setup); }

/// Plays a legal move in place.
inline void play(Diagram<Xiangqi>& pos, Xiangqi::Move move) { pos.play(move); }
inline void play(Diagram<Chess>& pos, Chess::Move move) { pos = pos.after(move); }

/// Why a move is illegal, such as "the horse cannot move from h0 to f1".
std::string explain_illegal(const Diagram<Xiangqi>& pos, Xiangqi::Move move);
std::string explain_illegal(const Diagram<Chess>& pos, Chess::Move move);

/// The legal moves that a text fits. More than one means that it is ambiguous.
template <Game G>
using Candidates = FixedVector<typename G::Move, 16>;

}  // namespace chuhe
