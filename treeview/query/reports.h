#pragma once

#include "treeview/query/walk.h"

// The commands that answer in plain text.
namespace chuhe::treeview {

/// The most rows that `show` lays out.
inline constexpr std::size_t kMaxRowsShown = 200'000;

Result<std::string> show(Tree& tree, const TreeNode& from, const SubtreeLimits& limits);
Result<std::string> stats(Tree& tree);
Result<std::string> diff(Tree& a, Tree& b);

}  // namespace chuhe::treeview
