#pragma once

#include "xqftools/puzzles/puzzle.h"

namespace chuhe::xqftools::puzzles {

inline constexpr std::int64_t kUsualPuzzleNodes = 400'000;
inline constexpr int kLongestPuzzle = 9;

/// The numbers from `low` to `high`.
struct Range {
  int low = 0;
  int high = 0;

  bool has(int number) const { return number >= low && number <= high; }
};

/// Which puzzles to look for, and how hard.
struct FinderOptions {
  std::int64_t nodes = kUsualPuzzleNodes;  ///< to verify each of the solver's moves
  std::optional<Goal> goal;
  bool traps = true;  ///< also look after each capture that seems safe and was not played
  Range grades{1, kHighestGrade};
  Range lengths{2, kLongestPuzzle};  ///< in moves of the solver. Mates in one would outnumber all the rest
};

/// The puzzles among a game's positions, in its order. docs/puzzles.md says what makes one.
template <Game G>
std::vector<Puzzle<G>> find_puzzles(const History<G>& game, Analyst<G>& analyst, const FinderOptions& options);

}  // namespace chuhe::xqftools::puzzles
