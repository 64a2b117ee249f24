#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

#include "common/rules/types.h"

// How a book is made: `to_countable` lists a record's moves, a `GameCounter` adds them up to counts, and a `BookCutter`
// turns the counts into the rows of a book.
namespace chuhe::book {

/// How a game ended for the side that played a move. The moves of a variation have no result.
enum class MoverResult : std::uint8_t { Win, Draw, Loss, Unknown };

/// One value for each result.
template <class T>
using ByResult = Table<MoverResult, T, 4>;
inline constexpr std::array<MoverResult, 4> kMoverResults = {MoverResult::Win, MoverResult::Draw, MoverResult::Loss,
                                                             MoverResult::Unknown};

/// Later plies count as this one.
inline constexpr int kLastPly = 2047;

/// An occurrence with this as its game's number cancels an earlier one.
inline constexpr std::uint32_t kRetracted = 0;

/// One move of one game. Its keys, `move`, `symmetric` and `is_mirrored` are those of its `CanonicalMove`.
struct MoveOccurrence {
  std::uint64_t key = 0;
  std::uint64_t obk_key = 0;
  std::uint16_t move = 0;
  std::uint16_t ply : 11 = 0;    ///< of the game, from 1
  std::uint16_t result : 2 = 0;  ///< a `MoverResult`
  std::uint16_t mover : 1 = 0;
  std::uint16_t symmetric : 1 = 0;
  std::uint16_t is_mirrored : 1 = 0;
  std::uint32_t game = 0;

  bool same_move(const MoveOccurrence& other) const { return key == other.key && move == other.move; }
  bool before(const MoveOccurrence& other) const {
    return key != other.key ? key < other.key : (move << 11 | ply) < (other.move << 11 | other.ply);
  }
};
static_assert(sizeof(MoveOccurrence) == 24);

/// Whether games played a move in its canonical form, or as the mirror image of that.
enum class Orientation : std::uint8_t {
  Unknown,  ///< a database of version 1 counted both together
  Canonical,
  Mirrored,
};

constexpr Orientation orientation_of(bool is_mirrored) {
  return is_mirrored ? Orientation::Mirrored : Orientation::Canonical;
}

/// The games that played a move at one ply. Keeping plies apart lets a shorter book be cut exactly.
struct MoveCount {
  std::uint64_t key = 0;
  std::uint64_t obk_key = 0;
  std::uint16_t move = 0;
  int ply = 0;
  Color mover = Color::White;
  bool symmetric = false;
  Orientation orientation = Orientation::Unknown;
  ByResult<std::int64_t> games{};
  ByResult<std::int64_t> example{};  ///< the number of the last such game, or 0

  std::int64_t total() const { return games.items[0] + games.items[1] + games.items[2] + games.items[3]; }
  void add(const MoveCount& other) {
    for (const MoverResult result : kMoverResults) {
      games[result] += other.games[result];
      example[result] = std::max(example[result], other.example[result]);
    }
  }
};

/// Takes counts in order of key, move and ply.
using CountSink = std::function<void(const MoveCount&)>;

}  // namespace chuhe::book
