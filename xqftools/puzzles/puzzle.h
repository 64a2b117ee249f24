#pragma once

#include "common/notation/move_text.h"
#include "common/record/record.h"
#include "xqftools/puzzles/analyst.h"

namespace chuhe::xqftools::puzzles {

/// What the solver has to do.
enum class Goal : std::uint8_t { Mate, Material };

inline constexpr int kHighestGrade = 5;

/// A capture that seemed safe in a game, and that its player left alone.
template <Game G>
struct Trap {
  Position<G> before;
  typename G::Move capture;
};

/// A position in which one move wins, with the only way to go on.
template <Game G>
struct Puzzle {
  Position<G> start;
  Goal goal = Goal::Material;
  Moves<G> solution;            ///< both sides' moves; the solver has the first and the last
  Moves<G> other_mates;         ///< those that would do in place of the last move
  int move_number = 1;          ///< of the first move, in the game that it came from
  std::optional<Trap<G>> trap;  ///< how it arises from the game, if it is not one of its positions

  int solver_moves() const { return int(solution.size() + 1) / 2; }
};

/// From 1, with one more for each of these: three moves, five moves, a sacrifice, and a quiet move before the last.
template <Game G>
int grade_of(const Puzzle<G>& puzzle);

/// Puzzles that share one of these keys are duplicates: they pass through the same position, or are solved by the same
/// combination of moves and captures. Colours do not count, nor in Xiangqi left and right.
template <Game G>
std::vector<Key> duplicate_keys(const Puzzle<G>& puzzle);

/// The puzzle with its task and grade. `game` has the tags of the game that it came from, and `source` says where that
/// is.
template <Game G>
Record<G> to_record(const Puzzle<G>& puzzle, const Tags& game, std::string_view source, Notation notation);

/// The task of a mate in so many moves, as the tag `Task` has it.
std::string mate_task(int moves);

}  // namespace chuhe::xqftools::puzzles
