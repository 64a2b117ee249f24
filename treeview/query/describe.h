#pragma once

#include "treeview/query/tree.h"

// The text that describes nodes, for every command and for the page.
namespace chuhe::treeview {

/// A node as a row of a list. Its scores are for the side that made the move, or else for the side to move.
struct NodeSummary {
  std::string title;  ///< the move, or what kind of search it is
  std::string label;  ///< depth and result, such as `4：≥9`
  ScoreKind kind = ScoreKind::None;
  std::string window;
  std::string evaluation;
  std::string notes;  ///< what reduced, extended, pruned or cut it
};

NodeSummary summarize(const TreeNode& node);

/// Says how the search of a node ended, or why a move was pruned. `parent` is needed only for a pruned move.
std::string describe_ending(const TreeNode& node, const TreeNode* parent);

/// One line, such as "Chuhe, go depth 9: 12,345 nodes traced; it played 炮二平五 (h2e2)".
std::string describe_search(const Tree& tree);
/// A sentence on what its scores mean.
std::string describe_unit(const Tree& tree);

/// `12`, `-M4` for a mate after four plies from the root, `R7` for a win by rule, or `∞`.
std::string score_text(int score);
/// `炮二平五 (h2e2)`, or just the coordinates where they are the name.
std::string move_text(std::string_view name, std::string_view move);
/// The moves of a path.
std::string line_text(std::span<const TreeNode> path);
/// Where a path leads, such as "in iteration 9, after 炮二平五".
std::string location_text(std::span<const TreeNode> path);
/// `12,345`.
std::string with_commas(std::int64_t count);

}  // namespace chuhe::treeview
