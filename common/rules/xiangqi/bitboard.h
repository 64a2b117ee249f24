#pragma once

#include <bit>
#include <cassert>

#include "common/rules/xiangqi/xiangqi.h"

namespace chuhe::xiangqi {

/// A set of points. Each side of the river has its own word of 45 bits, so no rank straddles two words.
struct Bitboard {
  static constexpr int kHalf = 45;

  std::uint64_t red = 0;    ///< ranks 0-4
  std::uint64_t black = 0;  ///< ranks 5-9

  static constexpr Bitboard of(Square square);

  constexpr explicit operator bool() const { return (red | black) != 0; }
  constexpr bool has(Square square) const { return bool(*this & of(square)); }
  constexpr int count() const { return std::popcount(red) + std::popcount(black); }
  /// Of a set that is not empty. Without a branch, as the side of the river cannot be predicted.
  constexpr Square first() const {
    const std::uint64_t in_black = -std::uint64_t(red == 0);
    return Square(__builtin_ctzll(red | (black & in_black)) + int(in_black & kHalf));
  }

  constexpr Bitboard operator&(Bitboard other) const { return {red & other.red, black & other.black}; }
  constexpr Bitboard operator|(Bitboard other) const { return {red | other.red, black | other.black}; }
  constexpr Bitboard operator^(Bitboard other) const { return {red ^ other.red, black ^ other.black}; }
  /// Sets bits beyond the board too: use it as a mask only.
  constexpr Bitboard operator~() const { return {~red, ~black}; }
  constexpr Bitboard& operator&=(Bitboard other) { return *this = *this & other; }
  constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
  constexpr Bitboard& operator^=(Bitboard other) { return *this = *this ^ other; }
  constexpr bool operator==(const Bitboard&) const = default;

  // A bitboard is its own iterator, over the points that are left.
  constexpr Bitboard begin() const { return *this; }
  constexpr Bitboard end() const { return {}; }
  constexpr Square operator*() const { return first(); }
  constexpr void operator++() {
    black &= black - (red == 0 ? 1 : 0);
    red &= red - 1;
  }
};

inline constexpr BySquare<Bitboard> kSinglePoints = [] {
  BySquare<Bitboard> table{};
  for (int i = 0; i < Bitboard::kHalf; ++i) {
    table.items[i].red = 1ULL << i;
    table.items[Bitboard::kHalf + i].black = 1ULL << i;
  }
  return table;
}();

constexpr Bitboard Bitboard::of(Square square) { return kSinglePoints[square]; }

template <class Predicate>
constexpr Bitboard points_where(Predicate holds) {
  Bitboard points;
  for (const Square square : Square::all())
    if (holds(square)) points |= Bitboard::of(square);
  return points;
}

constexpr Bitboard own_half(Color color) {
  constexpr std::uint64_t kAll = (1ULL << Bitboard::kHalf) - 1;
  return color == Color::Red ? Bitboard{kAll, 0} : Bitboard{0, kAll};
}

/// Calls `visit(point)` for `points`, which all lie in the half of `us`. One word is quicker to walk than two.
template <class Visit>
[[gnu::always_inline]] inline void for_each_in_own_half(Color us, Bitboard points, Visit visit) {
  assert(!(points & own_half(~us)));
  const int first = us == Color::Red ? 0 : Bitboard::kHalf;
  for (std::uint64_t left = points.red | points.black; left != 0; left &= left - 1)
    visit(Square(first + std::countr_zero(left)));
}

}  // namespace chuhe::xiangqi
