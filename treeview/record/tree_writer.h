#pragma once

#include <memory>
#include <vector>

#include "common/core/files.h"
#include "common/system/atomic_file.h"
#include "treeview/record/search_statistics.h"
#include "treeview/record/tt_entry.h"
#include "treeview/schema.h"

namespace chuhe::treeview {

/// A position of a tree that is rebuilt from a transposition table.
struct ProbedNode {
  std::string move;
  TtEntry entry;
  std::size_t first_child = 0;  ///< its children lie side by side, somewhere after it
  std::size_t children = 0;
  std::optional<std::size_t> transposition;  ///< the node of the same position that has the children
};

/// Writes a tree's file, which appears whole or not at all. A trace of any size takes little memory.
class TreeWriter {
 public:
  /// Refuses to replace anything but a search tree.
  static Result<std::unique_ptr<TreeWriter>> create(const std::string& path);
  TreeWriter(std::string path, AtomicFile file, store::Database database);

  /// Takes the nodes of a trace in their order, and refuses one that does not fit.
  Result<> add(const trace::Node& node);
  /// Takes a whole tree, with its root first.
  void add(const std::vector<ProbedNode>& tree);

  std::int64_t nodes() const { return nodes_; }
  /// Fails once the file cannot be written.
  Result<> status() const;
  /// Puts the file in place. It stores its own count of nodes, not `facts.nodes`.
  Result<> commit(const SearchFacts& facts);

 private:
  /// The total size of the finished children of a node that is not finished yet.
  struct SubtreeSize {
    std::int64_t rows = 0;
    std::int64_t nodes = 0;
  };

  std::string path_;
  AtomicFile file_;
  store::Database database_;
  store::Statement insert_;
  SearchStatistics statistics_;
  std::vector<SubtreeSize> open_;  // by the level of the children
  int last_level_ = 0;
  std::int64_t nodes_ = 0;
  std::string skips_;
};

}  // namespace chuhe::treeview
