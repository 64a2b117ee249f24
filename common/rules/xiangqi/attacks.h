#pragma once

#include "common/rules/xiangqi/bitboard.h"

// The points that a piece attacks, whoever stands there. The tables are made at compile time.
namespace chuhe::xiangqi {
namespace tables {

/// The a-file of one half of the board.
inline constexpr std::uint64_t kFileBits = 1 | 1 << 9 | 1 << 18 | 1 << 27 | 1ULL << 36;
/// Multiplying by this gathers kFileBits in bits 32-36.
inline constexpr std::uint64_t kGatherFile = 1 | 1 << 8 | 1 << 16 | 1 << 24 | 1ULL << 32;

/// The rank, file and king zone of a point.
struct alignas(64) Lines {
  Bitboard rank;  // both without the point itself
  Bitboard file;
  Bitboard king_zone;  // the points whose occupant can matter to a check of a king on this one
  std::uint8_t file_index;
  std::uint8_t rank_index;
  std::uint8_t rank_shift;  // of the rank's b-file within its word
};

/// The attacks of a piece that up to four neighbouring points can block.
struct Leaps {
  std::uint64_t red_blockers;
  std::uint64_t black_blockers;
  std::uint64_t gather;  // multiplies the blockers into the top four bits
  Bitboard attacks[16];

  constexpr unsigned index(Bitboard occupied) const {
    return unsigned(((occupied.red & red_blockers) | (occupied.black & black_blockers)) * gather >> 60);
  }
};

/// The attacks of the pieces that cannot be blocked.
struct Steps {
  Bitboard king;
  Bitboard advisor;
  ByColor<Bitboard> soldier;
  ByColor<Bitboard> soldier_origins;
};

/// The attacks of chariots and cannons, by their place on the line and then by its occupancy without the two ends.
struct Slides {
  /// Nine bits for the chariot, then nine for the cannon.
  std::uint32_t rank[9][128];
  /// Four bits at each of kFileBits: the chariot in the red and the black half, then the cannon likewise.
  std::uint64_t file[10][256];
};

extern const BySquare<Lines> kLines;
extern const BySquare<Steps> kSteps;
extern const BySquare<Leaps> kHorse;
extern const BySquare<Leaps> kHorseOrigins;
extern const BySquare<Leaps> kElephant;
extern const Slides kSlides;

}  // namespace tables

/// One look-up of a point's rank and file occupancy, which serves chariots and cannons alike.
class LineAttacks {
 public:
  LineAttacks(Square square, Bitboard occupied) : lines_(tables::kLines[square]) {
    const std::uint64_t rank = (occupied.red & lines_.rank.red) | (occupied.black & lines_.rank.black);
    rank_ = tables::kSlides.rank[lines_.file_index][rank >> lines_.rank_shift & 127];
    const std::uint64_t red = (occupied.red >> lines_.file_index & tables::kFileBits) * tables::kGatherFile;
    const std::uint64_t black = (occupied.black >> lines_.file_index & tables::kFileBits) * tables::kGatherFile;
    file_ = tables::kSlides.file[lines_.rank_index][(red >> 33 & 0x0F) | (black >> 28 & 0xF0)];
  }

  /// Up to and including the first piece in each direction.
  Bitboard chariot() const { return spread(rank_ & 511, file_); }
  /// Beyond the first piece in each direction, up to and including the second.
  Bitboard cannon() const { return spread(rank_ >> 9, file_ >> 2); }

 private:
  Bitboard spread(std::uint64_t rank, std::uint64_t file) const {
    const std::uint64_t on_every_rank = rank * tables::kFileBits;
    return {(on_every_rank & lines_.rank.red) | (file & tables::kFileBits) << lines_.file_index,
            (on_every_rank & lines_.rank.black) | (file >> 1 & tables::kFileBits) << lines_.file_index};
  }

  const tables::Lines& lines_;
  std::uint32_t rank_;
  std::uint64_t file_;
};

inline Bitboard leaps(const tables::Leaps& table, Bitboard occupied) { return table.attacks[table.index(occupied)]; }

inline Bitboard horse_attacks(Square from, Bitboard occupied) { return leaps(tables::kHorse[from], occupied); }
/// The points from which a horse attacks `to`. They differ from its attacks, since the leg lies beside the horse.
inline Bitboard horse_origins(Square to, Bitboard occupied) { return leaps(tables::kHorseOrigins[to], occupied); }
/// A horse's leaps on an empty board.
inline Bitboard horse_range(Square square) { return tables::kHorseOrigins[square].attacks[0]; }
inline Bitboard elephant_attacks(Square from, Bitboard occupied) { return leaps(tables::kElephant[from], occupied); }
inline Bitboard advisor_attacks(Square from) { return tables::kSteps[from].advisor; }
inline Bitboard king_attacks(Square from) { return tables::kSteps[from].king; }
inline Bitboard soldier_attacks(Color color, Square from) { return tables::kSteps[from].soldier[color]; }
/// The attacks of several soldiers at once.
constexpr Bitboard soldier_attacks(Color color, Bitboard soldiers) {
  constexpr std::uint64_t kHalf = own_half(Color::Red).red;
  constexpr int kLastRank = 36;
  const auto sideways = [](std::uint64_t crossed) {
    return (crossed & ~tables::kFileBits) >> 1 | (crossed & ~(tables::kFileBits << 8)) << 1;
  };
  const auto [red, black] = soldiers;
  if (color == Color::Red) return {red << 9 & kHalf, ((black << 9 | red >> kLastRank) & kHalf) | sideways(black)};
  return {red >> 9 | (black << kLastRank & kHalf) | sideways(red), black >> 9};
}
inline Bitboard soldier_origins(Color color, Square to) { return tables::kSteps[to].soldier_origins[color]; }

inline Bitboard rank_of(Square square) { return tables::kLines[square].rank; }
inline Bitboard file_of(Square square) { return tables::kLines[square].file; }
inline Bitboard lines_of(Square square) { return rank_of(square) | file_of(square); }
/// A move that neither leaves nor enters this zone cannot give or answer a check of a king on `square`.
inline Bitboard king_zone(Square square) { return tables::kLines[square].king_zone; }

/// The points strictly between two points of one rank or file.
inline Bitboard between(Square a, Square b) {
  const auto below = [](Square square) {
    const Bitboard point = Bitboard::of(square);
    return Bitboard{point.red - 1, point.black - (point.black != 0 ? 1 : 0)};
  };
  return (below(a) ^ below(b)) & ((rank_of(a) & rank_of(b)) | (file_of(a) & file_of(b)));
}

/// The point that blocks a horse's leap.
constexpr Square horse_leg(Square from, Square to) {
  return Square::at(from.file() + (to.file() - from.file()) / 2, from.rank() + (to.rank() - from.rank()) / 2);
}

}  // namespace chuhe::xiangqi
