#include "treeview/record/prober.h"

#include <algorithm>
#include <deque>
#include <tuple>
#include <unordered_map>

#include "common/client/engine.h"
#include "common/core/strings.h"

namespace chuhe::treeview {
namespace {

/// How long to wait for answers that are still missing at `readyok`.
constexpr auto kLateAnswer = std::chrono::seconds(1);

/// Probes the positions, and gives the answers that arrive. `readyok` marks their end, so no timeout is needed.
Result<std::vector<TtEntry>> ask(Process& engine, std::span<const AnyPosition> positions) {
  std::string lines;
  for (const AnyPosition& position : positions) lines += fmt::format("probe fen {}\n", position.fen_without_history());
  engine.send(lines + "isready");

  std::vector<TtEntry> entries;
  bool ready = false;
  for (auto deadline = now() + client::kReplyTimeout; !ready || entries.size() < positions.size();) {
    const auto line = engine.read_line(deadline);
    if (!line) return fail(Error{line.error().message});
    if (!*line && !ready) return fail("does not answer after `probe`");
    if (!*line) break;
    if (auto entry = parse_pophash((*line)->text); entry && entries.size() < positions.size())
      entries.push_back(*entry);
    if (trim((*line)->text) == "readyok" && !std::exchange(ready, true)) deadline = now() + kLateAnswer;
  }
  return entries;
}

/// An entry for each position, with a legal best move or none.
Result<std::vector<TtEntry>> look_up(Process& engine, std::span<const AnyPosition> positions) {
  Result<std::vector<TtEntry>> entries = ask(engine, positions);
  if (entries && entries->size() < positions.size()) {
    // Only asking one by one tells which went unanswered.
    entries->clear();
    for (const AnyPosition& position : positions) {
      const auto one = ask(engine, {&position, 1});
      if (!one) return fail(one.error());
      entries->push_back(one->empty() ? TtEntry() : one->front());
    }
  }
  for (std::size_t i = 0; entries && i < positions.size(); ++i)
    if (std::string& best = (*entries)[i].best; !best.empty()) best = positions[i].read(best).value_or("");
  return entries;
}

/// The entries after each legal move and the null move, in the order in which they are shown.
Result<std::vector<ProbedNode>> probe_children(Process& engine, const AnyPosition& position, const std::string& best) {
  std::vector<std::string> moves = position.legal_moves();
  if (!position.in_check()) moves.insert(moves.begin(), std::string(trace::kNullMove));
  std::vector<AnyPosition> positions;
  positions.reserve(moves.size());
  for (const std::string& move : moves) positions.push_back(*position.after(move));

  return look_up(engine, positions).map([&](std::vector<TtEntry> entries) {
    std::vector<ProbedNode> children;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (moves[i] == trace::kNullMove) entries[i].lower = {};  // a null move can only prove a cutoff
      if (moves[i] != trace::kNullMove || entries[i].upper.depth > 0) children.push_back({moves[i], entries[i]});
    }
    std::ranges::sort(children, std::less(), [&](const ProbedNode& child) {
      return std::tuple(child.move != best, child.entry.order(), std::string_view(child.move));
    });
    return children;
  });
}

}  // namespace

Result<> check_probe(Process& engine, const AnyPosition& position) {
  return ask(engine, {&position, 1}).and_then([](const std::vector<TtEntry>& entries) {
    return entries.empty() ? Result<>(fail("gives no trace and does not answer `probe`, so its search cannot be seen"))
                           : Result<>();
  });
}

Result<ProbedTree> probe_tree(Process& engine, const AnyPosition& root, const std::string& best, std::size_t limit,
                              const std::function<void(std::size_t)>& progress) {
  const auto root_entry = look_up(engine, {&root, 1});
  if (!root_entry) return fail(root_entry.error());
  ProbedTree tree{{{"", root_entry->front()}}};
  tree.nodes[0].entry.best = best;

  /// A node whose children are still to be probed.
  struct QueuedNode {
    std::size_t index;
    AnyPosition position;
    int ply;
  };
  std::unordered_map<Key, std::size_t> expanded{{root.key(), 0}};
  for (std::deque<QueuedNode> queue{{0, root, 0}}; !queue.empty(); queue.pop_front()) {
    const auto& [index, position, ply] = queue.front();
    tree.complete = tree.nodes.size() < limit && ply < trace::kDeepestLevel;
    if (!tree.complete) break;
    Result<std::vector<ProbedNode>> children = probe_children(engine, position, tree.nodes[index].entry.best);
    if (!children) return fail(children.error());
    tree.nodes[index].first_child = tree.nodes.size();
    tree.nodes[index].children = children->size();
    for (ProbedNode& child : *children) {
      if (child.entry.is_expandable()) {
        const AnyPosition next = *position.after(child.move);
        if (const auto [first, fresh] = expanded.try_emplace(next.key(), tree.nodes.size()); fresh)
          queue.push_back({tree.nodes.size(), next, ply + 1});
        else
          child.transposition = first->second;
      }
      tree.nodes.push_back(std::move(child));
    }
    progress(tree.nodes.size());
  }
  return tree;
}

}  // namespace chuhe::treeview
