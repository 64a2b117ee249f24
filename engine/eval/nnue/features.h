#pragma once

#include "common/rules/games.h"

// The NNUE's input features. The engine and the trainer both use these.
namespace chuhe::engine {

inline constexpr int kMaxPieces = 32;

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

/// Calls `visit` with each piece on each square that it can reach: by owner, then by type, then by square.
template <Game G, class Visit>
constexpr void for_each_feature(Visit visit) {
  for (const Color owner : kColors)
    for (int type = 1; type <= int(G::PieceType::King); ++type)
      for (const auto square : G::Square::all())
        if (const typename G::Piece piece(owner, typename G::PieceType(type)); can_occur(piece, square))
          visit(PlacedPiece<G>{piece, square});
}

/// The board as one side sees it: from its own edge, and mirrored horizontally if its king is on the right half.
struct Perspective {
  Color side = Color::White;
  bool mirrored = false;

  /// With the king on the middle file either way is valid, and `mirror_middle` chooses.
  template <class Square>
  static constexpr Perspective of(Color side, Square king, bool mirror_middle = false) {
    return {side, 2 * king.file() + int(mirror_middle) >= Square::kFiles};
  }
  constexpr int index() const { return int(side) * 2 + int(mirrored); }
  constexpr bool operator==(const Perspective&) const = default;
};

/// Gives the feature index of a piece on a square. Only pairs that can occur have one. They are numbered by owner (the
/// perspective's own side first), then by type, then by square.
template <Game G>
struct FeatureMap {
  int count = 0;
  std::uint16_t indices[4][G::Piece::kCount][G::Square::kCount] = {};

  constexpr FeatureMap() {
    for_each_feature<G>([this](PlacedPiece<G> placed) { add(placed.piece, placed.square); });
  }

  constexpr int operator()(Perspective perspective, PlacedPiece<G> placed) const {
    return indices[perspective.index()][placed.piece.index()][placed.square.index()];
  }

 private:
  constexpr void add(typename G::Piece piece, typename G::Square square) {
    for (const Color side : kColors) {
      const typename G::Piece real(side == Color::White ? piece.color() : ~piece.color(), piece.type());
      indices[Perspective{side, false}.index()][real.index()][square.seen_by(side).index()] = count;
      indices[Perspective{side, true}.index()][real.index()][square.seen_by(side).mirrored().index()] = count;
    }
    ++count;
  }
};

template <Game G>
inline constexpr FeatureMap<G> kFeatures;

static_assert(kFeatures<Xiangqi>.count == 2 * 346);

/// The output bucket (output layer) for a position with this many pieces.
constexpr int output_bucket(int pieces, int buckets) { return (pieces - 1) * buckets / kMaxPieces; }

}  // namespace chuhe::engine
