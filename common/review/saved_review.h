#pragma once

#include "common/notation/diagram.h"
#include "common/record/record.h"
#include "common/review/commands.h"

// Reads a review back from the record that it was written into.
namespace chuhe::review {

/// Reads `0.35` or `#-3`, which are from Red's or White's side, as a score for `mover`. A depth may follow a comma.
std::optional<Score> parse_score(std::string_view text, Color mover);

/// The review that the `[%eval]` commands of the main line give, as long as that line. None if it has no such command.
/// A position without one has no score, and the moves beside it no loss. A position's line is the better move, if the
/// record names one, and is otherwise empty.
template <Game G>
std::optional<GameReview<G>> read_review(const Record<G>& record, const typename G::Rules& rules = {});

/// The move that the verdict on `node` calls better, if it is legal in `pos`, the position before that node.
template <Game G>
std::optional<typename G::Move> better_move(const MoveTree<typename G::Move>& tree, NodeId node, const Diagram<G>& pos,
                                            const Verdict& verdict);

/// Removes the players' summaries from the introduction. They no longer hold once the main line has changed.
void remove_summaries(std::string& introduction);

}  // namespace chuhe::review
