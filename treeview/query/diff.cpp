#include <algorithm>
#include <deque>
#include <tuple>

#include "common/cli/table.h"
#include "treeview/query/describe.h"
#include "treeview/query/iterations.h"
#include "treeview/query/reports.h"

namespace chuhe::treeview {
namespace {

using Rows = std::vector<std::vector<std::string>>;

/// The first thing that two searches did differently. `a` or `b` is empty if that search has no node there.
struct Divergence {
  std::string what;
  TreeNode parent_a, parent_b;
  std::optional<TreeNode> a, b;
};

/// The arguments with which a node is searched.
auto arguments_of(const TreeNode& node) {
  return std::tie(node.origin, node.role, node.move, node.number, node.depth, node.alpha, node.beta);
}

std::string compare_arguments(const TreeNode& a, const TreeNode& b) {
  if (a.move != b.move || a.number != b.number) return tr("they try different moves");
  if (a.origin != b.origin) return tr("only one of them prunes this move");
  if (a.role != b.role) return tr("they search for different purposes");
  return a.depth != b.depth ? tr("they search to different depths") : tr("they search with different windows");
}

/// The first divergence below two nodes with equal arguments. All nodes before `first` are known to be equal.
std::optional<Divergence> diverge_below(Tree& a, Tree& b, const TreeNode& parent_a, const TreeNode& parent_b,
                                        Id first) {
  const std::vector<TreeNode> ours = a.children(parent_a);
  const std::vector<TreeNode> theirs = b.children(parent_b);
  for (std::size_t i = 0; i < std::max(ours.size(), theirs.size()); ++i) {
    const auto at = [&](const std::vector<TreeNode>& nodes) {
      return i < nodes.size() ? std::optional(nodes[i]) : std::nullopt;
    };
    const auto here = [&](std::string_view what) {
      return Divergence{std::string(what), parent_a, parent_b, at(ours), at(theirs)};
    };
    if (i >= std::min(ours.size(), theirs.size())) return here(tr("only one of them tries another move"));
    const TreeNode& one = ours[i];
    const TreeNode& other = theirs[i];
    if (arguments_of(one) != arguments_of(other)) return here(compare_arguments(one, other));
    if (one.id == 0 && one.ending != other.ending) return here(tr("they prune this move by different rules"));
    if (one.id < first && other.id < first) continue;
    if (one.evaluation && other.evaluation && one.evaluation != other.evaluation)
      return here(tr("their static evals differ"));
    if (one.has_children() && other.has_children())
      if (auto below = diverge_below(a, b, one, other, first)) return below;
    const auto result_of = [](const TreeNode& node) {
      return std::tuple(node.score, node.ending, node.best, node.nodes, node.has_children());
    };
    if (result_of(one) != result_of(other)) return here(tr("they end this node differently"));
  }
  return std::nullopt;
}

/// A TT does not record the order of events, so this finds the difference that is nearest to the root.
std::optional<Divergence> diverge_probed(Tree& a, Tree& b) {
  for (std::deque<std::pair<Id, Id>> queue{{a.top().id, b.top().id}}; !queue.empty(); queue.pop_front()) {
    const std::vector<TreeNode> path_a = a.path_to(queue.front().first);
    const std::vector<TreeNode> path_b = b.path_to(queue.front().second);
    if (path_a.empty() || path_b.empty()) break;
    const auto here = [&](std::string what, std::optional<TreeNode> one, std::optional<TreeNode> other) {
      return Divergence{std::move(what), path_a.back(), path_b.back(), std::move(one), std::move(other)};
    };
    std::vector<TreeNode> theirs = b.children(path_b.back());
    for (const TreeNode& one : a.children(path_a.back())) {
      const auto other =
          std::find_if(theirs.begin(), theirs.end(), [&](const TreeNode& node) { return node.move == one.move; });
      if (other == theirs.end()) return here(tr("only one of them lists this move"), one, std::nullopt);
      if (one.entry != other->entry) return here(tr("their TT entries differ"), one, *other);
      if (one.rows_below > 0 || other->rows_below > 0) queue.emplace_back(one.id, other->id);
      theirs.erase(other);
    }
    if (!theirs.empty()) return here(tr("only one of them lists this move"), std::nullopt, theirs.front());
  }
  return std::nullopt;
}

std::string describe_side(char letter, const std::optional<TreeNode>& node, const TreeNode& parent) {
  if (!node && parent.origin != StoredNode::Origin::Traced) return tr("{}: nothing", letter) + '\n';
  if (!node)
    return fmt::format("{}\n   {}\n", tr("{}: nothing more in #{}", letter, parent.id),
                       describe_ending(parent, nullptr));
  const NodeSummary row = summarize(*node);
  std::string text = fmt::format("{}: {}", letter, node->move.empty() ? row.title : move_text(node->name, node->move));
  if (!row.label.empty()) text += ' ' + row.label;
  if (!row.window.empty()) text += ", " + tr("window {}", row.window);
  if (!row.evaluation.empty()) text += ", " + tr("static {}", row.evaluation);
  if (!row.notes.empty()) text += ", " + row.notes;
  if (node->id != 0) text += fmt::format(" (#{})", node->id);
  return fmt::format("{}\n   {}\n", text, describe_ending(*node, &parent));
}

std::string describe_divergence(Tree& a, const Divergence& divergence) {
  return fmt::format("{}\n{}\n{}{}",
                     tr("They first differ {}: {}.", location_text(a.path_to(divergence.parent_a.id)), divergence.what),
                     divergence.parent_a.position.fen(), describe_side('A', divergence.a, divergence.parent_a),
                     describe_side('B', divergence.b, divergence.parent_b));
}

std::string compare_iterations(Tree& a, Tree& b) {
  std::map<int, Iteration> ours = iterations_of(a);
  std::map<int, Iteration> theirs = iterations_of(b);
  for (const auto& [depth, iteration] : theirs) ours.try_emplace(depth);
  Rows rows{{tr("iteration"), tr("{} nodes", 'A'), tr("score"), tr("best"), tr("{} nodes", 'B'), tr("score"),
             tr("best"), ""}};
  for (const auto& [depth, one] : ours) {
    const Iteration& other = theirs[depth];
    const auto nodes = [](const Iteration& iteration) {
      return iteration.passes > 0 ? with_commas(iteration.nodes) : "";
    };
    const bool differ = !one.best.empty() && !other.best.empty() && one.best != other.best;
    rows.push_back({std::to_string(depth), nodes(one), one.score, one.best, nodes(other), other.score, other.best,
                    differ ? tr("best moves differ") : ""});
  }
  return cli::to_table(rows, "rrrlrrll");
}

}  // namespace

Result<std::string> diff(Tree& a, Tree& b) {
  if (a.facts().method != b.facts().method) return fail("a trace cannot be compared with a probed tree");
  if (a.top().position.key() != b.top().position.key())
    return fail("the searches are of different positions: {} and {}", a.top().position.fen(), b.top().position.fen());
  const store::Snapshot snapshot_a(a.database());
  std::optional<store::Snapshot> snapshot_b;
  if (&a != &b) snapshot_b.emplace(b.database());
  const bool traced = a.facts().method == Method::Trace;
  const std::optional<Divergence> divergence =
      traced ? diverge_below(a, b, a.top(), b.top(), a.first_difference(b)) : diverge_probed(a, b);

  std::string text =
      fmt::format("A: {}\nB: {}\n\n{}", describe_search(a), describe_search(b),
                  divergence ? describe_divergence(a, *divergence) : tr("The trees are the same.") + '\n');
  if (traced && divergence) text += '\n' + compare_iterations(a, b);
  return a.status().and_then([&] { return b.status(); }).map([&] { return text; });
}

}  // namespace chuhe::treeview
