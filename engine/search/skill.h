#pragma once

#include "engine/search/limits.h"
#include "engine/search/score.h"

// Skill levels: how the engine plays below its full strength.
namespace chuhe::engine {

/// The two handicaps of a level. Neither depends on the clock, so a level plays alike on every machine.
struct SkillLevel {
  std::uint64_t nodes;   ///< a soft node limit
  Score max_root_noise;  ///< the most that is added to a root move's score
};

/// `skill` must be below `kFullSkill`.
SkillLevel skill_level(int skill);
/// Adds the level's soft node limit, if it has one.
Limits limits_for_skill(int skill, Limits limits);

/// The ratings of levels 0 and 19. They are the ends of Pikafish's scale, and about as far apart as matches put the
/// two.
inline constexpr int kLowestElo = 1280;
inline constexpr int kHighestElo = 3133;
/// The nearest level. The steps between levels are even.
int skill_at_elo(int elo);

/// A random bonus for a root move's score, from 0 to `most`, and usually small. It tends to be larger for the moves
/// that catch a person's eye: captures and checks, then moves forward.
template <Game G>
Score root_noise(const Position<G>& pos, typename G::Move move, Score most, std::uint64_t seed);

}  // namespace chuhe::engine
