#pragma once

// Extensions: which moves are searched more deeply.

#include "engine/search/trace/tracing.h"

namespace chuhe::engine {

/// The mate threat, one reply and check extensions, of one ply each. Returns the one that applies, or Rule::None.
template <Game G>
[[gnu::always_inline]] inline trace::Rule Worker<G>::simple_extension(const Node& node,
                                                                      const Candidate& candidate) const {
  if (node.ply >= root_depth_) return Rule::None;
  if (node.mate_threat) return Rule::MateThreat;
  if (settings_.extensions.one_reply && candidate.number == 1 && node.pos.in_check() &&
      node.pos.count_legal_moves() == 1)
    return Rule::OneReply;
  const bool deep_check = candidate.gives_check && node.depth >= parameters::kCheckExtensionDepth;
  return deep_check && node.pos.see_at_least(candidate.move, 0) ? Rule::Check : Rule::None;
}

/// Whether the move is the TT move, and the TT has a lower bound for it from nearly this depth.
template <Game G>
inline bool Worker<G>::may_be_singular(const Node& node, Move move) const {
  return move == node.tt_move && node.depth >= parameters::kSingularDepth && !node.ss->excluded &&
         node.ply < 2 * root_depth_ && node.tt_score != kNoScore && !is_decisive(node.tt_score) &&
         includes(node.tt_entry.bound, Bound::Lower) && node.tt_entry.depth >= node.depth - 3 &&
         settings_.pruning >= Pruning::Medium;
}

/// Searches the node at half depth without the TT move, and sets that move's `extension`. Returns a score on multi-cut.
template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
Score Worker<G>::singular_search(Node& node, int& extension) {
  using namespace parameters;
  // A node that has left the PV is extended less readily.
  const int margin = kSingularMargin * (Type == NodeType::NonPv && node.tt_pv ? 2 : 1);
  const Score singular_beta = node.tt_score - node.depth * margin / 16;
  node.ss->excluded = node.tt_move;
  const Score score = call_search<NodeType::NonPv, Traced>(Role::Singular, node.ply, (node.depth - 1) / 2,
                                                           singular_beta - 1, singular_beta, node.cut_node);
  node.ss->excluded = Move();

  if (score < singular_beta) {
    // Singular extension: no other move comes close. It is double or triple if they all fall far short.
    const bool is_double = Type == NodeType::NonPv && score < singular_beta - kDoubleExtensionMargin &&
                           node.ss->double_extensions < kDoubleExtensionsPerLine;
    const bool is_triple =
        is_double && node.pos.is_quiet(node.tt_move) && score < singular_beta - kTripleExtensionMargin;
    extension = 1 + int(is_double) + int(is_triple);
  } else if (score >= node.beta && !is_decisive(score)) {
    // Multi-cut: a second move beats beta too.
    node.repetition_ply = node.ss->repetition_ply;
    return ended_by<Traced>(Rule::MultiCut, score, singular_beta);
  } else if (node.tt_score >= node.beta || node.cut_node) {
    // Negative extension: the TT move is one of several good moves.
    extension = -2;
  }
  return kNoScore;
}

}  // namespace chuhe::engine
