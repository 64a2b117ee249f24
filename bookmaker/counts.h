#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "common/rules/types.h"

// Games become sightings, sightings are added up to counts, and counts are cut to a book.
namespace chuhe::bookmaker {

/// How a game ended for the side that played a move. The moves of a variation have no result.
enum class Fate : std::uint8_t { Win, Draw, Loss, Unknown };

template <class T>
using ByFate = Table<Fate, T, 4>;
inline constexpr std::array<Fate, 4> kFates = {Fate::Win, Fate::Draw, Fate::Loss, Fate::Unknown};

inline constexpr int kLastPly = 2047;

/// As the number of a sighting's game, it takes back an earlier sighting.
inline constexpr std::uint32_t kTakenBack = 0;

/// One game's playing of a move. The first three members are those of its `Filing`.
struct Sighting {
  std::uint64_t key = 0;
  std::uint64_t obk_key = 0;
  std::uint16_t move = 0;
  std::uint16_t ply : 11 = 0;  ///< of the game, from 1; later ones count as `kLastPly`
  std::uint16_t fate : 2 = 0;
  std::uint16_t mover : 1 = 0;
  std::uint16_t symmetric : 1 = 0;
  std::uint16_t turned : 1 = 0;
  std::uint32_t game = 0;

  bool same_move(const Sighting& other) const { return key == other.key && move == other.move; }
  bool before(const Sighting& other) const {
    return key != other.key ? key < other.key : (move << 11 | ply) < (other.move << 11 | other.ply);
  }
};
static_assert(sizeof(Sighting) == 24);

/// Which way round games played a move: as it is filed, or as its mirror image.
enum class Orientation : std::uint8_t {
  Unknown,  ///< a database of version 1 counted both together
  AsFiled,
  Turned,
};

constexpr Orientation orientation_of(bool turned) { return turned ? Orientation::Turned : Orientation::AsFiled; }

/// The games that played a move at one ply. Keeping plies apart lets a shorter book be cut exactly.
struct Count {
  std::uint64_t key = 0;
  std::uint64_t obk_key = 0;
  std::uint16_t move = 0;
  int ply = 0;
  Color mover = Color::White;
  bool symmetric = false;
  Orientation orientation = Orientation::Unknown;
  ByFate<std::int64_t> games{};
  ByFate<std::int64_t> example{};  ///< the number of the last such game, or 0

  std::int64_t total() const { return games.items[0] + games.items[1] + games.items[2] + games.items[3]; }
  void add(const Count& other) {
    for (const Fate fate : kFates) {
      games[fate] += other.games[fate];
      example[fate] = std::max(example[fate], other.example[fate]);
    }
  }
};

/// Takes counts in order of key, move and ply.
using CountSink = std::function<void(const Count&)>;

}  // namespace chuhe::bookmaker
