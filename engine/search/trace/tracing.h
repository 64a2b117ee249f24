#pragma once

// Where the search meets the tracer. Without `Traced`, each of these is the bare call or value.

#include "engine/search/worker/worker.h"

namespace chuhe::engine {

template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
[[gnu::always_inline]] inline Score Worker<G>::visit(Role role, int ply, int depth, Score alpha, Score beta,
                                                     bool expects_cutoff) {
  if constexpr (Traced) tracer_->open(role, depth, alpha, beta, game_.current().key());
  const Score score = search<Type, Traced>(ply, depth, alpha, beta, expects_cutoff);
  if constexpr (Traced) tracer_->close(score, abandoned_);
  return score;
}

template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
[[gnu::always_inline]] inline Score Worker<G>::visit_captures(Role role, int ply, Score alpha, Score beta) {
  if constexpr (Traced) return visit<Type, Traced>(role, ply, 0, alpha, beta, false);
  return quiesce<Type, Traced>(ply, alpha, beta);
}

template <Game G>
template <bool Traced>
[[gnu::always_inline]] inline Score Worker<G>::ended_by(Rule rule, Score score, int measure) const {
  if constexpr (Traced) {
    tracer_->node().ending = rule;
    tracer_->node().measure = measure;
  }
  return score;
}

template <Game G>
template <bool Traced>
[[gnu::always_inline]] inline bool Worker<G>::skipped_by(Rule rule, Move move, int number, int measure) const {
  if constexpr (Traced) tracer_->node().skipped.push_back({move.name(), number, rule, measure});
  return true;
}

}  // namespace chuhe::engine
