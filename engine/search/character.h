#pragma once

#include "engine/search/limits.h"
#include "engine/search/score.h"

// How the engine's play can differ from its best: the levels of skill, and the styles.
namespace chuhe::engine {

/// What holds a level back. Neither depends on the clock, so a level plays alike on every machine.
struct Handicap {
  std::uint64_t nodes;  ///< no iteration starts beyond this
  Score whim;           ///< the most by which a move is liked beyond its score
};

/// Of a level below `kFullSkill`.
Handicap handicap_of(int skill);
Limits limits_at(int skill, Limits limits);

/// The ratings of levels 0 and 19. They are the ends of Pikafish's scale, and about as far apart as matches put the
/// two.
inline constexpr int kLowestElo = 1280;
inline constexpr int kHighestElo = 3133;
/// The nearest level. The steps between levels are even.
int skill_at_elo(int elo);

/// How much a root move is liked beyond its score this time: from 0 to `most`, and seldom much. Moves that catch a
/// person's eye are liked more often.
template <Game G>
Score whim_for(const Position<G>& pos, typename G::Move move, Score most, std::uint64_t seed);

/// What a style adds to the evaluation, for the side that the engine plays.
template <Game G>
Score style_bonus(const Position<G>& pos, Style style, Color engine);

}  // namespace chuhe::engine
