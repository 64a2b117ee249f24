#pragma once

#include <functional>

#include "treeview/query/tree.h"

// Following lines through a tree. A trace may search one move many times; a line follows the search that counted.
// A "pass" here is one search of the root moves. Aspiration windows and MTD(f) make several in an iteration.
namespace chuhe::treeview {

/// Where lines start: the root of a probed tree, or the pass that settled an iteration, by default the last one.
Result<TreeNode> root_of(Tree& tree, std::optional<int> iteration = std::nullopt);

/// The child whose result became the node's, if one did.
const TreeNode* deciding_child(const TreeNode& parent, std::span<const TreeNode> children);

/// What a node did with one move.
struct MoveLookup {
  /// The node first, and last the search that tried its moves. After a TT cutoff, that is the search that stored the
  /// entry. After razoring or multi-cut, it is the test search.
  std::vector<TreeNode> searches;
  std::vector<TreeNode> children;  ///< of the last of `searches`
  std::vector<TreeNode> tries;     ///< of the move, in order; the last counts. Empty if it was never picked
};

/// Whether a pass over the root moves gives the best one, unless a later pass does: it has an exact score, or else it
/// is a null-window pass that was cut off, in an iteration that came to its end.
bool names_best_move(const TreeNode& pass, std::span<const TreeNode> passes);

/// The pass that decided a root move's score. That is `pass` itself, unless it had a null window, as under MTD(f),
/// and was cut off before the move's turn.
TreeNode pass_for(Tree& tree, const TreeNode& pass, std::string_view move);

/// Finds the searches of `move` at a node.
MoveLookup look_up_move(Tree& tree, const TreeNode& from, std::string_view move);

/// The node at the end of a line, or else the last one on the way, and how many of the moves lead there.
std::pair<TreeNode, std::size_t> follow(Tree& tree, const TreeNode& from, std::span<const std::string> line);

/// The end of a line from the root of a trace, in the last pass that got there.
std::optional<TreeNode> follow_in_any_pass(Tree& tree, std::span<const std::string> line);

/// The nodes below `from` that gave it its result, each deciding the one before.
std::vector<TreeNode> deciding_line(Tree& tree, const TreeNode& from);

/// A stretch of a walk: the nodes whose subtrees start at these numbers. Those numbers never fall during a walk, so
/// stretches that adjoin add up to the whole, in its order.
struct WalkPart {
  Id first = INT64_MIN;
  Id last = INT64_MAX;
};

/// How much of a subtree is wanted.
struct SubtreeLimits {
  int levels = 1;
  std::int64_t min_nodes = 0;
  WalkPart part;
};

/// Takes a node, its parent, and its distance from the start of the walk.
using Visitor = std::function<Result<>(const TreeNode& node, const TreeNode* parent, int level)>;

/// Calls `use` for `from` and the nodes below it, each before its children, until it fails. The parent of `from` is
/// null. A transposition is not entered, unless it is `from`.
Result<> walk(Tree& tree, const TreeNode& from, const SubtreeLimits& limits, const Visitor& use);

/// The last search of each legal move, the best first.
std::vector<TreeNode> final_moves(Tree& tree, const TreeNode& parent);

}  // namespace chuhe::treeview
