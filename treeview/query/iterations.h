#pragma once

#include <map>

#include "treeview/query/tree.h"

namespace chuhe::treeview {

struct Iteration {
  std::int64_t nodes = 0;  ///< with those of the mate solver's turn after it
  int passes = 0;
  std::string best;  ///< empty, like the score, if it was never settled
  std::string score;
};

/// Of a trace, by depth.
std::map<int, Iteration> iterations_of(Tree& tree);

}  // namespace chuhe::treeview
