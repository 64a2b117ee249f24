#pragma once

#include "bookmaker/growth/scored_graph.h"
#include "common/bookmaking/book_cutter.h"

// How likely each position is to come up. One side plays from the book, and prefers the moves that score best. Its
// opponent plays what people play, and where few have, what an engine likes.
namespace chuhe::bookmaker {

/// How the book's side chooses its moves.
struct Policy {
  int temperature = book::kDefaultTemperature;
  std::optional<Color> side;  ///< the only one that plays from the book
  /// While a book grows, it also tries moves that only the engine likes. A finished one has only the best of them.
  bool explores = true;
};

/// The chance of each of a node's moves, and last that of a move that the engine has yet to find.
template <Game G>
std::vector<double> move_chances(const GraphNode<G>& node, const Policy& policy, bool by_book);

/// How a position is reached.
struct Reach {
  ByColor<double> chance{};  ///< if this side plays from the book
  int ply = INT32_MAX;       ///< the length of the shortest line from a root
};

/// For each node. Play starts at each of the roots, and is not followed round a cycle.
template <Game G>
std::vector<Reach> find_reach(const ScoredGraph<G>& graph, std::span<const std::uint32_t> roots, const Policy& policy);

/// The chance that each move is played from a node, in the order of `move_chances`.
template <Game G>
std::vector<ByColor<double>> flows_from(const GraphNode<G>& node, const Reach& reach, const Policy& policy);

}  // namespace chuhe::bookmaker
