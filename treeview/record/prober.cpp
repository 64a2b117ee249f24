#include "treeview/record/prober.h"

#include <algorithm>
#include <deque>
#include <tuple>
#include <unordered_map>

#include "common/client/engine.h"
#include "common/core/strings.h"

namespace chuhe::treeview {
namespace {

/// For an answer that comes later than `readyok`, if at all.
constexpr auto kLateAnswer = std::chrono::seconds(1);

/// The answers that arrive. `isready` marks the end of them, so that no time is lost in waiting.
Result<std::vector<HashEntry>> ask(Process& engine, std::span<const Place> places) {
  std::string lines;
  for (const Place& place : places) lines += fmt::format("probe fen {}\n", place.fen_without_history());
  engine.send(lines + "isready");

  std::vector<HashEntry> entries;
  bool ready = false;
  for (auto deadline = now() + client::kReplyTimeout; !ready || entries.size() < places.size();) {
    const auto line = engine.read_line(deadline);
    if (!line) return fail("{}", line.error().message);
    if (!*line && !ready) return fail("does not answer after `probe`");
    if (!*line) break;
    if (auto entry = parse_pophash((*line)->text); entry && entries.size() < places.size()) entries.push_back(*entry);
    if (trim((*line)->text) == "readyok" && !std::exchange(ready, true)) deadline = now() + kLateAnswer;
  }
  return entries;
}

/// An entry for each position, with a legal best move or none.
Result<std::vector<HashEntry>> look_up(Process& engine, std::span<const Place> places) {
  Result<std::vector<HashEntry>> entries = ask(engine, places);
  if (entries && entries->size() < places.size()) {
    // Only asking one by one tells which went unanswered.
    entries->clear();
    for (const Place& place : places) {
      const auto one = ask(engine, {&place, 1});
      if (!one) return fail(one.error());
      entries->push_back(one->empty() ? HashEntry() : one->front());
    }
  }
  for (std::size_t i = 0; entries && i < places.size(); ++i)
    if (std::string& best = (*entries)[i].best; !best.empty()) best = places[i].read(best).value_or("");
  return entries;
}

/// In the order of the list.
Result<std::vector<Probed>> probe_children(Process& engine, const Place& place, const std::string& best) {
  std::vector<std::string> moves = place.legal_moves();
  if (!place.in_check()) moves.insert(moves.begin(), std::string(trace::kPass));
  std::vector<Place> places;
  places.reserve(moves.size());
  for (const std::string& move : moves) places.push_back(*place.after(move));

  return look_up(engine, places).map([&](std::vector<HashEntry> entries) {
    std::vector<Probed> children;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (moves[i] == trace::kPass) entries[i].lower = {};  // a pass can only ever cut off
      if (moves[i] != trace::kPass || entries[i].upper.depth > 0) children.push_back({moves[i], entries[i]});
    }
    std::ranges::sort(children, std::less(), [&](const Probed& child) {
      return std::tuple(child.move != best, child.entry.order(), std::string_view(child.move));
    });
    return children;
  });
}

}  // namespace

Result<> check_probe(Process& engine, const Place& place) {
  return ask(engine, {&place, 1}).and_then([](const std::vector<HashEntry>& entries) {
    return entries.empty() ? Result<>(fail("gives no trace and does not answer `probe`, so its search cannot be seen"))
                           : Result<>();
  });
}

Result<ProbedTree> probe_tree(Process& engine, const Place& root, const std::string& best, std::size_t limit,
                              const std::function<void(std::size_t)>& progress) {
  const auto root_entry = look_up(engine, {&root, 1});
  if (!root_entry) return fail(root_entry.error());
  ProbedTree tree{{{"", root_entry->front()}}};
  tree.nodes[0].entry.best = best;

  struct Waiting {
    std::size_t index;
    Place place;
    int ply;
  };
  std::unordered_map<Key, std::size_t> expanded{{root.key(), 0}};
  for (std::deque<Waiting> queue{{0, root, 0}}; !queue.empty(); queue.pop_front()) {
    const auto& [index, place, ply] = queue.front();
    tree.complete = tree.nodes.size() < limit && ply < trace::kDeepestLevel;
    if (!tree.complete) break;
    Result<std::vector<Probed>> children = probe_children(engine, place, tree.nodes[index].entry.best);
    if (!children) return fail(children.error());
    tree.nodes[index].first_child = tree.nodes.size();
    tree.nodes[index].children = children->size();
    for (Probed& child : *children) {
      if (child.entry.is_expandable()) {
        const Place next = *place.after(child.move);
        if (const auto [first, fresh] = expanded.try_emplace(next.key(), tree.nodes.size()); fresh)
          queue.push_back({tree.nodes.size(), next, ply + 1});
        else
          child.twin = first->second;
      }
      tree.nodes.push_back(std::move(child));
    }
    progress(tree.nodes.size());
  }
  return tree;
}

}  // namespace chuhe::treeview
