#pragma once

#include "treeview/query/tree.h"

namespace chuhe::treeview {

/// The answer of `why`. A node is written `#12`.
struct Explanation {
  std::string place;                    ///< the iteration and the line at which it starts
  std::string verdict;                  ///< what became of the last move, and what decided that
  std::vector<std::string> paragraphs;  ///< the way there, move by move
  Id reached = 0;                       ///< the last node on the way
  std::string skipped;                  ///< the move that was pruned at that node, if the line ends so
};

/// What became of a line of legal moves from a node. Without moves, it explains the node's own result.
Explanation explain(Tree& tree, const TreeNode& from, std::span<const std::string> line);

/// What became of one search of a move, which need not be its last, or of a move that was pruned.
Explanation explain_child(Tree& tree, const TreeNode& parent, const TreeNode& child);

}  // namespace chuhe::treeview
