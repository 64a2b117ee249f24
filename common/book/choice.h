#pragma once

#include "common/book/book.h"
#include "common/rules/history.h"

// How a player follows a book.
namespace chuhe::book {

/// The book moves that may be played now, heaviest first. A book knows nothing of the game's history, so it is never
/// followed back to an earlier position, nor at all once one has been repeated: there a search must weigh the rules.
/// Of two mirror moves with equal weight, the customary one takes both weights.
template <Game G>
std::vector<BookMove<G>> playable_moves(const Book<G>& book, const History<G>& game);

/// Draws a move by weight. There is none if all weigh 0.
template <Game G>
typename G::Move pick_by_weight(const std::vector<BookMove<G>>& moves, Random& random);

}  // namespace chuhe::book
