#pragma once

// How a node asks the policy network about its moves, and how it gives samples for training.

#include "engine/search/worker/worker.h"

namespace chuhe::engine {

template <Game G>
template <typename Worker<G>::NodeType Type>
inline LazyPolicy<G> Worker<G>::policy_for(const Node& node) const {
  // The network has not learnt what matters where a mate is at stake.
  const bool applies = node.depth >= parameters::kPolicyDepth && !node.pos.in_check() && !is_decisive(node.alpha);
  const Move own_last_move = game_.at(game_.plies() - 1).last_move();
  return {applies ? policy_network_ : nullptr,
          node.pos,
          node.ss->threats,
          {.depth = node.depth,
           .static_eval = node.ss->static_eval,
           .eval = node.eval,
           .alpha = node.alpha,
           .pv_node = Type == NodeType::Pv,
           .cut_node = node.cut_node,
           .improving = node.improving,
           .has_tt_move = bool(node.tt_move),
           .tt_pv = node.tt_pv,
           .excludes_move = bool(node.ss->excluded),
           .last_moved = own_last_move ? own_last_move.to().index() : -1}};
}

template <Game G>
inline TurnFacts Worker<G>::turn_facts(const Node& node, const Candidate& candidate) {
  return {candidate.number, node.alpha - node.best_score, candidate.quiet, candidate.gives_check, candidate.refutation};
}

/// What the policy is added to.
template <Game G>
inline int Worker<G>::policy_history(const Node& node, const Candidate& candidate) const {
  return candidate.quiet ? quiet_history(node.ss).policy_score(node.pos, candidate.move) : candidate.history;
}

/// The first move is neither pruned nor reduced, so it needs no odds.
template <Game G>
[[gnu::always_inline]] inline std::optional<int> Worker<G>::odds_of(const Node& node, const Candidate& candidate,
                                                                    LazyPolicy<G>& policy,
                                                                    const MovePicker<G>& picker) const {
  if constexpr (kHasPolicy<G>)
    if (policy.exists() && candidate.number > 1) {
      const std::optional<int> known = picker.quiet_score();
      return (known ? *known : policy_history(node, candidate) + policy.get().of_move(candidate.move)) +
             policy.get().of_turn(turn_facts(node, candidate));
    }
  return std::nullopt;
}

/// Null unless the node is to be a sample.
template <Game G>
inline PolicySample* Worker<G>::start_sample(const Node& node, LazyPolicy<G>& policy) const {
  if constexpr (kHasPolicy<G>)
    if (settings_.policy_sampler && policy.exists()) [[unlikely]]
      return settings_.policy_sampler->sample(node.depth);
  return nullptr;
}

/// Call it before the node takes in the move's score. `history` is from before the move's search.
template <Game G>
void Worker<G>::add_to_sample(PolicySample& sample, const Node& node, const Candidate& candidate, LazyPolicy<G>& policy,
                              int history, Score score) const {
  if constexpr (kHasPolicy<G>) {
    if (candidate.move == node.tt_move) return;
    const PolicyFeatures& features = policy.get().features();
    if (sample.moves.empty()) sample.rows = features.of_node();
    sample.moves.emplace_back(features.of_move(candidate.move), PolicyFeatures::of_turn(turn_facts(node, candidate)),
                              score > node.alpha, history);
  }
}

}  // namespace chuhe::engine
