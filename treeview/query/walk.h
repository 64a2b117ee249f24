#pragma once

#include <functional>

#include "treeview/query/tree.h"

// Ways through a tree. A trace may search one move many times; a line means the searches that counted.
namespace chuhe::treeview {

/// Where lines start: the root of a probed tree, or the pass that settled an iteration, by default the last one.
Result<Spot> root_of(Tree& tree, std::optional<int> iteration = std::nullopt);

/// The child whose result became the node's, if one did.
const Spot* deciding_child(const Spot& parent, std::span<const Spot> children);

/// What a node did with one move.
struct Step {
  /// From the node to the search that chose among its moves: an earlier one if the table answered, or a test that ended
  /// it.
  std::vector<Spot> hosts;
  std::vector<Spot> children;  ///< of the last host
  std::vector<Spot> tries;     ///< of the move, in order; the last counts. Empty if it was never picked
};

/// Whether a pass over the root moves gives the best one, unless a later pass does: it has an exact score, or else it
/// is a null-window pass that was cut off, in an iteration that came to its end.
bool names_best_move(const Spot& pass, std::span<const Spot> passes);

/// The pass that has the last word on a root move. That is `pass` itself, unless it had a null window, as under MTD(f),
/// and was cut off before the move's turn.
Spot pass_for(Tree& tree, const Spot& pass, std::string_view move);

Step take_step(Tree& tree, const Spot& from, std::string_view move);

/// The node at the end of a line, or else the last one on the way, and how many of the moves lead there.
std::pair<Spot, std::size_t> follow(Tree& tree, const Spot& from, std::span<const std::string> line);

/// The end of a line from the root of a trace, in the last pass that got there.
std::optional<Spot> follow_in_any_pass(Tree& tree, std::span<const std::string> line);

/// The nodes below `from` that gave it its result, each deciding the one before.
std::vector<Spot> deciding_line(Tree& tree, const Spot& from);

/// How much of a subtree is wanted.
struct Extent {
  int levels = 1;
  std::int64_t least_nodes = 0;
};

/// Calls `use` for `from` and the nodes below it, each before its children, until it fails. The parent of `from` is
/// null. A position that is listed elsewhere is not entered, unless it is `from`.
using Visitor = std::function<Result<>(const Spot& spot, const Spot* parent, int level)>;
Result<> walk(Tree& tree, const Spot& from, const Extent& extent, const Visitor& use);

/// The last search of each legal move, the best first.
std::vector<Spot> final_moves(Tree& tree, const Spot& parent);

}  // namespace chuhe::treeview
