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
  constexpr KeyStream() {
    std::iota(state_.begin(), state_.end(), 0);
    std::uint8_t j = 0;
    for (std::uint8_t& byte : state_) std::swap(byte, state_[j += byte]);
  }

  /// Of an entry's three words, the first is for ElephantEye's hash table.
  constexpr std::uint64_t next_lock() {
    next_bytes(4);
    return next_bytes(8);
  }

 private:
  constexpr std::uint64_t next_bytes(int count) {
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

constexpr std::size_t kBlackToMove = 0;
constexpr std::size_t kFirstPiece = 1;

/// Made on first use: it is too much work for a compiler's default limits.
const auto& constants() {
  static const auto table = [] {
    std::array<std::uint64_t, kFirstPiece + std::size_t(14) * 256> locks{};
    KeyStream stream;
    for (std::uint64_t& lock : locks) lock = stream.next_lock();
    return locks;
  }();
  return table;
}

void toggle(Locks& locks, Piece piece, Square square) {
  if (!piece) return;
  const std::uint64_t* const row = &constants()[kFirstPiece + std::size_t(256) * wide_piece(piece)];
  locks.own ^= row[wide_square(square)];
  locks.mirror ^= row[wide_square(square.mirrored())];
}

void toggle_turn(Locks& locks) {
  locks.own ^= constants()[kBlackToMove];
  locks.mirror ^= constants()[kBlackToMove];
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

Locks Locks::of(const Position<Xiangqi>& pos) {
  Locks locks;
  for (const Square square : Square::all()) toggle(locks, pos.piece_on(square), square);
  if (pos.side_to_move() == Color::Black) toggle_turn(locks);
  return locks;
}

Locks Locks::after(const Position<Xiangqi>& pos, Xiangqi::Move move) const {
  Locks next = *this;
  toggle(next, pos.piece_on(move.from()), move.from());
  toggle(next, pos.piece_on(move.from()), move.to());
  toggle(next, pos.captured(move), move.to());
  toggle_turn(next);
  return next;
}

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
