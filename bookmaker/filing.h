#pragma once

#include "bookmaker/formats/obk.h"
#include "common/book/polyglot.h"
#include "common/book/twins.h"
#include "common/notation/diagram.h"
#include "common/rules/xiangqi/symmetry.h"

// Where a move belongs in a book. A Xiangqi position and its mirror image are filed together, under the lesser lock.
namespace chuhe::bookmaker {

struct Filing {
  std::uint64_t key = 0;  ///< both of ElephantEye's locks, or Polyglot's key
  std::uint64_t obk_key = 0;
  std::uint16_t move = 0;
  bool symmetric = false;  ///< the position is its own mirror image, and `move` stands for its mirror image too
  bool turned = false;     ///< what is filed is the mirror image of what was played
};

/// The mirror image of a coded Xiangqi move.
constexpr std::uint16_t mirrored_code(std::uint16_t move) {
  return std::uint16_t((move & 0xF0F0) | (0x0E0E - (move & 0x0F0F)));
}

inline bool is_customary_code(std::uint16_t move) {
  return book::is_customary(book::wide_move(move & 0xFF, move >> 8).value_or(Xiangqi::Move()));
}

/// Follows a game, and files its moves.
template <Game G>
class Filer;

template <>
class Filer<Xiangqi> {
 public:
  explicit Filer(const Diagram<Xiangqi>& pos)
      : pos_(pos),
        locks_(book::Zobrist::eleeye().of(pos.board(), pos.side_to_move())),
        obk_(obk_zobrist().of(pos.board(), pos.side_to_move())) {}

  Color side_to_move() const { return pos_.side_to_move(); }
  std::uint64_t key() const { return std::min(locks_.own, locks_.mirror); }
  bool symmetric() const { return locks_.own == locks_.mirror; }

  Filing file(Xiangqi::Move move) const {
    const std::uint16_t code = book::wide_code(move);
    const bool turned = symmetric() ? mirrored_code(code) < code : locks_.mirror < locks_.own;
    return {key(), turned ? obk_.mirror : obk_.own, turned ? mirrored_code(code) : code, symmetric(), turned};
  }

  void play(Xiangqi::Move move) {
    locks_ = book::Zobrist::eleeye().after(locks_, pos_.board(), move);
    obk_ = obk_zobrist().after(obk_, pos_.board(), move);
    pos_.play(move);
  }

 private:
  Diagram<Xiangqi> pos_;
  book::Locks locks_;
  book::Locks obk_;
};

template <>
class Filer<Chess> {
 public:
  explicit Filer(const Position<Chess>& pos) : pos_(pos) {}

  Color side_to_move() const { return pos_.side_to_move(); }
  std::uint64_t key() const { return book::Format<Chess>::key(pos_); }
  bool symmetric() const { return false; }
  Filing file(Chess::Move move) const { return {key(), 0, book::Format<Chess>::encode(pos_, move)}; }
  void play(Chess::Move move) { pos_ = pos_.after(move); }

 private:
  Position<Chess> pos_;
};

/// The same for a position and its mirror image.
template <Game G>
std::uint64_t identity(const Position<G>& pos) {
  return Filer<G>(pos).key();
}

using book::is_unusual_twin;
using book::twin_of;

}  // namespace chuhe::bookmaker
