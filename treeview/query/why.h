#pragma once

#include "treeview/query/tree.h"

namespace chuhe::treeview {

/// The answer of `why`.
struct Explanation {
  std::vector<std::string> paragraphs;  ///< on each move that was reached, then the verdict
  Id reached = 0;                       ///< the last node on the way
};

/// What became of a line of legal moves from `root`, and what decided it.
Explanation explain(Tree& tree, const TreeNode& root, std::span<const std::string> line);

}  // namespace chuhe::treeview
