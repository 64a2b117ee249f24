#pragma once

#include "treeview/query/why.h"

// Nodes as JSON, for `export` and the page. Each function gives one object.
namespace chuhe::treeview {

inline constexpr int kJsonVersion = 1;

std::string search_json(const Tree& tree);
/// `parent` is null for the node that the output starts from.
void append_node_json(std::string& text, const TreeNode& node, const TreeNode* parent);
std::string explanation_json(const Explanation& explanation);

}  // namespace chuhe::treeview
