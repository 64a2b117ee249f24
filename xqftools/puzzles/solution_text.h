#pragma once

#include "common/record/writer.h"
#include "xqftools/puzzles/solver.h"

// The solutions of a problem for people, for scripts, and as a record.
namespace chuhe::xqftools::puzzles {

/// Such as "2 solutions of mate in 3", and then a line for each solution and dual.
template <Game G>
std::string describe_solutions(const Position<G>& problem, const Solutions<G>& solutions, Notation notation);

/// One line of JSON. docs/puzzles.md lists its members.
template <Game G>
std::string solutions_json(const Record<G>& problem, const Solutions<G>& solutions, const RecordOrigin& origin);

/// The problem with its first solution as the main line, in place of its own moves, and the rest as variations.
template <Game G>
Record<G> solved_record(const Record<G>& problem, const Solutions<G>& solutions);

}  // namespace chuhe::xqftools::puzzles
