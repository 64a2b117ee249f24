#pragma once

#include "treeview/query/tree.h"

// How nodes are put to the user, by every command and by the page.
namespace chuhe::treeview {

/// A node as a row of a list. Its scores are for the side that made the move, or else for the side to move.
struct Summary {
  std::string title;  ///< the move, or what kind of search it is
  std::string label;  ///< depth and result, such as `4：≥9`
  Kind kind = Kind::None;
  std::string window;
  std::string evaluation;
  std::string notes;  ///< what reduced, extended, pruned or cut it
};

Summary summarize(const Spot& spot);

/// Sentences on how the search of a node ended, or why a move was skipped, which takes its parent.
std::string tell_ending(const Spot& spot, const Spot* parent);

/// One line, such as "Chuhe, go depth 9: 12,345 nodes traced; it played 炮二平五 (h2e2)".
std::string tell_search(const Tree& tree);

/// `12`, `-M4` for a mate after four plies from the root, `R7` for a win by rule, or `∞`.
std::string score_text(int score);
/// `炮二平五 (h2e2)`, or just the coordinates where they are the name.
std::string move_text(std::string_view name, std::string_view move);
/// The moves of a path.
std::string line_text(std::span<const Spot> path);
/// Where a path leads, such as "in iteration 9, after 炮二平五".
std::string place_text(std::span<const Spot> path);
/// `12,345`.
std::string grouped(std::int64_t count);

}  // namespace chuhe::treeview
