#pragma once

#include <functional>

#include "common/system/process.h"
#include "treeview/query/place.h"
#include "treeview/record/tree_writer.h"

// Rebuilds a tree from an engine's hash table, with UCCI's `probe`.
namespace chuhe::treeview {

/// Fails if the engine does not answer a probe of this position, or ends.
Result<> check_probe(Process& engine, const Place& place);

struct ProbedTree {
  std::vector<Probed> nodes;  ///< the root first
  bool complete = true;       ///< false if the limit cut it short
};

/// Goes outwards from the root a ply at a time, and gives each position its children once. `best` is the move that the
/// engine played. `progress` hears the count so far.
Result<ProbedTree> probe_tree(Process& engine, const Place& root, const std::string& best, std::size_t limit,
                              const std::function<void(std::size_t)>& progress);

}  // namespace chuhe::treeview
