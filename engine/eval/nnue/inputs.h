#pragma once

#include "common/rules/games.h"

// What the network sees of a position. The engine and the trainer both go through here.
namespace chuhe::engine {

inline constexpr int kMostPieces = 32;

inline Xiangqi::Square king_square(const Position<Xiangqi>& pos, Color color) { return pos.board().king(color); }
inline Chess::Square king_square(const Position<Chess>& pos, Color color) { return pos.king(color); }
inline xiangqi::Bitboard occupied_squares(const Position<Xiangqi>& pos) { return pos.board().occupied(); }
inline chess::Squares occupied_squares(const Position<Chess>& pos) { return {pos.occupied()}; }
inline int piece_count(const Position<Xiangqi>& pos) { return pos.board().occupied().count(); }
inline int piece_count(const Position<Chess>& pos) { return std::popcount(pos.occupied()); }

constexpr bool can_occur(Xiangqi::Piece piece, Xiangqi::Square square) { return xiangqi::may_stand_on(piece, square); }
constexpr bool can_occur(Chess::Piece piece, Chess::Square square) {
  return piece.type() != Chess::PieceType::Pawn || (square.rank() > 0 && square.rank() < 7);
}

/// One side's way of looking at the board: from its own edge, and mirrored if that puts its king on the left.
struct View {
  Color side = Color::White;
  bool mirrored = false;

  template <class Square>
  static constexpr View of(Color side, Square king) {
    return {side, king.file() > (Square::kFiles - 1) / 2};
  }
  constexpr int index() const { return int(side) * 2 + int(mirrored); }
  constexpr bool operator==(const View&) const = default;
};

/// There is an input for each pair of piece and square that can occur: the viewer's pieces, then the other side's, by
/// type, then by square.
template <Game G>
struct InputMap {
  int count = 0;
  std::uint16_t inputs[4][G::Piece::kCount][G::Square::kCount] = {};

  constexpr InputMap() {
    for (const Color owner : kColors)
      for (int type = 1; type <= int(G::PieceType::King); ++type)
        for (const auto square : G::Square::all())
          if (const typename G::Piece piece(owner, typename G::PieceType(type)); can_occur(piece, square))
            add(piece, square);
  }

  constexpr int operator()(View view, PlacedPiece<G> placed) const {
    return inputs[view.index()][placed.piece.index()][placed.square.index()];
  }

 private:
  constexpr void add(typename G::Piece piece, typename G::Square square) {
    for (const Color side : kColors) {
      const typename G::Piece real(side == Color::White ? piece.color() : ~piece.color(), piece.type());
      inputs[View{side, false}.index()][real.index()][square.seen_by(side).index()] = count;
      inputs[View{side, true}.index()][real.index()][square.seen_by(side).mirrored().index()] = count;
    }
    ++count;
  }
};

template <Game G>
inline constexpr InputMap<G> kInputs;

static_assert(kInputs<Xiangqi>.count == 2 * 346);

/// Which of a network's output layers judges a position with this many pieces.
constexpr int output_bucket(int pieces, int buckets) { return (pieces - 1) * buckets / kMostPieces; }

}  // namespace chuhe::engine
