#pragma once

#include <vector>

#include "common/rules/history.h"

namespace chuhe {

/// A move that loses by repetition, and why.
template <Game G>
struct RepetitionLoss {
  typename G::Move move;
  Reason reason;  ///< perpetual check or chase
};

/// The moves by which the side to move would lose by repetition, at once or after one reply. With `warn_early`, also
/// those that offend with a third occurrence under rules that wait for a fourth, as ElephantEye's league bans them.
/// `history` is played on, and left as it was.
template <Game G>
std::vector<RepetitionLoss<G>> moves_losing_by_repetition(History<G>& history, const typename G::Rules& rules,
                                                          bool warn_early = false);

}  // namespace chuhe
