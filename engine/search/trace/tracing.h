#pragma once

// The worker's calls that also tell the tracer. Without `Traced`, each compiles to the bare call or value.

#include "engine/search/worker/worker.h"

namespace chuhe::engine {

/// Calls `search`. `role` says why.
template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
[[gnu::always_inline]] inline Score Worker<G>::call_search(Role role, int ply, int depth, Score alpha, Score beta,
                                                           bool cut_node) {
  if constexpr (Traced) tracer_->open(role, depth, alpha, beta, game_.current().key());
  const Score score = search<Type, Traced>(ply, depth, alpha, beta, cut_node);
  if constexpr (Traced) tracer_->close(score, stopped_);
  return score;
}

/// Calls `qsearch`.
template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
[[gnu::always_inline]] inline Score Worker<G>::call_qsearch(Role role, int ply, Score alpha, Score beta) {
  if constexpr (Traced) return call_search<Type, Traced>(role, ply, 0, alpha, beta, false);
  return qsearch<Type, Traced>(ply, alpha, beta);
}

/// Takes plies off the node's own depth.
template <Game G>
template <bool Traced>
inline void Worker<G>::reduce_depth(Node& node, int plies) {
  node.depth -= plies;
  if constexpr (Traced) tracer_->node().shortened += plies;
}

/// Records the rule that ended the node, and returns `score`.
template <Game G>
template <bool Traced>
[[gnu::always_inline]] inline Score Worker<G>::ended_by(Rule rule, Score score, int measure) const {
  if constexpr (Traced) {
    tracer_->node().ending = rule;
    tracer_->node().measure = measure;
  }
  return score;
}

/// Records the rule that pruned a move, and returns true.
template <Game G>
template <bool Traced>
[[gnu::always_inline]] inline bool Worker<G>::skipped_by(Rule rule, Move move, int number, int measure) const {
  if constexpr (Traced) tracer_->node().skipped.push_back({move.name(), number, rule, measure});
  return true;
}

}  // namespace chuhe::engine
