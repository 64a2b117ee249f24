#include "treeview/query/walk.h"

#include <algorithm>
#include <set>

namespace chuhe::treeview {
namespace {

using Origin = StoredNode::Origin;
using trace::Role;
using trace::Rule;

constexpr std::size_t kLongestLine = 2 * trace::kDeepestLevel;

template <class Test>
const TreeNode* last_where(std::span<const TreeNode> nodes, Test test) {
  const auto found = std::find_if(nodes.rbegin(), nodes.rend(), test);
  return found == nodes.rend() ? nullptr : &*found;
}

bool is_regular(const TreeNode& node) { return node.is(Role::Move) || node.is(Role::Research); }

/// Whether two passes search the same MultiPV line in the same iteration.
bool is_same_pv_line(const TreeNode& pass, const TreeNode& other) {
  return other.is(Role::Root) && other.iteration() == pass.iteration() && other.number == pass.number;
}

Result<> walk_below(Tree& tree, const TreeNode& parent, int level, const SubtreeLimits& limits, const Visitor& use) {
  if (level > limits.levels || (parent.transposition != 0 && level > 1)) return {};
  Id first = parent.first();  // a skipped move has no number, and goes with the node after it
  for (const TreeNode& child : tree.children(parent)) {
    const bool is_stored = child.id != 0;
    if (is_stored) first = child.first();
    const Id last = is_stored ? child.id : first;
    if (child.nodes >= limits.min_nodes && last >= limits.part.first && first <= limits.part.last) {
      if (first >= limits.part.first)
        if (Result<> used = use(child, &parent, level); !used) return used;
      if (child.has_children())
        if (Result<> below = walk_below(tree, child, level + 1, limits, use); !below) return below;
    }
    if (is_stored) first = child.id + 1;
  }
  return tree.status();
}

}  // namespace

Result<TreeNode> root_of(Tree& tree, std::optional<int> iteration) {
  if (tree.facts().method == Method::Probe)
    return iteration ? Result<TreeNode>(fail("a probed tree has no iterations")) : tree.top();
  std::vector<TreeNode> passes = tree.children(tree.top());
  if (const Result<> read = tree.status(); !read) return fail(read.error());
  std::erase_if(passes, [&](const TreeNode& pass) {
    return !pass.is(Role::Root) || pass.number > 1 || (iteration && pass.iteration() != *iteration);
  });
  if (passes.empty() && iteration) return fail("the search has no iteration {}", *iteration);
  if (passes.empty()) return tree.top();
  const TreeNode* settled = last_where(passes, [&](const TreeNode& pass) { return names_best_move(pass, passes); });
  return settled != nullptr ? *settled : passes.back();
}

bool names_best_move(const TreeNode& pass, std::span<const TreeNode> passes) {
  if (!pass.is(Role::Root) || pass.number > 1 || pass.best.empty()) return false;
  if (pass.beta - pass.alpha > 1) return pass.ending == Rule::None;
  return std::ranges::none_of(
      passes, [&](const TreeNode& other) { return is_same_pv_line(pass, other) && other.ending == Rule::Stopped; });
}

TreeNode pass_for(Tree& tree, const TreeNode& pass, std::string_view move) {
  if (!pass.is(Role::Root) || pass.beta - pass.alpha > 1 || pass.ending != Rule::Cutoff) return pass;
  const std::vector<TreeNode> tried = tree.children(pass);
  if (std::ranges::find(tried, move, &TreeNode::move) != tried.end()) return pass;
  const std::vector<TreeNode> passes = tree.children(tree.top());
  const TreeNode* whole = last_where(
      passes, [&](const TreeNode& other) { return is_same_pv_line(pass, other) && other.ending == Rule::None; });
  return whole != nullptr ? *whole : pass;
}

const TreeNode* deciding_child(const TreeNode& parent, std::span<const TreeNode> children) {
  const auto with_role = [&](Role role) {
    return last_where(children, [&](const TreeNode& child) { return child.is(role); });
  };
  if (parent.origin == Origin::Search) return nullptr;
  if (!parent.best.empty())
    return last_where(children, [&](const TreeNode& child) { return child.move == parent.best; });
  switch (parent.ending) {
    case Rule::NullMove: return with_role(Role::NullMove);
    case Rule::Razoring: return with_role(Role::Razor);
    case Rule::MultiCut: return with_role(Role::Singular);
    case Rule::None:
      return last_where(children,
                        [&](const TreeNode& child) { return is_regular(child) && -child.score == parent.score; });
    default: return nullptr;
  }
}

MoveLookup look_up_move(Tree& tree, const TreeNode& from, std::string_view move) {
  MoveLookup lookup{.searches = {from}};
  while (true) {
    const TreeNode& parent = lookup.searches.back();
    lookup.children = tree.children(parent);
    for (const TreeNode& child : lookup.children)
      if (child.move == move) lookup.tries.push_back(child);
    if (!lookup.tries.empty()) return lookup;

    // The next search always has a lower id, so this loop ends.
    const TreeNode* test = deciding_child(parent, lookup.children);
    std::optional<TreeNode> next = test != nullptr && test->move.empty() ? *test : tree.source_of_tt_entry(parent);
    if (!next) return lookup;
    lookup.searches.push_back(std::move(*next));
  }
}

std::pair<TreeNode, std::size_t> follow(Tree& tree, const TreeNode& from, std::span<const std::string> line) {
  std::pair<TreeNode, std::size_t> reached{from, 0};
  for (; reached.second < line.size(); ++reached.second) {
    MoveLookup lookup = look_up_move(tree, reached.first, line[reached.second]);
    if (lookup.tries.empty() || lookup.tries.back().origin == Origin::Skipped) break;
    reached.first = std::move(lookup.tries.back());
  }
  return reached;
}

std::optional<TreeNode> follow_in_any_pass(Tree& tree, std::span<const std::string> line) {
  std::vector<TreeNode> passes = tree.children(tree.top());
  for (; !passes.empty(); passes.pop_back())
    if (passes.back().is(Role::Root))
      if (auto [end, length] = follow(tree, passes.back(), line); length == line.size()) return std::move(end);
  return std::nullopt;
}

std::vector<TreeNode> deciding_line(Tree& tree, const TreeNode& from) {
  std::vector<TreeNode> line;
  std::set<Id> seen{from.id};
  for (TreeNode at = from; line.size() < kLongestLine;) {
    at = tree.source_of_tt_entry(at).value_or(at);
    const std::vector<TreeNode> children = tree.children(at);
    const TreeNode* next = deciding_child(at, children);
    if (next == nullptr || !seen.insert(next->id).second) break;
    at = line.emplace_back(*next);
  }
  return line;
}

Result<> walk(Tree& tree, const TreeNode& from, const SubtreeLimits& limits, const Visitor& use) {
  return (from.first() >= limits.part.first ? use(from, nullptr, 0) : Result<>()).and_then([&] {
    return walk_below(tree, from, 1, limits, use);
  });
}

std::vector<TreeNode> final_moves(Tree& tree, const TreeNode& parent) {
  std::vector<TreeNode> moves;
  for (TreeNode& child : tree.children(parent)) {
    if (child.move.empty() || child.move == trace::kNullMove) continue;
    std::erase_if(moves, [&](const TreeNode& earlier) { return earlier.move == child.move; });
    const bool best = child.move == parent.best;
    moves.insert(best ? moves.begin() : moves.end(), std::move(child));
  }
  return moves;
}

}  // namespace chuhe::treeview
