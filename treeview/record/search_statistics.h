#pragma once

#include <array>
#include <vector>

#include "common/protocol/trace.h"
#include "common/store/database.h"

namespace chuhe::treeview {

namespace trace = protocol::trace;

/// Counts what `stats` shows while a trace is recorded, so that it never has to read the nodes.
class SearchStatistics {
 public:
  /// Nodes must come in the order of the trace. `nodes` is the size of the subtree.
  void add(const trace::Node& node, std::int64_t nodes);
  void save(store::Database& database) const;

 private:
  static constexpr std::size_t kRules = std::size(trace::kRuleNames);

  /// How often a pruning, reduction or extension was tried, how often it applied, and the nodes that its tests took.
  struct RuleCounts {
    std::int64_t tries = 0;
    std::int64_t successes = 0;
    std::int64_t nodes = 0;
  };
  /// The sums for all nodes of one remaining depth.
  struct DepthCounts {
    std::int64_t searches = 0;
    std::int64_t expanded = 0;
    std::int64_t moves = 0;
    std::int64_t skipped = 0;
    std::int64_t cutoffs = 0;
    std::int64_t first_cutoffs = 0;
    std::array<RuleCounts, kRules> rules;
    RuleCounts reductions;
  };
  /// The sums for the finished children of a node that is not finished yet.
  struct ChildCounts {
    int moves = 0;
    std::array<int, kRules> extended{};
    RuleCounts null_move, razoring, probcut, singular, reductions;
  };

  static void count_as_child(ChildCounts& children, const trace::Node& node, std::int64_t nodes);
  void count_as_parent(const ChildCounts& children, const trace::Node& node);

  std::vector<DepthCounts> depths_;
  std::vector<ChildCounts> open_;  // by the level of the children
};

}  // namespace chuhe::treeview
