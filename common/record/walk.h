#pragma once

#include <utility>
#include <vector>

#include "common/notation/diagram.h"
#include "common/record/record.h"

namespace chuhe {

/// Calls `visit(node, pos)` for every move of a record, in pre-order, with the position before it.
template <Game G, class Visit>
void for_each_move(const Record<G>& record, Visit visit) {
  const auto& tree = record.tree;
  std::vector<std::pair<NodeId, Diagram<G>>> waiting;
  if (const auto start = to_diagram(record.start)) waiting.emplace_back(tree.first_child(kRoot), *start);
  while (!waiting.empty()) {
    auto [node, pos] = waiting.back();
    waiting.pop_back();
    for (; node != kNoNode; node = tree.first_child(node)) {
      if (const NodeId sibling = tree.next_sibling(node); sibling != kNoNode) waiting.emplace_back(sibling, pos);
      visit(node, std::as_const(pos));
      play(pos, tree.move(node));
    }
  }
}

}  // namespace chuhe
