#include "common/rules/chess/attacks.h"

#include "common/rules/lines.h"

namespace chuhe::chess::tables {

constexpr BySquare<Reach> kReach = [] {
  BySquare<Reach> table{};
  for (const Square from : Square::all())
    for (const Square to : Squares{~bit(from)}) {
      const int right = to.file() - from.file();
      const int up = to.rank() - from.rank();
      const int distance_squared = right * right + up * up;
      Reach& reach = table[from];
      if (up == 0) reach.rank |= bit(to);
      if (right == 0) reach.file |= bit(to);
      if (right == up) reach.rising |= bit(to);
      if (right == -up) reach.falling |= bit(to);
      if (distance_squared == 5) reach.knight |= bit(to);
      if (distance_squared <= 2) reach.king |= bit(to);
      if (distance_squared == 2) reach.pawn[up > 0 ? Color::White : Color::Black] |= bit(to);
    }
  return table;
}();

constexpr Slides kSlides = [] {
  Slides slides{};
  for (int place = 0; place < 8; ++place)
    for (unsigned inner = 0; inner < 64; ++inner) {
      const Bitboard attacks = attacks_along_line(place, 8, inner << 1, 0);
      slides.across[place][inner] = attacks * kFileA;
      for (int rank = 0; rank < 8; ++rank) slides.along[place][inner] |= (attacks >> rank & 1) << 8 * rank;
    }
  return slides;
}();

}  // namespace chuhe::chess::tables
