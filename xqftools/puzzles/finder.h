#pragma once

#include "xqftools/puzzles/puzzle.h"

namespace chuhe::xqftools::puzzles {

inline constexpr std::int64_t kUsualPuzzleNodes = 100'000;

/// Which puzzles to look for, and how hard.
struct FinderOptions {
  std::int64_t nodes = kUsualPuzzleNodes;  ///< to verify each of the solver's moves
  std::optional<Goal> goal;
  int lowest_grade = 1;
  int highest_grade = kHighestGrade;
};

/// The puzzles among a game's positions, in its order. docs/puzzles.md says what makes one.
template <Game G>
std::vector<Puzzle<G>> find_puzzles(const History<G>& game, Analyst<G>& analyst, const FinderOptions& options);

}  // namespace chuhe::xqftools::puzzles
