#include "engine/search/skill.h"

#include <algorithm>

namespace chuhe::engine {
namespace {

/// Fitted by matches, so that each level scores about three points in four against the one two below.
constexpr SkillLevel kSkillLevels[kFullSkill] = {{1, 430},   {40, 355},  {65, 295},  {85, 245},  {110, 203},
                                                 {145, 168}, {190, 139}, {250, 115}, {330, 95},  {440, 79},
                                                 {560, 68},  {690, 59},  {870, 51},  {1090, 44}, {1370, 38},
                                                 {1730, 33}, {2230, 28}, {2900, 24}, {3800, 19}, {5000, 15}};

}  // namespace

SkillLevel skill_level(int skill) { return kSkillLevels[std::clamp(skill, 0, kFullSkill - 1)]; }

int skill_at_elo(int elo) {
  constexpr int kSpan = kHighestElo - kLowestElo;
  return ((std::clamp(elo, kLowestElo, kHighestElo) - kLowestElo) * (kFullSkill - 1) + kSpan / 2) / kSpan;
}

Limits limits_for_skill(int skill, Limits limits) {
  if (skill >= kFullSkill) return limits;
  const std::uint64_t nodes = skill_level(skill).nodes;
  limits.soft_nodes = std::min(limits.soft_nodes.value_or(nodes), nodes);
  return limits;
}

template <Game G>
Score root_noise(const Position<G>& pos, typename G::Move move, Score most, std::uint64_t seed) {
  const Color us = pos.side_to_move();
  const int advance = move.to().seen_by(us).rank() - move.from().seen_by(us).rank();
  const bool forcing = !pos.is_quiet(move) || pos.gives_check(move);
  const bool dull = advance < 0 || pos.piece_on(move.from()).type() == G::PieceType::King;

  // Each further factor makes large noise rarer.
  Random random(seed ^ pos.key_after(move));
  double share = 1;
  for (int factors = forcing ? 1 : advance > 0 ? 2 : 3; factors > 0; --factors) share *= random.fraction();
  return Score(most * (dull && !forcing ? share / 2 : share));
}

template Score root_noise(const Position<Xiangqi>&, Xiangqi::Move, Score, std::uint64_t);
template Score root_noise(const Position<Chess>&, Chess::Move, Score, std::uint64_t);
template Score root_noise(const Position<Promotion>&, Promotion::Move, Score, std::uint64_t);

}  // namespace chuhe::engine
