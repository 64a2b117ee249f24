#pragma once

#include <string>

#include "common/rules/history.h"

namespace chuhe {

/// The ruling when the side to move has no legal move.
template <Game G>
Ruling ruling_without_moves(const Position<G>& pos) {
  if (pos.in_check()) return {win_for(~pos.side_to_move()), Reason::Checkmate};
  return {G::kStalemateLoses ? win_for(~pos.side_to_move()) : Outcome::Draw, Reason::Stalemate};
}

/// The draws that need no history: the move limit, and too little material.
template <Game G>
Ruling ruling_by_count(const Position<G>& pos, const typename G::Rules& rules) {
  if (rules.counted_plies(pos) >= rules.limit()) return {Outcome::Draw, Reason::MoveLimit};
  if (pos.insufficient_material()) return {Outcome::Draw, Reason::InsufficientMaterial};
  return {};
}

/// Whether the game ends in the current position, and why. A referee calls it after every move.
template <Game G>
Verdict<G> judge(const History<G>& history, const typename G::Rules& rules = {});

/// The verdict on the moves since `first_ply`, at which the current position also stood.
template <Game G>
Verdict<G> judge_repetition(const History<G>& history, int first_ply, const typename G::Rules& rules);

/// One line, such as "Red loses by perpetual chase of the black cannon: b4a4 (ply 1), a4b4 (ply 3)".
template <Game G>
std::string describe(const Verdict<G>& verdict);

}  // namespace chuhe
