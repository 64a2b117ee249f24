#pragma once

#include "common/record/record.h"
#include "xqftools/puzzles/analyst.h"

// Lists the solutions of composed mates.
namespace chuhe::xqftools::puzzles {

inline constexpr int kLongestMate = 60;
inline constexpr std::int64_t kUsualSolverNodes = 10'000'000;

/// How a problem is solved.
struct SolverOptions {
  std::int64_t nodes = kUsualSolverNodes;  ///< for each search
  std::optional<int> within;               ///< the moves that a mate may take; by default, as few as possible
  bool duals = false;
};

/// Another way to go on within a solution, which mates as soon.
template <Game G>
struct Dual {
  int ply = 0;    ///< the moves of the solution that come before it
  Moves<G> line;  ///< from there to the mate
};

/// A first move that mates, with the longest defence.
template <Game G>
struct Solution {
  int mate = 0;  ///< in so many moves
  Moves<G> line;
  std::vector<Dual<G>> duals;
};

/// All that is known of a problem.
template <Game G>
struct Solutions {
  std::vector<Solution<G>> list;  ///< the shortest first
  std::optional<int> within;      ///< as asked, or else the shortest mate, if one was found
  bool complete = true;           ///< false if a search ran out of nodes, so that there may be more
};

template <Game G>
Solutions<G> solve(const Position<G>& problem, Analyst<G>& analyst, const SolverOptions& options);

/// The moves in which a record says to mate: EPD's `dm`, or its tag `Task`. Fails if that is out of range.
template <Game G>
Result<std::optional<int>> stipulation_of(const Record<G>& record);

}  // namespace chuhe::xqftools::puzzles
