#pragma once

#include "common/review/review.h"

namespace chuhe::web_play {

/// A reviewed mistake, for which the user looks for a better move.
template <Game G>
struct Practice {
  enum class Status : std::uint8_t { Asking, Judging, Wrong, Right, Shown };

  Color side = Color::White;
  int index = 0;  ///< from 1, among the side's mistakes
  int count = 0;
  int ply = 0;  ///< of the position before the mistake
  typename G::Move played;
  typename G::Move better;
  double best_chance = 0;
  Status status = Status::Asking;
  typename G::Move tried;

  /// Whether the board shows the position before the mistake, rather than the one after `tried`.
  bool awaits_move() const { return status == Status::Asking || status == Status::Wrong; }
  /// Any move is right that a review would not mark.
  void judge(double chance) {
    status = review::grade_of(best_chance - chance) == review::Grade::Good ? Status::Right : Status::Wrong;
  }
};

/// The side's `index`th marked move, of those for which the review names a better one.
template <Game G>
std::optional<Practice<G>> find_practice(const review::GameReview<G>& review, std::span<const typename G::Move> moves,
                                         Color side, int index) {
  std::optional<Practice<G>> found;
  int count = 0;
  for (int ply = 0; ply < std::ssize(review.losses); ++ply) {
    const review::ScoredLine<G>& best = review.positions[ply];
    if (review.mover(ply) != side || review.grade(ply) == review::Grade::Good || !best.score || best.line.empty())
      continue;
    if (++count == index) found = {side, index, 0, ply, moves[ply], best.line[0], review::winning_chance(*best.score)};
  }
  if (found) found->count = count;
  return found;
}

}  // namespace chuhe::web_play
