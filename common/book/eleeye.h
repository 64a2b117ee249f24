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

/// The move between two such points, if both are on the board.
std::optional<Xiangqi::Move> wide_move(int from, int to);

/// 0-6 for Red's king, advisor, elephant, horse, chariot, cannon and soldier; 7-13 for Black's.
constexpr int wide_piece(Xiangqi::Piece piece) {
  constexpr xiangqi::ByType<int> kOrder = {0, 6, 1, 2, 3, 5, 4, 0};
  return 7 * int(piece.color()) + kOrder[piece.type()];
}

/// The hashes of a position and of its mirror image. ElephantEye's `lock1`, which is all that a file stores, is the
/// high half of each, and its `lock0` the low half.
struct Locks {
  std::uint64_t own = 0;
  std::uint64_t mirror = 0;

  static Locks of(const Position<Xiangqi>& pos);
  /// `pos` is the position that these are the locks of.
  Locks after(const Position<Xiangqi>& pos, Xiangqi::Move move) const;

  bool operator==(const Locks&) const = default;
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
  static std::uint16_t encode(const Position<Xiangqi>& /*pos*/, Xiangqi::Move move) {
    return std::uint16_t(wide_square(move.from()) | wide_square(move.to()) << 8);
  }
  /// The move need not be legal.
  static Xiangqi::Move decode(const Position<Xiangqi>& /*pos*/, std::uint16_t code) {
    return wide_move(code & 0xFF, code >> 8).value_or(Xiangqi::Move());
  }
};

}  // namespace chuhe::book
