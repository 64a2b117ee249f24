#pragma once

#include <functional>

#include "common/system/process.h"
#include "treeview/any_position.h"
#include "treeview/record/tree_writer.h"

// Rebuilds a tree from an engine's transposition table, with UCCI's `probe`.
namespace chuhe::treeview {

/// Fails if the engine does not answer a probe of this position, or ends.
Result<> check_probe(Process& engine, const AnyPosition& position);

/// The positions that probing found.
struct ProbedTree {
  std::vector<ProbedNode> nodes;  ///< the root first
  bool complete = true;           ///< false if the limit cut it short
};

/// Probes breadth first from the root, and expands each position once. `best` is the move that the
/// engine played. `progress` is called with the count so far.
Result<ProbedTree> probe_tree(Process& engine, const AnyPosition& root, const std::string& best, std::size_t limit,
                              const std::function<void(std::size_t)>& progress);

}  // namespace chuhe::treeview
