#pragma once

#include "bookmaker/growth/scored_graph.h"

namespace chuhe::bookmaker {

/// A reply that the book has no answer to, or that refutes its move.
template <Game G>
struct Hole {
  Color side = Color::White;           ///< that plays from the book
  std::vector<typename G::Move> line;  ///< from the root; it ends with the reply, if that is known
  double chance = 0;                   ///< that a game comes to it, if this side has the book
  std::optional<int> score;            ///< for the book's side, after the line
  int loss = 0;                        ///< of a refuted move, against the best one; 0 if the book has no answer
};

/// Which holes are looked for.
struct HoleLimits {
  std::optional<Color> side;
  int threshold = 0;  ///< the least loss of a refuted move
  int max_ply = 0;
  double min_chance = 0;  ///< rarer lines are not followed
};

/// The worst first: by chance times cost. `graph` may be null; then replies are as likely as the book's weights say.
template <Game G>
Result<std::vector<Hole<G>>> find_holes(const BookFile<G>& book, const ScoredGraph<G>* graph, const Position<G>& root,
                                        const HoleLimits& limits);

}  // namespace chuhe::bookmaker
