#include "engine/search/style.h"

#include <algorithm>

namespace chuhe::engine {
namespace {

constexpr int kLeastStrongPiece = 300;  // in SEE value
constexpr Score kPieceKept = 14;
constexpr Score kPerStepToKing = 7;
constexpr int kReachOfAttack = 7;

/// How hard a side's pieces in the enemy half press on the king. Several together count for more than their sum.
template <Game G>
Score king_pressure(const Position<G>& pos, Color attacker) {
  const auto king = king_square(pos, ~attacker);
  int steps = 0;
  int invaders = 0;
  for (const auto square : occupied_squares(pos)) {
    if (square.seen_by(attacker).rank() < G::Square::kRanks / 2 || pos.piece_on(square).color() != attacker) continue;
    steps += std::max(kReachOfAttack - king_steps(square, king), 0);
    ++invaders;
  }
  return kPerStepToKing * steps * (2 + std::min(invaders, 4)) / 4;
}

template <Game G>
int strong_pieces(const Position<G>& pos, Color color) {
  int count = 0;
  for (const auto square : occupied_squares(pos))
    if (const auto piece = pos.piece_on(square); piece.color() == color)
      count += int(G::see_value(piece.type()) >= kLeastStrongPiece);
  return count;
}

}  // namespace

template <Game G>
Score style_bonus(const Position<G>& pos, Style style, Color engine) {
  switch (style) {
    case Style::Risky: return king_pressure(pos, engine) + kPieceKept * strong_pieces(pos, engine);
    case Style::Solid: return -king_pressure(pos, ~engine) / 2;
    case Style::Normal: break;
  }
  return 0;
}

template Score style_bonus(const Position<Xiangqi>&, Style, Color);
template Score style_bonus(const Position<Chess>&, Style, Color);
template Score style_bonus(const Position<Promotion>&, Style, Color);

}  // namespace chuhe::engine
