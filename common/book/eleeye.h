#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/book/format.h"
#include "common/rules/xiangqi/position.h"

// ElephantEye's BOOK.DAT.
namespace chuhe::book {

/// A point of the 16 x 16 board that both BOOK.DAT and OBK number.
constexpr int wide_square(Xiangqi::Square square) { return 16 * (12 - square.rank()) + 3 + square.file(); }

/// A move as BOOK.DAT stores it, with the origin in the low byte.
constexpr std::uint16_t wide_code(Xiangqi::Move move) {
  return std::uint16_t(wide_square(move.from()) | wide_square(move.to()) << 8);
}

/// The move between two such points, if both are on the board.
std::optional<Xiangqi::Move> wide_move(int from, int to);

/// The order in which both list the pieces' constants.
inline constexpr auto kWidePieces = [] {
  using enum Xiangqi::PieceType;
  std::array<Xiangqi::Piece, 14> pieces;
  auto next = pieces.begin();
  for (const Color color : kColors)
    for (const auto type : {King, Advisor, Elephant, Horse, Chariot, Cannon, Soldier}) *next++ = {color, type};
  return pieces;
}();

/// The hashes of a position and of its mirror image.
struct Locks {
  std::uint64_t own = 0;
  std::uint64_t mirror = 0;

  /// ElephantEye's. Its `lock1`, which is all that a file stores, is the high half of each, and `lock0` the low half.
  static Locks of(const Position<Xiangqi>& pos);

  bool operator==(const Locks&) const = default;
};

/// The constants of a format's hash. Those of "no piece" are zero.
struct Zobrist {
  Table<Xiangqi::Piece, xiangqi::BySquare<std::uint64_t>, Xiangqi::Piece::kCount> pieces{};
  ByColor<std::uint64_t> turn{};

  static const Zobrist& eleeye();

  Locks of(const xiangqi::Board& board, Color side) const;
  /// `locks` are those of `board`, on which the move is not played yet.
  Locks after(Locks locks, const xiangqi::Board& board, Xiangqi::Move move) const;
};

template <>
struct Format<Xiangqi> {
  static constexpr std::string_view kName = "BOOK.DAT";
  static constexpr std::size_t kEntrySize = 8;

  static Entry read(std::string_view bytes);
  static void append(std::string& bytes, const Entry& entry);
  /// Whether a book could hold the entry.
  static bool is_sound(const Entry& entry);

  static std::uint64_t key(const Position<Xiangqi>& pos) { return Locks::of(pos).own >> 32; }
  static std::uint16_t encode(const Position<Xiangqi>& /*pos*/, Xiangqi::Move move) { return wide_code(move); }
  /// The move need not be legal.
  static Xiangqi::Move decode(const Position<Xiangqi>& /*pos*/, std::uint16_t code) {
    return wide_move(code & 0xFF, code >> 8).value_or(Xiangqi::Move());
  }
};

}  // namespace chuhe::book
