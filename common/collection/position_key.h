#pragma once

#include <algorithm>

#include "common/record/filters/board.h"
#include "common/rules/xiangqi/symmetry.h"

namespace chuhe::collection {

/// The Zobrist hashes of a position and of its mirror image. They cover the pieces and the side to move. In chess,
/// where a mirror image is another position, the two are equal. Databases store them, so they may never change.
template <Game G>
class PositionKey {
 public:
  explicit PositionKey(const Setup<G>& setup) {
    for (const auto square : G::Square::all()) toggle(setup.board[square], square);
    if (setup.side_to_move == Color::Black) pass_turn();
  }

  /// The key that a position shares with its mirror image.
  Key shared() const { return std::min(own_, mirror_); }
  /// Whether that is the key of the mirror image.
  bool is_mirrored() const { return mirror_ < own_; }

  /// Follows a legal move from `pos`.
  void play(const Diagram<G>& pos, typename G::Move move) {
    if constexpr (std::same_as<G, Xiangqi>) {
      toggle(pos.piece_on(move.from()), move.from());
      toggle(pos.piece_on(move.from()), move.to());
      toggle(pos.captured(move), move.to());
    } else {
      const BoardChange<G> change = pos.change(move);
      for (const auto& [piece, square] : change.removed) toggle(piece, square);
      for (const auto& [piece, square] : change.added) toggle(piece, square);
    }
    pass_turn();
  }

 private:
  void toggle(typename G::Piece piece, typename G::Square square) {
    own_ ^= kPieceKeys<G>[piece][square];
    mirror_ ^= kPieceKeys<G>[piece][std::same_as<G, Xiangqi> ? square.mirrored() : square];
  }
  void pass_turn() {
    own_ ^= kBlackToMoveKey;
    mirror_ ^= kBlackToMoveKey;
  }

  // The two games' empty boards differ too.
  Key own_ = mix_bits(G::Square::kCount);
  Key mirror_ = own_;
};

/// Like `for_each_position`, but it calls `visit(ply, pos, key, next)`.
template <Game G, class Visit>
void for_each_key(const Setup<G>& start, std::span<const typename G::Move> moves, Visit visit) {
  PositionKey<G> key(start);
  for_each_position<G>(start, moves, [&](int ply, const Diagram<G>& pos, typename G::Move next) {
    if (!visit(ply, pos, std::as_const(key), next)) return false;
    if (next) key.play(pos, next);
    return true;
  });
}

/// The move, or its mirror image. Chess has none.
template <class Move>
Move mirrored_if(bool is_mirrored, Move move) {
  if constexpr (std::same_as<Move, Xiangqi::Move>) return is_mirrored ? mirrored(move) : move;
  return move;
}

}  // namespace chuhe::collection
