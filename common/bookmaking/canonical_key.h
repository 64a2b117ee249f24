#pragma once

#include "common/book/mirror_moves.h"
#include "common/book/polyglot.h"
#include "common/bookmaking/obk_keys.h"
#include "common/notation/diagram.h"
#include "common/rules/xiangqi/symmetry.h"

// A book stores a Xiangqi position and its mirror image as one. The canonical one of the two has the lesser key.
namespace chuhe::book {

/// A position's keys and a move, as a book stores them.
struct CanonicalMove {
  std::uint64_t key = 0;  ///< both of ElephantEye's locks, or Polyglot's key
  std::uint64_t obk_key = 0;
  std::uint16_t move = 0;
  bool symmetric = false;    ///< the position is its own mirror image, and `move` stands for its mirror image too
  bool is_mirrored = false;  ///< this is the mirror image of what was played
};

/// The mirror image of a coded Xiangqi move.
constexpr std::uint16_t mirrored_code(std::uint16_t move) {
  return std::uint16_t((move & 0xF0F0) | (0x0E0E - (move & 0x0F0F)));
}

/// `is_customary` for a coded move.
inline bool is_customary_code(std::uint16_t move) {
  return is_customary(wide_move(move & 0xFF, move >> 8).value_or(Xiangqi::Move()));
}

/// Follows a game, updates its book keys move by move, and gives each move's canonical form.
template <Game G>
class KeyTracker;

template <>
class KeyTracker<Xiangqi> {
 public:
  explicit KeyTracker(const Diagram<Xiangqi>& pos)
      : pos_(pos),
        locks_(Zobrist::eleeye().of(pos.board(), pos.side_to_move())),
        obk_(obk_zobrist().of(pos.board(), pos.side_to_move())) {}

  Color side_to_move() const { return pos_.side_to_move(); }
  std::uint64_t key() const { return std::min(locks_.own, locks_.mirror); }
  bool symmetric() const { return locks_.own == locks_.mirror; }

  CanonicalMove canonical(Xiangqi::Move move) const {
    const std::uint16_t code = wide_code(move);
    const bool is_mirrored = symmetric() ? mirrored_code(code) < code : locks_.mirror < locks_.own;
    return {key(), is_mirrored ? obk_.mirror : obk_.own, is_mirrored ? mirrored_code(code) : code, symmetric(),
            is_mirrored};
  }

  void play(Xiangqi::Move move) {
    locks_ = Zobrist::eleeye().after(locks_, pos_.board(), move);
    obk_ = obk_zobrist().after(obk_, pos_.board(), move);
    pos_.play(move);
  }

 private:
  Diagram<Xiangqi> pos_;
  Locks locks_;
  Locks obk_;
};

template <>
class KeyTracker<Chess> {
 public:
  explicit KeyTracker(const Position<Chess>& pos) : pos_(pos) {}

  Color side_to_move() const { return pos_.side_to_move(); }
  std::uint64_t key() const { return Format<Chess>::key(pos_); }
  bool symmetric() const { return false; }
  CanonicalMove canonical(Chess::Move move) const { return {key(), 0, Format<Chess>::encode(pos_, move)}; }
  void play(Chess::Move move) { pos_ = pos_.after(move); }

 private:
  Position<Chess> pos_;
};

/// A key that a position shares with its mirror image.
template <Game G>
std::uint64_t canonical_key(const Position<G>& pos) {
  if constexpr (std::same_as<G, Xiangqi>) {
    const Locks locks = Locks::of(pos);
    return std::min(locks.own, locks.mirror);
  } else {
    return Format<G>::key(pos);
  }
}

}  // namespace chuhe::book
