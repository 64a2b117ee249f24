#include "common/book/eleeye.h"

#include <numeric>

#include "common/core/bytes.h"

namespace chuhe::book {
namespace {

using xiangqi::Piece;
using xiangqi::Square;

/// RC4 under a key of zeros, from which ElephantEye draws its constants.
class KeyStream {
 public:
  KeyStream() {
    std::iota(state_.begin(), state_.end(), 0);
    std::uint8_t j = 0;
    for (std::uint8_t& byte : state_) std::swap(byte, state_[j += byte]);
  }

  /// Of an entry's three words, the first is for ElephantEye's hash table.
  std::uint64_t next_lock() {
    next_bytes(4);
    return next_bytes(8);
  }

 private:
  std::uint64_t next_bytes(int count) {
    std::uint64_t bytes = 0;
    for (int i = 0; i < count; ++i) {
      y_ += state_[++x_];
      std::swap(state_[x_], state_[y_]);
      bytes |= std::uint64_t(state_[std::uint8_t(state_[x_] + state_[y_])]) << (8 * i);
    }
    return bytes;
  }

  std::array<std::uint8_t, 256> state_{};
  std::uint8_t x_ = 0;
  std::uint8_t y_ = 0;
};

void toggle(Locks& locks, const xiangqi::BySquare<std::uint64_t>& constants, Square square) {
  locks.own ^= constants[square];
  locks.mirror ^= constants[square.mirrored()];
}

std::optional<Square> from_wide(int point) {
  const int file = point % 16 - 3;
  const int rank = 12 - point / 16;
  return Square::exists(file, rank) ? std::optional(Square::at(file, rank)) : std::nullopt;
}

}  // namespace

std::optional<Xiangqi::Move> wide_move(int from, int to) {
  const std::optional<Square> origin = from_wide(from);
  const std::optional<Square> target = from_wide(to);
  if (!origin || !target) return std::nullopt;
  return Xiangqi::Move(*origin, *target);
}

const Zobrist& Zobrist::eleeye() {
  static const Zobrist constants = [] {
    Zobrist made;
    KeyStream stream;
    made.turn[Color::Black] = stream.next_lock();
    for (const Piece piece : kWidePieces)
      for (int point = 0; point < 256; ++point) {
        const std::uint64_t lock = stream.next_lock();  // points off the board use up theirs too
        if (const std::optional<Square> square = from_wide(point)) made.pieces[piece][*square] = lock;
      }
    return made;
  }();
  return constants;
}

Locks Zobrist::of(const xiangqi::Board& board, Color side) const {
  Locks locks{turn[side], turn[side]};
  // Empty squares add nothing. Unrolled over all of them, this has no branch, and each mirror square is a constant.
#pragma GCC unroll 90
  for (int index = 0; index < Square::kCount; ++index) {
    const Square square = Square::at(index % Square::kFiles, index / Square::kFiles);
    toggle(locks, pieces[board.piece_on(square)], square);
  }
  return locks;
}

Locks Zobrist::after(Locks locks, const xiangqi::Board& board, Xiangqi::Move move) const {
  toggle(locks, pieces[board.piece_on(move.from())], move.from());
  toggle(locks, pieces[board.piece_on(move.from())], move.to());
  toggle(locks, pieces[board.piece_on(move.to())], move.to());
  const std::uint64_t change = turn[Color::Red] ^ turn[Color::Black];
  return {locks.own ^ change, locks.mirror ^ change};
}

Locks Locks::of(const Position<Xiangqi>& pos) { return Zobrist::eleeye().of(pos.board(), pos.side_to_move()); }

Entry Format<Xiangqi>::read(std::string_view bytes) {
  ByteReader reader(bytes);
  return {reader.read<std::uint32_t>(), reader.read<std::uint16_t>(), reader.read<std::uint16_t>()};
}

void Format<Xiangqi>::append(std::string& bytes, const Entry& entry) {
  append_little_endian(bytes, std::uint32_t(entry.key));
  append_little_endian(bytes, entry.move);
  append_little_endian(bytes, entry.weight);
}

bool Format<Xiangqi>::is_sound(const Entry& entry) { return wide_move(entry.move & 0xFF, entry.move >> 8).has_value(); }

}  // namespace chuhe::book
