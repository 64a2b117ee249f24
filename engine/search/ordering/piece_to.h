#pragma once

#include <cstdint>

#include "common/rules/games.h"

namespace chuhe::engine {

/// A piece and its target square as one small number, for the tables that are indexed by two moves. Half of Xiangqi's
/// pairs cannot occur, and leaving them out shrinks those tables to a quarter. The default is the null move's.
template <Game G>
class PieceTo {
  using Piece = typename G::Piece;
  using Square = typename G::Square;

  struct Numbering {
    Table<Piece, Table<Square, std::uint16_t, Square::kCount>, Piece::kCount> numbers{};
    int count = 1;
  };

  static constexpr bool can_occur([[maybe_unused]] Piece piece, [[maybe_unused]] Square square) {
    if constexpr (OnXiangqiBoard<G>)
      return xiangqi::may_stand_on(piece, square) ||
             (std::same_as<G, Promotion> && piece.type() == G::PieceType::Soldier);
    return true;
  }

  static constexpr Numbering kNumbering = [] {
    Numbering numbering;
    for (const Color color : kColors)
      for (int type = 1; type <= int(G::PieceType::King); ++type)
        for (int index = 0; index < Square::kCount; ++index)
          if (const Piece piece(color, typename G::PieceType(type)); can_occur(piece, Square(index)))
            numbering.numbers[piece][Square(index)] = std::uint16_t(numbering.count++);
    return numbering;
  }();

 public:
  static constexpr int kCount = kNumbering.count;
  /// A side's numbers follow each other.
  static constexpr int kCountOfSide = kCount / 2;
  static constexpr int first_of(Color side) { return 1 + int(side) * kCountOfSide; }

  constexpr PieceTo() = default;
  constexpr PieceTo(Piece piece, Square to) : number_(kNumbering.numbers[piece][to]) {}
  /// Of a move that is about to be made.
  PieceTo(const Position<G>& pos, typename G::Move move) : PieceTo(pos.piece_on(move.from()), move.to()) {}

  constexpr explicit operator std::size_t() const { return number_; }

 private:
  std::size_t number_ = 0;
};

static_assert(PieceTo<Xiangqi>::kCount == 1 + 2 * (55 + 5 + 7 + 3 * 90 + 9));

}  // namespace chuhe::engine
