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
const Spot* last_where(std::span<const Spot> spots, Test test) {
  const auto found = std::find_if(spots.rbegin(), spots.rend(), test);
  return found == spots.rend() ? nullptr : &*found;
}

bool is_regular(const Spot& spot) { return spot.is(Role::Move) || spot.is(Role::Research); }

/// Whether two passes seek the same line in the same iteration.
bool is_same_quest(const Spot& pass, const Spot& other) {
  return other.is(Role::Root) && other.iteration() == pass.iteration() && other.number == pass.number;
}

Result<> walk_below(Tree& tree, const Spot& parent, int level, const Extent& extent, const Visitor& use) {
  if (level > extent.levels || (parent.twin != 0 && level > 1)) return {};
  for (const Spot& child : tree.children(parent)) {
    if (child.nodes < extent.least_nodes) continue;
    const Result<> done =
        use(child, &parent, level).and_then([&] { return walk_below(tree, child, level + 1, extent, use); });
    if (!done) return fail(done.error());
  }
  return tree.status();
}

}  // namespace

Result<Spot> root_of(Tree& tree, std::optional<int> iteration) {
  if (tree.facts().method == Method::Probe)
    return iteration ? Result<Spot>(fail("a tree from a hash table has no iterations")) : tree.top();
  std::vector<Spot> passes = tree.children(tree.top());
  if (const Result<> read = tree.status(); !read) return fail(read.error());
  std::erase_if(passes, [&](const Spot& pass) {
    return !pass.is(Role::Root) || pass.number > 1 || (iteration && pass.iteration() != *iteration);
  });
  if (passes.empty() && iteration) return fail("the search has no iteration {}", *iteration);
  if (passes.empty()) return tree.top();
  const Spot* settled = last_where(passes, [&](const Spot& pass) { return names_best_move(pass, passes); });
  return settled != nullptr ? *settled : passes.back();
}

bool names_best_move(const Spot& pass, std::span<const Spot> passes) {
  if (!pass.is(Role::Root) || pass.number > 1 || pass.best.empty()) return false;
  if (pass.beta - pass.alpha > 1) return pass.ending == Rule::None;
  return std::ranges::none_of(
      passes, [&](const Spot& other) { return is_same_quest(pass, other) && other.ending == Rule::Stopped; });
}

Spot pass_for(Tree& tree, const Spot& pass, std::string_view move) {
  if (!pass.is(Role::Root) || pass.beta - pass.alpha > 1 || pass.ending != Rule::Cutoff) return pass;
  const std::vector<Spot> tried = tree.children(pass);
  if (std::ranges::find(tried, move, &Spot::move) != tried.end()) return pass;
  const std::vector<Spot> passes = tree.children(tree.top());
  const Spot* whole =
      last_where(passes, [&](const Spot& other) { return is_same_quest(pass, other) && other.ending == Rule::None; });
  return whole != nullptr ? *whole : pass;
}

const Spot* deciding_child(const Spot& parent, std::span<const Spot> children) {
  const auto with_role = [&](Role role) {
    return last_where(children, [&](const Spot& child) { return child.is(role); });
  };
  if (parent.origin == Origin::Search) return nullptr;
  if (!parent.best.empty()) return last_where(children, [&](const Spot& child) { return child.move == parent.best; });
  switch (parent.ending) {
    case Rule::NullMove: return with_role(Role::NullMove);
    case Rule::Razoring: return with_role(Role::Razor);
    case Rule::MultiCut: return with_role(Role::Singular);
    case Rule::None:
      return last_where(children, [&](const Spot& child) { return is_regular(child) && -child.score == parent.score; });
    default: return nullptr;
  }
}

Step take_step(Tree& tree, const Spot& from, std::string_view move) {
  Step step{.hosts = {from}};
  while (true) {
    const Spot& host = step.hosts.back();
    step.children = tree.children(host);
    for (const Spot& child : step.children)
      if (child.move == move) step.tries.push_back(child);
    if (!step.tries.empty()) return step;

    // Either has a lower number than the host, so this ends.
    const Spot* test = deciding_child(host, step.children);
    std::optional<Spot> next = test != nullptr && test->move.empty() ? *test : tree.source_of_entry(host);
    if (!next) return step;
    step.hosts.push_back(std::move(*next));
  }
}

std::pair<Spot, std::size_t> follow(Tree& tree, const Spot& from, std::span<const std::string> line) {
  std::pair<Spot, std::size_t> reached{from, 0};
  for (; reached.second < line.size(); ++reached.second) {
    Step step = take_step(tree, reached.first, line[reached.second]);
    if (step.tries.empty() || step.tries.back().origin == Origin::Skipped) break;
    reached.first = std::move(step.tries.back());
  }
  return reached;
}

std::optional<Spot> follow_in_any_pass(Tree& tree, std::span<const std::string> line) {
  std::vector<Spot> passes = tree.children(tree.top());
  for (; !passes.empty(); passes.pop_back())
    if (passes.back().is(Role::Root))
      if (auto [end, length] = follow(tree, passes.back(), line); length == line.size()) return std::move(end);
  return std::nullopt;
}

std::vector<Spot> deciding_line(Tree& tree, const Spot& from) {
  std::vector<Spot> line;
  std::set<Id> seen{from.id};
  for (Spot at = from; line.size() < kLongestLine;) {
    at = tree.source_of_entry(at).value_or(at);
    const std::vector<Spot> children = tree.children(at);
    const Spot* next = deciding_child(at, children);
    if (next == nullptr || !seen.insert(next->id).second) break;
    at = line.emplace_back(*next);
  }
  return line;
}

Result<> walk(Tree& tree, const Spot& from, const Extent& extent, const Visitor& use) {
  return use(from, nullptr, 0).and_then([&] { return walk_below(tree, from, 1, extent, use); });
}

std::vector<Spot> final_moves(Tree& tree, const Spot& parent) {
  std::vector<Spot> moves;
  for (Spot& child : tree.children(parent)) {
    if (child.move.empty() || child.move == trace::kPass) continue;
    std::erase_if(moves, [&](const Spot& earlier) { return earlier.move == child.move; });
    const bool best = child.move == parent.best;
    moves.insert(best ? moves.begin() : moves.end(), std::move(child));
  }
  return moves;
}

}  // namespace chuhe::treeview
