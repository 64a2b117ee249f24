#include "treeview/query/why.h"

#include <algorithm>

#include "treeview/query/describe.h"
#include "treeview/query/walk.h"

namespace chuhe::treeview {
namespace {

using Origin = StoredNode::Origin;
using trace::Role;
using trace::Rule;

/// Joins those that are not empty. Chinese puts no space after a sentence.
std::string sentences(std::initializer_list<std::string> parts) {
  std::string text;
  for (const std::string& part : parts)
    if (!part.empty()) text.append(text.empty() || text.ends_with("。") ? "" : " ").append(part);
  return text;
}

std::string move_of(const TreeNode& node) { return move_text(node.name, node.move); }

std::string describe_extension(const TreeNode& node) {
  if (node.extension == 0) return "";
  if (node.extended_by == Rule::OneReply)
    return tr("It got a one-reply extension of {}, as the only legal move.", node.extension);
  if (node.extended_by == Rule::MateThreat)
    return tr("It got a mate-threat extension of {}, as a null move would have been mated.", node.extension);
  return tr("It got a {} extension of {}.", to_string(node.extended_by), node.extension);
}

std::string describe_depth(const TreeNode& node) {
  const bool is_test = node.is(Role::ProbCut) || node.is(Role::ProbCutCheck);
  if (node.depth <= 0)
    return is_test ? tr("A ProbCut test tried it in quiescence search (#{}).", node.id)
                   : tr("It was searched in quiescence search (#{}).", node.id);
  if (is_test) return tr("A ProbCut test searched it to depth {} (#{}).", node.depth, node.id);
  if (!node.is(Role::Research)) return tr("It was searched to depth {} (#{}).", node.depth, node.id);
  return node.beta - node.alpha > 1
             ? tr("It was searched again to depth {}, with the full window (#{}).", node.depth, node.id)
             : tr("It was searched again to depth {} (#{}).", node.depth, node.id);
}

std::string describe_reduction(const TreeNode& node) {
  if (node.reduction <= 0) return "";
  return node.is(Role::Move) ? tr("Late move reduction (LMR) took {} off its depth.", node.reduction)
                             : tr("Its depth was reduced by {}.", node.reduction);
}

/// The move's score, compared with the node's best move or with alpha.
std::string describe_result(const TreeNode& node, const TreeNode& parent, bool is_last_try) {
  const std::string move = move_of(node);
  const std::string score = score_text(-node.score);
  const std::string_view side = parent.position.mover();
  const bool fails_high = node.score <= node.alpha;
  if (node.ending == Rule::Stopped) return tr("The search of {} was stopped before it had a result.", move);
  const std::string bounded = node.score >= node.beta ? tr("at most {}", score)
                              : fails_high            ? tr("at least {}", score)
                                                      : score;
  if (!is_last_try) return tr("{} scored {} for {} here, and was then searched again.", move, bounded, side);
  if (fails_high && (parent.best == node.move || parent.ending == Rule::NullMove))
    return tr("{} scored at least {} for {}, enough for a beta cutoff.", move, score, side);
  if (parent.best == node.move) return tr("{} scored {} for {}, and was the best move.", move, score, side);
  if (!parent.best.empty())
    return tr("{} scored {} for {}, against {} for {}.", move, bounded, side, score_text(parent.score),
              move_text(parent.best_name, parent.best));
  return tr("{} scored {} for {}, who needed more than {}.", move, bounded, side, score_text(parent.alpha));
}

std::string describe_probed_move(const TreeNode& node, const TreeNode& parent) {
  const std::string label = node.entry.label();
  const std::string_view side = parent.position.mover();
  return sentences(
      {label.empty() ? tr("{} has no score (#{}).", move_of(node), node.id)
                     : tr("{} is listed as {} (#{}).", move_of(node), label, node.id),
       parent.best == node.move ? tr("It is {}'s best move.", side) : tr("It is not {}'s best move.", side)});
}

/// What became of a move that the node picked.
std::string describe_outcome(const TreeNode& node, const TreeNode& parent, bool is_last_try = true) {
  if (node.origin == Origin::Skipped)
    return sentences({tr("{} was picked but not searched.", move_of(node)), describe_ending(node, &parent)});
  return node.origin == Origin::Probed ? describe_probed_move(node, parent)
                                       : describe_result(node, parent, is_last_try);
}

/// A move's place in the order, and each of its searches. Empty for a probed move.
std::string describe_tries(std::span<const TreeNode> tries) {
  const TreeNode& last = tries.back();
  if (last.origin == Origin::Probed) return "";
  std::string text = last.number > 0 ? tr("{} was number {} in the move order.", move_of(last), last.number)
                                     : tr("{} was tried.", move_of(last));
  for (const TreeNode& attempt : tries)
    if (attempt.origin == Origin::Traced)
      text = sentences({text, describe_depth(attempt), describe_reduction(attempt), describe_extension(attempt)});
  return text;
}

/// The line that gave a node its result, and what ended that.
std::string describe_cause(Tree& tree, const TreeNode& node) {
  const std::vector<TreeNode> line = deciding_line(tree, node);
  if (line.empty()) return describe_ending(node, nullptr);
  const bool refuted = node.origin == Origin::Traced && node.score >= node.beta && !node.move.empty();
  const std::string moves = line_text(line);
  const std::string decider = refuted ? tr("The refutation: {}.", moves) : tr("The line that decided it: {}.", moves);
  return sentences({describe_ending(node, nullptr), moves.empty() ? "" : decider,
                    tr("At its end (#{}): {}", line.back().id, describe_ending(line.back(), nullptr))});
}

std::string describe_absence(Tree& tree, const TreeNode& parent, const std::string& move) {
  const std::string name = move_text(parent.position.write(move, tree.notation()), move);
  if (parent.origin == Origin::Probed)
    return parent.entry.is_expandable() || parent.has_children() ? tr("{} was not probed.", name)
                                                                 : tr("{} lies beyond what the TT holds.", name);
  if (move == trace::kNullMove) return sentences({tr("{} was not tried.", name), describe_ending(parent, nullptr)});
  const bool ran_out = parent.ending == Rule::None;
  if (ran_out && parent.is(Role::Root))
    return tr("{} was not among the root's moves: it was banned, or it loses by perpetual check or chase.", name);
  if (ran_out && parent.depth == 0 && parent.position.is_quiet(move))
    return tr("{} was never tried: quiescence search tries only captures, check evasions and the TT move.", name);
  if (ran_out && parent.last_quiet > 0 && parent.position.is_quiet(move))
    return tr("{} was never tried: at depth {}, late move pruning (LMP) dropped the quiet moves after number {}.", name,
              parent.depth, parent.last_quiet);
  if (ran_out && parent.is(Role::Singular)) return tr("{} is the TT move, which a singular search excludes.", name);
  return sentences({tr("{} was never tried.", name), describe_cause(tree, parent)});
}

/// How the search got from a node to where its moves were tried.
std::string describe_detours(Tree& tree, const MoveLookup& lookup) {
  std::string text;
  for (std::size_t i = 0; i + 1 < lookup.searches.size(); ++i) {
    const Id next = lookup.searches[i + 1].id;
    text = sentences({text, describe_ending(lookup.searches[i], nullptr),
                      lookup.searches[i].ending == Rule::TtCutoff
                          ? tr("That was #{}, {}.", next, location_text(tree.path_to(next)))
                          : tr("That test was #{}.", next)});
  }
  return sentences({text, tr("The line goes on there.")});
}

/// An earlier iteration may have searched a line that a later one pruned.
std::string describe_earlier_search(Tree& tree, const TreeNode& from, std::span<const std::string> line) {
  std::vector<std::string> whole;
  for (const TreeNode& node : tree.path_to(from.id))
    if (!node.move.empty()) whole.push_back(node.move);
  whole.insert(whole.end(), line.begin(), line.end());
  const std::optional<TreeNode> end = follow_in_any_pass(tree, whole);
  const std::vector<TreeNode> path = tree.path_to(end ? end->id : 0);
  if (path.size() < 2) return tr("No other iteration reached the end of the line either.");
  return tr("The end of the line was last reached in iteration {}, with {} (#{}).", path[1].iteration(),
            summarize(*end).label, end->id);
}

Explanation starting_at(Tree& tree, const TreeNode& from) {
  return {.place = tr("Asked {} (#{})", location_text(tree.path_to(from.id)), from.id), .reached = from.id};
}

/// Ends an explanation with a move that `parent` picked.
void conclude(Explanation& explanation, Tree& tree, const TreeNode& parent, const TreeNode& node, bool is_last_try) {
  const bool is_skipped = node.origin == Origin::Skipped;
  explanation.verdict =
      sentences({describe_outcome(node, parent, is_last_try), is_skipped ? "" : describe_cause(tree, node)});
  explanation.reached = is_skipped ? parent.id : node.id;
  if (is_skipped) explanation.skipped = node.move;
}

}  // namespace

Explanation explain(Tree& tree, const TreeNode& from, std::span<const std::string> line) {
  Explanation explanation = starting_at(tree, from);
  if (line.empty()) {
    explanation.verdict = describe_cause(tree, from);
    return explanation;
  }
  TreeNode at = pass_for(tree, from, line.front());
  if (at.id != from.id)
    explanation.paragraphs.push_back(
        tr("A null-window pass stops at the first move that fails high. The last pass of this iteration that "
           "failed low, and so tried every move, was #{}, with {}.",
           at.id, summarize(at).label));
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    MoveLookup lookup = look_up_move(tree, at, line[ply]);
    const TreeNode& parent = lookup.searches.back();
    if (lookup.searches.size() > 1) explanation.paragraphs.push_back(describe_detours(tree, lookup));
    const bool searched = !lookup.tries.empty() && lookup.tries.back().origin != Origin::Skipped;
    const bool goes_on = searched && ply + 1 < line.size();
    if (lookup.tries.empty()) {
      explanation.verdict = describe_absence(tree, parent, line[ply]);
      explanation.reached = parent.id;
    } else {
      const std::string step =
          sentences({describe_tries(lookup.tries), goes_on ? describe_outcome(lookup.tries.back(), parent) : ""});
      if (!step.empty()) explanation.paragraphs.push_back(fmt::format("{}. {}", ply + 1, step));
      if (!goes_on) conclude(explanation, tree, parent, lookup.tries.back(), true);
    }
    if (!searched && from.origin == Origin::Traced)
      explanation.paragraphs.push_back(describe_earlier_search(tree, from, line));
    if (!goes_on) break;
    at = std::move(lookup.tries.back());
  }
  return explanation;
}

Explanation explain_child(Tree& tree, const TreeNode& parent, const TreeNode& child) {
  if (child.move.empty()) return explain(tree, child, {});
  Explanation explanation = starting_at(tree, parent);
  std::vector<TreeNode> tries = tree.children(parent);
  std::erase_if(tries, [&](const TreeNode& other) { return other.move != child.move; });
  if (tries.empty()) tries.push_back(child);  // the file is damaged, which the caller learns from the tree
  conclude(explanation, tree, parent, child, child.id == tries.back().id);
  if (std::string step = describe_tries(tries); !step.empty()) explanation.paragraphs.push_back(std::move(step));
  if (child.origin == Origin::Skipped)
    explanation.paragraphs.push_back(describe_earlier_search(tree, parent, std::span(&child.move, 1)));
  return explanation;
}

}  // namespace chuhe::treeview
