#pragma once

#include <array>
#include <vector>

#include "common/protocol/trace.h"
#include "common/store/database.h"

namespace chuhe::treeview {

namespace trace = protocol::trace;

/// Counts what `stats` shows while a trace is recorded, so that it never has to read the nodes.
class Tally {
 public:
  /// In the order of the trace. `nodes` is the size of the subtree.
  void add(const trace::Node& node, std::int64_t nodes);
  void save(store::Database& database) const;

 private:
  static constexpr std::size_t kRules = std::size(trace::kRuleNames);

  struct Yield {
    std::int64_t tries = 0;
    std::int64_t successes = 0;
    std::int64_t nodes = 0;
  };
  struct AtDepth {
    std::int64_t searches = 0;
    std::int64_t expanded = 0;
    std::int64_t moves = 0;
    std::int64_t skipped = 0;
    std::int64_t cutoffs = 0;
    std::int64_t first_cutoffs = 0;
    std::array<Yield, kRules> rules;
    Yield reductions;
  };
  /// What the ended children of a node that is still open add up to.
  struct Below {
    int moves = 0;
    std::array<int, kRules> extended{};
    Yield null_move, razoring, probcut, singular, reductions;
  };

  static void count_as_child(Below& below, const trace::Node& node, std::int64_t nodes);
  void count_as_parent(const Below& below, const trace::Node& node);

  std::vector<AtDepth> depths_;
  std::vector<Below> open_;  // by the level of the children
};

}  // namespace chuhe::treeview
