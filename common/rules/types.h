#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "common/core/fixed_vector.h"
#include "common/core/random.h"

// The types that every game shares.
namespace chuhe {

/// The side that moves first is Red in Xiangqi and White in chess.
enum class Color : std::uint8_t { White = 0, Red = 0, Black = 1 };

constexpr Color operator~(Color color) { return Color(int(color) ^ 1); }
inline constexpr std::array<Color, 2> kColors = {Color::White, Color::Black};

/// An array indexed by a colour, square, piece or piece type.
template <class Index, class T, std::size_t Size>
struct Table {
  T items[Size];

  constexpr T& operator[](Index index) { return items[std::size_t(index)]; }
  constexpr const T& operator[](Index index) const { return items[std::size_t(index)]; }
  constexpr bool operator==(const Table&) const = default;
};

template <class T>
using ByColor = Table<Color, T, 2>;

/// A place on the board, numbered rank by rank from the first mover's left corner. Files and ranks count from 0.
template <int Files, int Ranks>
class BasicSquare {
 public:
  static constexpr int kFiles = Files;
  static constexpr int kRanks = Ranks;
  static constexpr int kCount = Files * Ranks;

  constexpr BasicSquare() = default;
  constexpr explicit BasicSquare(int index) : index_(std::uint8_t(index)) {}
  static constexpr BasicSquare at(int file, int rank) { return BasicSquare(rank * Files + file); }
  static constexpr bool exists(int file, int rank) { return file >= 0 && file < Files && rank >= 0 && rank < Ranks; }
  static constexpr std::array<BasicSquare, kCount> all() {
    std::array<BasicSquare, kCount> squares;
    for (int i = 0; i < kCount; ++i) squares[i] = BasicSquare(i);
    return squares;
  }

  constexpr int index() const { return index_; }
  constexpr explicit operator std::size_t() const { return index_; }
  constexpr int file() const { return index_ % Files; }
  constexpr int rank() const { return index_ / Files; }

  /// Left becomes right.
  constexpr BasicSquare mirrored() const { return at(Files - 1 - file(), rank()); }
  /// Top becomes bottom.
  constexpr BasicSquare flipped() const { return at(file(), Ranks - 1 - rank()); }
  /// The square with its rank counted from `color`'s own side.
  constexpr BasicSquare seen_by(Color color) const { return color == Color::White ? *this : flipped(); }

  /// `h2`. A board of ten ranks numbers them from 0, so that each takes one digit.
  std::string name() const { return {char('a' + file()), char((Ranks == 10 ? '0' : '1') + rank())}; }

  constexpr bool operator==(const BasicSquare&) const = default;

 private:
  std::uint8_t index_ = 0;
};

/// The moves that a chess king needs from one square to another.
template <int Files, int Ranks>
constexpr int king_steps(BasicSquare<Files, Ranks> from, BasicSquare<Files, Ranks> to) {
  const auto gap = [](int a, int b) { return a > b ? a - b : b - a; };
  const int files = gap(from.file(), to.file());
  const int ranks = gap(from.rank(), to.rank());
  return files > ranks ? files : ranks;
}

/// A coloured piece, or none. Bit 3 is the colour, and bits 0-2 the type, where 0 is `Type::None`.
template <class Type>
class BasicPiece {
 public:
  static constexpr int kCount = 16;

  constexpr BasicPiece() = default;
  constexpr BasicPiece(Color color, Type type) : code_(std::uint8_t(int(color) << 3 | int(type))) {}

  constexpr Color color() const { return Color(code_ >> 3); }
  constexpr Type type() const { return Type(code_ & 7); }
  constexpr int index() const { return code_; }
  constexpr explicit operator std::size_t() const { return code_; }
  constexpr explicit operator bool() const { return code_ != 0; }
  constexpr bool operator==(const BasicPiece&) const = default;

 private:
  std::uint8_t code_ = 0;
};

/// A position's Zobrist hash. It covers what makes two positions the same for repetition, and no counters.
using Key = std::uint64_t;

/// Any placement of pieces, legal or not.
template <class G>
struct Setup {
  Table<typename G::Square, typename G::Piece, G::Square::kCount> board{};
  Color side_to_move = Color::White;
  typename G::Rights rights{};
  int halfmove_clock = 0;
  int fullmove_number = 1;

  bool operator==(const Setup&) const = default;
};

/// A validated setup. Each game specialises it; game.h lists what all have in common.
template <class G>
class Position;

template <class G>
using MoveList = FixedVector<typename G::Move, G::kMaxMoves>;

/// A piece and its square.
template <class G>
struct PlacedPiece {
  typename G::Piece piece;
  typename G::Square square;

  bool operator==(const PlacedPiece&) const = default;
};

/// The pieces that a move takes off the board and puts on it, for incremental updates.
template <class G>
struct BoardChange {
  FixedVector<PlacedPiece<G>, 2> removed;
  FixedVector<PlacedPiece<G>, 2> added;
};

/// The Zobrist keys of the pieces. Those of "no piece" are zero.
template <class G>
inline constexpr auto kPieceKeys = [] {
  Table<typename G::Piece, Table<typename G::Square, Key, G::Square::kCount>, G::Piece::kCount> keys{};
  Random random(G::Square::kCount);
  for (int piece = 1; piece < G::Piece::kCount; ++piece)
    for (Key& key : keys.items[piece].items) key = random.next();
  return keys;
}();
inline constexpr Key kBlackToMoveKey = Random(1).next();

}  // namespace chuhe
