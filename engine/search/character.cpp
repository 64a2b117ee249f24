#include "engine/search/character.h"

#include <algorithm>

namespace chuhe::engine {
namespace {

/// Fitted by matches, so that each level scores about three points in four against the one two below.
constexpr Handicap kHandicaps[kFullSkill] = {{1, 430},   {40, 355},  {65, 295},  {85, 245},  {110, 203},
                                             {145, 168}, {190, 139}, {250, 115}, {330, 95},  {440, 79},
                                             {560, 68},  {690, 59},  {870, 51},  {1090, 44}, {1370, 38},
                                             {1730, 33}, {2230, 28}, {2900, 24}, {3800, 19}, {5000, 15}};

constexpr int kLeastStrongPiece = 300;  // in exchange value
constexpr Score kPieceKept = 14;
constexpr Score kPerStepToKing = 7;
constexpr int kReachOfAttack = 7;

/// How hard a side's pieces in the enemy half press on the king. Several together count for more than their sum.
template <Game G>
Score pressure(const Position<G>& pos, Color attacker) {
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

Handicap handicap_of(int skill) { return kHandicaps[std::clamp(skill, 0, kFullSkill - 1)]; }

int skill_at_elo(int elo) {
  constexpr int kSpan = kHighestElo - kLowestElo;
  return ((std::clamp(elo, kLowestElo, kHighestElo) - kLowestElo) * (kFullSkill - 1) + kSpan / 2) / kSpan;
}

Limits limits_at(int skill, Limits limits) {
  if (skill >= kFullSkill) return limits;
  const std::uint64_t nodes = handicap_of(skill).nodes;
  limits.soft_nodes = std::min(limits.soft_nodes.value_or(nodes), nodes);
  return limits;
}

template <Game G>
Score whim_for(const Position<G>& pos, typename G::Move move, Score most, std::uint64_t seed) {
  const Color us = pos.side_to_move();
  const int advance = move.to().seen_by(us).rank() - move.from().seen_by(us).rank();
  const bool forcing = !pos.is_quiet(move) || pos.gives_check(move);
  const bool dull = advance < 0 || pos.piece_on(move.from()).type() == G::PieceType::King;

  // Each further factor makes a large whim rarer.
  Random random(seed ^ pos.key_after(move));
  double share = 1;
  for (int factors = forcing ? 1 : advance > 0 ? 2 : 3; factors > 0; --factors) share *= random.fraction();
  return Score(most * (dull && !forcing ? share / 2 : share));
}

template <Game G>
Score style_bonus(const Position<G>& pos, Style style, Color engine) {
  switch (style) {
    case Style::Risky: return pressure(pos, engine) + kPieceKept * strong_pieces(pos, engine);
    case Style::Solid: return -pressure(pos, ~engine) / 2;
    case Style::Normal: break;
  }
  return 0;
}

template Score whim_for(const Position<Xiangqi>&, Xiangqi::Move, Score, std::uint64_t);
template Score whim_for(const Position<Chess>&, Chess::Move, Score, std::uint64_t);
template Score whim_for(const Position<Promotion>&, Promotion::Move, Score, std::uint64_t);
template Score style_bonus(const Position<Xiangqi>&, Style, Color);
template Score style_bonus(const Position<Chess>&, Style, Color);
template Score style_bonus(const Position<Promotion>&, Style, Color);

}  // namespace chuhe::engine
