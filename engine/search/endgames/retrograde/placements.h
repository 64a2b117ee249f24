#pragma once

#include <vector>

#include "common/rules/xiangqi/board.h"

namespace chuhe::engine::retrograde {

/// How many there are of each piece, kings too.
using Material = ByColor<xiangqi::ByType<std::uint8_t>>;

Material material_of(const xiangqi::Board& board);

/// Indexes the ways to put some material on the points that it can reach. Each kind of piece is a digit of the index.
class Placements {
 public:
  /// How many placements there would be. It is a real number, since a full board overflows any integer.
  static double count(const Material& material);

  explicit Placements(const Material& material);

  std::size_t size() const { return size_; }
  std::size_t index_of(const xiangqi::Board& board) const;
  /// Fills an empty board. False if two pieces would share a point.
  bool place(std::size_t index, xiangqi::Board& board) const;

  /// Calls `visit` with the index of each placement from which a quiet move of `mover` leads to this one.
  template <class Visit>
  void for_each_predecessor(std::size_t index, const xiangqi::Board& board, Color mover, Visit visit) const {
    using xiangqi::Bitboard;
    for (const Kind& kind : kinds_) {
      if (kind.piece.color() != mover) continue;
      const Bitboard points = board.pieces(mover, kind.piece.type());
      const std::size_t others = index - kind.digit(points) * kind.stride;
      for (const xiangqi::Square to : points)
        for (const xiangqi::Square from : origins(board, to) & kind.reach & ~board.occupied())
          visit(others + kind.digit(points ^ Bitboard::of(from) ^ Bitboard::of(to)) * kind.stride);
    }
  }

 private:
  /// All pieces of one colour and type, which make one digit of the index.
  struct Kind {
    xiangqi::Piece piece;
    xiangqi::Bitboard reach;
    std::uint32_t stride = 0;
    /// The combinatorial number system: the k-th piece, on the n-th point in reach, adds n choose k.
    std::vector<xiangqi::BySquare<std::uint32_t>> addends;
    std::vector<xiangqi::Bitboard> points;  ///< by digit

    std::size_t digit(xiangqi::Bitboard taken) const {
      std::size_t sum = 0;
      auto addend = addends.begin();
      for (const xiangqi::Square square : taken) sum += (*addend++)[square];
      return sum;
    }
  };

  static xiangqi::Bitboard origins(const xiangqi::Board& board, xiangqi::Square to) {
    using enum xiangqi::PieceType;
    switch (const xiangqi::Piece piece = board.piece_on(to); piece.type()) {
      case Soldier: return xiangqi::soldier_origins(piece.color(), to);
      case Horse: return xiangqi::horse_origins(to, board.occupied());
      case Cannon: return xiangqi::LineAttacks(to, board.occupied()).chariot();
      default: return board.attacks_from(to);
    }
  }

  std::vector<Kind> kinds_;
  std::size_t size_ = 1;
};

}  // namespace chuhe::engine::retrograde
