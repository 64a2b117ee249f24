#pragma once

#include <bit>

#include "common/rules/chess/chess.h"

namespace chuhe::chess {

/// A set of squares: bit i is square i.
using Bitboard = std::uint64_t;

inline constexpr Bitboard kFileA = 0x0101010101010101;
inline constexpr Bitboard kDarkSquares = 0xAA55AA55AA55AA55;

constexpr Bitboard bit(Square square) { return Bitboard{1} << square.index(); }
constexpr Bitboard rank_bits(Color color, int rank) {
  return Bitboard{0xFF} << 8 * (color == Color::White ? rank : 7 - rank);
}
constexpr Square first(Bitboard squares) { return Square(std::countr_zero(squares)); }
constexpr Bitboard forward(Color color, Bitboard squares) {
  return color == Color::White ? squares << 8 : squares >> 8;
}

/// The squares of a bitboard, for a range-based loop.
struct Squares {
  Bitboard left;

  constexpr Squares begin() const { return *this; }
  constexpr Squares end() const { return {0}; }
  constexpr Square operator*() const { return first(left); }
  constexpr void operator++() { left &= left - 1; }
  constexpr bool operator==(const Squares&) const = default;
};

namespace tables {

/// The lines through a square, and the attacks of the pieces that cannot be blocked.
struct Reach {
  Bitboard rank, file, rising, falling;  // the four lines, without the square itself
  Bitboard knight, king;
  ByColor<Bitboard> pawn;
};

/// The attacks of a slider, by its place on the line and then by the occupancy of the line's six inner squares.
struct Slides {
  Bitboard across[8][64];  // repeated on every rank
  Bitboard along[8][64];   // on the a-file
};

extern const BySquare<Reach> kReach;
extern const Slides kSlides;

/// For a line with one square on each file that it crosses.
inline Bitboard slide_across(Square from, Bitboard line, Bitboard occupied) {
  return kSlides.across[from.file()][(occupied & line) * kFileA >> 57 & 63] & line;
}

}  // namespace tables

inline Bitboard pawn_attacks(Color color, Square from) { return tables::kReach[from].pawn[color]; }
inline Bitboard knight_attacks(Square from) { return tables::kReach[from].knight; }
inline Bitboard king_attacks(Square from) { return tables::kReach[from].king; }

inline Bitboard bishop_attacks(Square from, Bitboard occupied) {
  const tables::Reach& reach = tables::kReach[from];
  return tables::slide_across(from, reach.rising, occupied) | tables::slide_across(from, reach.falling, occupied);
}

inline Bitboard rook_attacks(Square from, Bitboard occupied) {
  constexpr Bitboard kGatherFile = 0x0102040810204080;  // turns the a-file into the top byte
  const Bitboard inner = (occupied >> from.file() & kFileA) * kGatherFile >> 57 & 63;
  return tables::slide_across(from, tables::kReach[from].rank, occupied) | tables::kSlides.along[from.rank()][inner]
                                                                               << from.file();
}

/// The line through both squares, without `a`; empty if they share none.
inline Bitboard line_through(Square a, Square b) {
  const tables::Reach& reach = tables::kReach[a];
  for (const Bitboard line : {reach.rank, reach.file, reach.rising, reach.falling})
    if (line & bit(b)) return line;
  return 0;
}

inline Bitboard between(Square a, Square b) { return line_through(a, b) & ((bit(a) - 1) ^ (bit(b) - 1)) & ~bit(b); }

}  // namespace chuhe::chess
