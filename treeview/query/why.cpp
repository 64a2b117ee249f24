#include "treeview/query/why.h"

#include <algorithm>

#include "treeview/query/describe.h"
#include "treeview/query/walk.h"

namespace chuhe::treeview {
namespace {

using Origin = StoredNode::Origin;
using trace::Role;
using trace::Rule;

std::string_view describe_extension(Rule rule) {
  if (rule == Rule::OneReply) return ", as the only legal move";
  return rule == Rule::MateThreat ? ", as a null move would have been mated" : "";
}

std::string describe_depth(const TreeNode& node) {
  std::string text = node.depth > 0 ? fmt::format("to depth {}", node.depth) : "in quiescence search";
  if (node.is(Role::ProbCut) || node.is(Role::ProbCutCheck)) text += " as a ProbCut test";
  if (node.is(Role::Research) && node.beta - node.alpha > 1) text += " with the full window";
  if (node.reduction > 0) text += fmt::format(" ({}reduced by {})", node.is(Role::Move) ? "LMR: " : "", node.reduction);
  if (node.extension != 0)
    text += fmt::format(" ({} extension of {}{})", to_string(node.extended_by), node.extension,
                        describe_extension(node.extended_by));
  return text;
}

/// The move's score, compared with the node's best move or with alpha.
std::string describe_result(const TreeNode& node, const TreeNode& parent) {
  const std::string score = score_text(-node.score);
  const std::string_view side = parent.position.mover();
  if (node.ending == Rule::Stopped) return "The search was stopped before it had a result.";
  if (node.score <= node.alpha && (parent.best == node.move || parent.ending == Rule::NullMove))
    return fmt::format("It scored at least {} for {}, enough for a beta cutoff.", score, side);
  if (parent.best == node.move) return fmt::format("It scored {} for {}, and was the best move.", score, side);
  const std::string_view bound = node.score >= node.beta ? "at most " : node.score <= node.alpha ? "at least " : "";
  if (!parent.best.empty())
    return fmt::format("It scored {}{} for {}, against {} for {}.", bound, score, side, score_text(parent.score),
                       move_text(parent.best_name, parent.best));
  return fmt::format("It scored {}{} for {}, who needed more than {}.", bound, score, side, score_text(parent.alpha));
}

std::string describe_tries(const MoveLookup& lookup) {
  const TreeNode& parent = lookup.searches.back();
  const TreeNode& last = lookup.tries.back();
  if (last.origin == Origin::Skipped) return "was picked but not searched. " + describe_ending(last, &parent);
  if (last.origin == Origin::Probed) {
    const std::string label = last.entry.label();
    return fmt::format("{}{} {}'s best move (#{}).", label.empty() ? "has no score" : "is listed as " + label,
                       parent.best == last.move ? ", and is" : ", and is not", parent.position.mover(), last.id);
  }
  std::string text =
      last.number > 0 ? fmt::format("was number {} in the move order, and was searched", last.number) : "was searched";
  for (const TreeNode& attempt : lookup.tries)
    if (attempt.origin == Origin::Traced)
      text += (text.ends_with("searched") ? " " : ", then ") + describe_depth(attempt);
  return fmt::format("{} (#{}). {}", text, last.id, describe_result(last, parent));
}

/// The line that gave a node its result, and what ended that.
std::string describe_verdict(Tree& tree, const TreeNode& node) {
  std::string text = describe_ending(node, nullptr);
  const std::vector<TreeNode> line = deciding_line(tree, node);
  if (line.empty()) return text;
  const bool refuted = node.origin == Origin::Traced && node.score >= node.beta && !node.move.empty();
  if (const std::string moves = line_text(line); !moves.empty())
    text += fmt::format(" {}: {}.", refuted ? "The refutation" : "The line that decided it", moves);
  return fmt::format("{} At its end (#{}): {}", text, line.back().id, describe_ending(line.back(), nullptr));
}

std::string describe_absence(Tree& tree, const MoveLookup& lookup, const std::string& move) {
  const TreeNode& parent = lookup.searches.back();
  if (parent.origin == Origin::Probed)
    return parent.entry.is_expandable() || parent.has_children() ? "was not probed." : "lies beyond what the TT holds.";
  if (move == trace::kNullMove) return "was not tried. " + describe_ending(parent, nullptr);
  const bool ran_out = parent.ending == Rule::None;
  if (ran_out && parent.is(Role::Root))
    return "was not among the root's moves: it was banned, or it loses by perpetual check or chase.";
  if (ran_out && parent.depth == 0 && parent.position.is_quiet(move))
    return "was never tried: quiescence search tries only captures and check evasions.";
  if (ran_out && parent.last_quiet > 0 && parent.position.is_quiet(move))
    return fmt::format("was never tried: at depth {}, late move pruning (LMP) dropped the quiet moves after number {}.",
                       parent.depth, parent.last_quiet);
  if (ran_out && parent.is(Role::Singular)) return "is the TT move, which a singular search excludes.";
  return "was never tried. " + describe_verdict(tree, parent);
}

/// How the search got from a node to where its moves were tried.
std::string describe_detours(Tree& tree, const MoveLookup& lookup) {
  std::string text;
  for (std::size_t i = 0; i + 1 < lookup.searches.size(); ++i) {
    text += describe_ending(lookup.searches[i], nullptr) + ' ';
    const Id next = lookup.searches[i + 1].id;
    text += lookup.searches[i].ending == Rule::TtCutoff
                ? fmt::format("That was #{}, {}. ", next, location_text(tree.path_to(next)))
                : fmt::format("That test was #{}. ", next);
  }
  return text + "The line goes on there.";
}

/// An earlier iteration may have searched a line that a later one pruned.
std::optional<std::string> describe_earlier_search(Tree& tree, const TreeNode& root,
                                                   std::span<const std::string> line) {
  if (!root.is(Role::Root)) return std::nullopt;
  const std::optional<TreeNode> end = follow_in_any_pass(tree, line);
  const std::vector<TreeNode> path = tree.path_to(end ? end->id : 0);
  if (path.size() < 2) return "No other iteration reached the end of the line either.";
  return fmt::format("The end of the line was last reached in iteration {}, with {} (#{}).", path[1].iteration(),
                     summarize(*end).label, end->id);
}

}  // namespace

Explanation explain(Tree& tree, const TreeNode& root, std::span<const std::string> line) {
  Explanation explanation;
  TreeNode at = line.empty() ? root : pass_for(tree, root, line.front());
  if (at.id != root.id)
    explanation.paragraphs.push_back(
        fmt::format("A null-window pass stops at the first move that fails high. The last pass of this iteration that "
                    "failed low, and so tried every move, was #{}, with {}.",
                    at.id, summarize(at).label));
  int number = 0;
  for (const std::string& move : line) {
    MoveLookup lookup = look_up_move(tree, at, move);
    const bool searched = !lookup.tries.empty() && lookup.tries.back().origin != Origin::Skipped;
    if (lookup.searches.size() > 1) explanation.paragraphs.push_back(describe_detours(tree, lookup));
    explanation.paragraphs.push_back(
        fmt::format("{}. {} {}", ++number, move_text(at.position.write(move, tree.notation()), move),
                    lookup.tries.empty() ? describe_absence(tree, lookup, move) : describe_tries(lookup)));
    if (!searched) {
      explanation.reached = lookup.searches.back().id;
      if (auto earlier = describe_earlier_search(tree, root, line))
        explanation.paragraphs.push_back(std::move(*earlier));
      return explanation;
    }
    at = std::move(lookup.tries.back());
  }
  explanation.reached = at.id;
  explanation.paragraphs.push_back(describe_verdict(tree, at));
  return explanation;
}

}  // namespace chuhe::treeview
