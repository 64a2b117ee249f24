#include "common/rules/xiangqi/attacks.h"

#include <algorithm>
#include <stdexcept>

#include "common/rules/lines.h"

namespace chuhe::xiangqi::tables {
namespace {

/// A step from one point to another.
struct Offset {
  int file;
  int rank;
};

constexpr Offset kStraight[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
constexpr Offset kDiagonal[] = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
constexpr Offset kHorseLeaps[] = {{1, 2}, {-1, 2}, {2, 1}, {-2, 1}, {2, -1}, {-2, -1}, {1, -2}, {-1, -2}};
constexpr Offset kElephantLeaps[] = {{2, 2}, {2, -2}, {-2, 2}, {-2, -2}};

constexpr Bitboard reach(Square from, std::span<const Offset> offsets) {
  Bitboard points;
  for (const Offset offset : offsets)
    if (Square::exists(from.file() + offset.file, from.rank() + offset.rank))
      points |= Bitboard::of(Square::at(from.file() + offset.file, from.rank() + offset.rank));
  return points;
}

/// The moves of a piece that keeps to its own points.
constexpr Bitboard confined_reach(PieceType type, Square from, std::span<const Offset> offsets) {
  const Piece piece(from.rank() <= 4 ? Color::Red : Color::Black, type);
  Bitboard points;
  for (const Square to : reach(from, offsets))
    if (may_stand_on(piece, from) && may_stand_on(piece, to)) points |= Bitboard::of(to);
  return points;
}

constexpr Bitboard subset(Bitboard points, unsigned choice) {
  Bitboard chosen;
  for (const Square square : points) {
    if (choice & 1) chosen |= Bitboard::of(square);
    choice >>= 1;
  }
  return chosen;
}

/// Tries each order of the blockers in the top four bits, until no two subsets of them share an index.
constexpr Leaps with_perfect_index(Bitboard blockers) {
  Leaps table{blockers.red, blockers.black, 0, {}};
  int places[] = {60, 61, 62, 63};
  do {
    table.gather = 0;
    int count = 0;
    for (const Square square : blockers) table.gather |= 1ULL << (places[count++] - square.index() % Bitboard::kHalf);
    unsigned used = 0;
    for (unsigned choice = 0; choice < 1U << count; ++choice) used |= 1U << table.index(subset(blockers, choice));
    if (std::popcount(used) == 1 << count) return table;
  } while (std::next_permutation(std::begin(places), std::end(places)));
  throw std::logic_error("no order of the blockers gives a perfect index");
}

template <class Targets, class Blocker>
constexpr BySquare<Leaps> make_leaps(Targets targets_of, Blocker blocker_of) {
  BySquare<Leaps> tables{};
  for (const Square square : Square::all()) {
    const Bitboard targets = targets_of(square);
    Bitboard blockers;
    for (const Square target : targets) blockers |= Bitboard::of(blocker_of(square, target));
    Leaps& table = tables[square] = with_perfect_index(blockers);
    for (unsigned choice = 0; choice < 1U << blockers.count(); ++choice) {
      const Bitboard occupied = subset(blockers, choice);
      Bitboard attacks;
      for (const Square target : targets)
        if (!occupied.has(blocker_of(square, target))) attacks |= Bitboard::of(target);
      table.attacks[table.index(occupied)] = attacks;
    }
  }
  return tables;
}

/// With `direction` 1, where a soldier goes from the point; with -1, where it comes from.
constexpr Bitboard soldier_steps(Color color, Square square, int direction) {
  const Offset steps[] = {{0, color == Color::Red ? direction : -direction}, {1, 0}, {-1, 0}};
  return reach(square, std::span(steps).first(across_river(color, square) ? 3 : 1));
}

constexpr Bitboard horse_targets(Square from) { return reach(from, kHorseLeaps); }

}  // namespace

// Entries are built in locals and assigned whole: GCC 12 miscomputes constant bitboards that are changed in place.

constexpr BySquare<Lines> kLines = [] {
  BySquare<Lines> table{};
  for (const Square square : Square::all()) {
    Bitboard rank;
    Bitboard file;
    for (int i = 0; i < Square::kFiles; ++i) rank |= Bitboard::of(Square::at(i, square.rank()));
    for (int i = 0; i < Square::kRanks; ++i) file |= Bitboard::of(Square::at(square.file(), i));
    table[square] = {.rank = rank ^ Bitboard::of(square),
                     .file = file ^ Bitboard::of(square),
                     .king_zone = rank | file | reach(square, kDiagonal) | horse_targets(square),
                     .file_index = std::uint8_t(square.file()),
                     .rank_index = std::uint8_t(square.rank()),
                     .rank_shift = std::uint8_t(square.rank() % 5 * Square::kFiles + 1)};
  }
  return table;
}();

constexpr BySquare<Steps> kSteps = [] {
  BySquare<Steps> table{};
  for (const Square square : Square::all())
    table[square] = {
        .king = confined_reach(PieceType::King, square, kStraight),
        .advisor = confined_reach(PieceType::Advisor, square, kDiagonal),
        .soldier = {soldier_steps(Color::Red, square, 1), soldier_steps(Color::Black, square, 1)},
        .soldier_origins = {soldier_steps(Color::Red, square, -1), soldier_steps(Color::Black, square, -1)}};
  return table;
}();

constexpr BySquare<Leaps> kHorse = make_leaps(horse_targets, horse_leg);
constexpr BySquare<Leaps> kHorseOrigins =
    make_leaps(horse_targets, [](Square to, Square from) { return horse_leg(from, to); });
constexpr BySquare<Leaps> kElephant =
    make_leaps([](Square from) { return confined_reach(PieceType::Elephant, from, kElephantLeaps); },
               [](Square from, Square to) { return Square((from.index() + to.index()) / 2); });

constexpr Slides kSlides = [] {
  Slides slides{};
  for (int screens = 0; screens <= 1; ++screens) {
    for (int file = 0; file < Square::kFiles; ++file)
      for (unsigned inner = 0; inner < 128; ++inner)
        slides.rank[file][inner] |= attacks_along_line(file, Square::kFiles, inner << 1, screens) << (9 * screens);
    for (int rank = 0; rank < Square::kRanks; ++rank)
      for (unsigned inner = 0; inner < 256; ++inner) {
        const std::uint64_t attacks = attacks_along_line(rank, Square::kRanks, inner << 1, screens);
        for (int target = 0; target < Square::kRanks; ++target)
          slides.file[rank][inner] |= (attacks >> target & 1) << (target % 5 * 9 + target / 5 + 2 * screens);
      }
  }
  return slides;
}();

}  // namespace chuhe::xiangqi::tables
