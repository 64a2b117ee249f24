#include <algorithm>
#include <deque>
#include <tuple>

#include "common/cli/table.h"
#include "treeview/query/iterations.h"
#include "treeview/query/reports.h"
#include "treeview/query/words.h"

namespace chuhe::treeview {
namespace {

using Rows = std::vector<std::vector<std::string>>;

/// The first thing that two searches did differently. A side without a node did nothing there.
struct Parting {
  std::string what;
  Spot parent_a, parent_b;
  std::optional<Spot> a, b;
};

/// What is settled before a node is searched.
auto call_of(const Spot& spot) {
  return std::tie(spot.origin, spot.role, spot.move, spot.number, spot.depth, spot.alpha, spot.beta);
}

std::string_view compare_calls(const Spot& a, const Spot& b) {
  if (a.move != b.move || a.number != b.number) return "they try different moves";
  if (a.origin != b.origin) return "only one of them prunes this move";
  if (a.role != b.role) return "they search for different purposes";
  return a.depth != b.depth ? "they search to different depths" : "they search with different windows";
}

/// Below two nodes that were called alike. All nodes before `first` are known to be equal.
std::optional<Parting> part_below(Tree& a, Tree& b, const Spot& parent_a, const Spot& parent_b, Id first) {
  const std::vector<Spot> ours = a.children(parent_a);
  const std::vector<Spot> theirs = b.children(parent_b);
  for (std::size_t i = 0; i < std::max(ours.size(), theirs.size()); ++i) {
    const auto at = [&](const std::vector<Spot>& spots) {
      return i < spots.size() ? std::optional(spots[i]) : std::nullopt;
    };
    const auto here = [&](std::string_view what) {
      return Parting{std::string(what), parent_a, parent_b, at(ours), at(theirs)};
    };
    if (i >= std::min(ours.size(), theirs.size())) return here("only one of them goes on");
    const Spot& one = ours[i];
    const Spot& other = theirs[i];
    if (call_of(one) != call_of(other)) return here(compare_calls(one, other));
    if (one.id == 0 && one.ending != other.ending) return here("they prune this move by different rules");
    if (one.id < first && other.id < first) continue;
    if (one.evaluation && other.evaluation && one.evaluation != other.evaluation)
      return here("their static scores differ");
    if (one.has_children() && other.has_children())
      if (auto below = part_below(a, b, one, other, first)) return below;
    const auto result_of = [](const Spot& spot) {
      return std::tuple(spot.score, spot.ending, spot.best, spot.nodes, spot.has_children());
    };
    if (result_of(one) != result_of(other)) return here("they end this node differently");
  }
  return std::nullopt;
}

/// A hash table keeps no order in time, so this finds the difference that is nearest to the root.
std::optional<Parting> part_probed(Tree& a, Tree& b) {
  for (std::deque<std::pair<Id, Id>> queue{{a.top().id, b.top().id}}; !queue.empty(); queue.pop_front()) {
    const std::vector<Spot> path_a = a.path_to(queue.front().first);
    const std::vector<Spot> path_b = b.path_to(queue.front().second);
    if (path_a.empty() || path_b.empty()) break;
    const auto here = [&](std::string what, std::optional<Spot> one, std::optional<Spot> other) {
      return Parting{std::move(what), path_a.back(), path_b.back(), std::move(one), std::move(other)};
    };
    std::vector<Spot> theirs = b.children(path_b.back());
    for (const Spot& one : a.children(path_a.back())) {
      const auto other =
          std::find_if(theirs.begin(), theirs.end(), [&](const Spot& spot) { return spot.move == one.move; });
      if (other == theirs.end()) return here("only one of them lists this move", one, std::nullopt);
      if (one.entry != other->entry) return here("their entries differ", one, *other);
      if (one.rows_below > 0 || other->rows_below > 0) queue.emplace_back(one.id, other->id);
      theirs.erase(other);
    }
    if (!theirs.empty()) return here("only one of them lists this move", std::nullopt, theirs.front());
  }
  return std::nullopt;
}

std::string tell_side(char letter, const std::optional<Spot>& spot, const Spot& parent) {
  if (!spot && parent.origin != StoredNode::Origin::Traced) return fmt::format("{}: nothing\n", letter);
  if (!spot) return fmt::format("{}: nothing more in #{}\n   {}\n", letter, parent.id, tell_ending(parent, nullptr));
  const Summary row = summarize(*spot);
  std::string text = fmt::format("{}: {}", letter, spot->move.empty() ? row.title : move_text(spot->name, spot->move));
  if (!row.label.empty()) text += ' ' + row.label;
  if (!row.window.empty()) text += ", window " + row.window;
  if (!row.evaluation.empty()) text += ", static " + row.evaluation;
  if (!row.notes.empty()) text += ", " + row.notes;
  if (spot->id != 0) text += fmt::format(" (#{})", spot->id);
  return fmt::format("{}\n   {}\n", text, tell_ending(*spot, &parent));
}

std::string tell_parting(Tree& a, const Parting& parting) {
  return fmt::format("They part {}: {}.\n{}\n{}{}", place_text(a.path_to(parting.parent_a.id)), parting.what,
                     parting.parent_a.place.fen(), tell_side('A', parting.a, parting.parent_a),
                     tell_side('B', parting.b, parting.parent_b));
}

std::string compare_iterations(Tree& a, Tree& b) {
  std::map<int, Iteration> ours = iterations_of(a);
  std::map<int, Iteration> theirs = iterations_of(b);
  for (const auto& [depth, iteration] : theirs) ours.try_emplace(depth);
  Rows rows{{"iteration", "A nodes", "score", "best", "B nodes", "score", "best", ""}};
  for (const auto& [depth, one] : ours) {
    const Iteration& other = theirs[depth];
    const auto nodes = [](const Iteration& iteration) { return iteration.passes > 0 ? grouped(iteration.nodes) : ""; };
    const bool differ = !one.best.empty() && !other.best.empty() && one.best != other.best;
    rows.push_back({std::to_string(depth), nodes(one), one.score, one.best, nodes(other), other.score, other.best,
                    differ ? "another move" : ""});
  }
  return cli::to_table(rows, "rrrlrrll");
}

}  // namespace

Result<std::string> diff(Tree& a, Tree& b) {
  if (a.facts().method != b.facts().method) return fail("a trace cannot be compared with a tree from a hash table");
  if (a.top().place.key() != b.top().place.key())
    return fail("the searches are of different positions: {} and {}", a.top().place.fen(), b.top().place.fen());
  const bool traced = a.facts().method == Method::Trace;
  const std::optional<Parting> parting =
      traced ? part_below(a, b, a.top(), b.top(), a.first_difference(b)) : part_probed(a, b);

  std::string text = fmt::format("A: {}\nB: {}\n\n{}", tell_search(a), tell_search(b),
                                 parting ? tell_parting(a, *parting) : "The trees are the same.\n");
  if (traced && parting) text += '\n' + compare_iterations(a, b);
  return a.status().and_then([&] { return b.status(); }).map([&] { return text; });
}

}  // namespace chuhe::treeview
