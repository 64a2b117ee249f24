#pragma once

#include <map>

#include "treeview/query/tree.h"

namespace chuhe::treeview {

/// One depth of iterative deepening, over all its passes at the root.
struct Iteration {
  std::int64_t nodes = 0;  ///< including the mate solver's turn after it
  int passes = 0;
  std::string best;  ///< empty, like the score, if no pass gave a best move
  std::string score;
};

/// The iterations of a trace, by depth.
std::map<int, Iteration> iterations_of(Tree& tree);

}  // namespace chuhe::treeview
