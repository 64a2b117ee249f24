#pragma once

// Principal variation search (PVS) below the root: the steps of a node, in order.

#include "engine/search/worker/extensions.h"
#include "engine/search/worker/history_updates.h"
#include "engine/search/worker/lmr.h"
#include "engine/search/worker/make_move.h"
#include "engine/search/worker/node_entry.h"
#include "engine/search/worker/policy_use.h"
#include "engine/search/worker/probes.h"
#include "engine/search/worker/pruning.h"
#include "engine/search/worker/static_eval.h"

namespace chuhe::engine {

template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
Score Worker<G>::search(int ply, int depth, Score alpha, Score beta, bool cut_node) {
  if (depth <= 0) return qsearch<Type, Traced>(ply, alpha, beta);
  StackEntry<G>* ss = stack_at(ply);
  Node node{game_.current(), ss, ply, std::min(depth, kMaxDepth), alpha, beta, cut_node};

  // Step 1. Stop, draws and repetitions, mate distance pruning
  if (const Score score = enter_node<Type, Traced>(node); score != kNoScore) return score;

  // Step 2. TT probe and cut-off
  if (probe_tt<Type, Traced>(node)) {
    update_history_on_tt_cutoff(node);
    return node.tt_score;
  }

  // Step 3. Tablebase probe
  if (const Score score = probe_tablebases(node); score != kNoScore) return ended_by<Traced>(Rule::Tablebase, score);

  // Step 4. Static evaluation, the improving flag, and hindsight on the parent's LMR
  evaluate<Traced>(node);
  if (!node.pos.in_check()) {
    if (node.tt_entry.static_eval == kNoScore) store_tt(node, kNoScore, Bound::None, 0);
    const Score before = ss[-2].static_eval != kNoScore ? ss[-2].static_eval : ss[-4].static_eval;
    node.improving = before == kNoScore || ss->static_eval > before;
    update_history_by_eval(node);
    reduce_depth<Traced>(node, hindsight_reduction(node));
  }
  ss->move_count = 0;
  ss[1].killers[0] = ss[1].killers[1] = Move();
  ss[2].cutoff_count = 0;

  // Step 5. Whole-node pruning: RFP, razoring, NMP, ProbCut
  if (Type == NodeType::NonPv && !node.pos.in_check() && !ss->excluded) {
    if (const Score score = prune_node<Traced>(node); score != kNoScore) return score;
    if (stopped_) return 0;
  }
  node.improving |= !node.pos.in_check() && ss->static_eval >= node.beta;

  // Step 6. Internal iterative reduction (IIR): without a TT move the order is poor, so a cheaper search finds one for
  // the next visit.
  if ((Type == NodeType::Pv || cut_node) && !node.tt_move && node.depth >= parameters::kIirDepth &&
      settings_.pruning >= Pruning::Medium)
    reduce_depth<Traced>(node, 1);

  const Score score = search_moves<Type, Traced>(node);
  ss->repetition_ply = node.repetition_ply;
  return score;
}

/// The move loop, and what the node stores after it.
template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
inline Score Worker<G>::search_moves(Node& node) {
  StackEntry<G>* const ss = node.ss;
  const Position<G>& pos = node.pos;
  ss->threats = Threats<G>(pos);
  const QuietHistory<G> history = quiet_history(ss);
  LazyPolicy<G> policy = policy_for<Type>(node);
  PolicySample* const sample = start_sample(node, policy);
  MovePicker<G> picker(pos, history, node.tt_move,
                       {ss->killers[0], ss->killers[1], Move::from_bits(ss[-1].continuation->counter_move)}, &policy);
  SearchedMoves<G> searched;
  int move_count = 0;
  while (const Move move = picker.next()) {
    if (move == ss->excluded) continue;
    prefetch_tt(node, move);
    const bool quiet = pos.is_quiet(move);
    Candidate candidate{.move = move,
                        .number = ++move_count,
                        .quiet = quiet,
                        .gives_check = pos.gives_check(move),
                        .refutation = picker.gave_refutation(),
                        .history = quiet ? history.score(pos, move) : int(histories_->capture(pos, move))};
    candidate.odds = odds_of(node, candidate, policy, picker);

    // Step 7. Move pruning: by the policy's odds, or else LMP, futility, history and SEE pruning
    if (!sample && prune_move<Traced>(node, candidate, picker)) continue;
    if (const Move upcoming = picker.upcoming()) prefetch_tt(node, upcoming);

    // Step 8. Extensions and multi-cut
    int extension = 0;
    Rule extended_by = simple_extension(node, candidate);
    if (extended_by != Rule::OneReply && may_be_singular(node, move)) {
      extended_by = Rule::Singular;
      if (const Score score = singular_search<Type, Traced>(node, extension); score != kNoScore) return score;
      if (stopped_) return 0;
    } else {
      extension = int(extended_by != Rule::None);
    }

    // Steps 9 to 11. LMR and PVS
    ss->move_count = move_count;
    if constexpr (Traced) tracer_->begin_move(move.name(), move_count, extension, extended_by);
    const int sampled_history = sample ? policy_history(node, candidate) : 0;
    const Score score = search_move<Type, Traced>(node, candidate, extension);
    if (stopped_) return 0;
    if (sample) add_to_sample(*sample, node, candidate, policy, sampled_history, score);

    // Step 12. A new best move, and the beta cut-off
    if (update_best<Type, Traced>(node, move, score)) break;
    if (Type == NodeType::Pv && node.best_move == move) reduce_depth<Traced>(node, alpha_reduction(node));
    if (quiet && !searched.quiets.full()) searched.quiets.push_back(move);
    if (!quiet && !searched.captures.full()) searched.captures.push_back(move);
  }

  // Step 13. Mate and stalemate
  if (move_count == 0)
    return ss->excluded ? node.alpha : ended_by<Traced>(Rule::NoMoves, score_of(ruling_without_moves(pos), node));

  // Step 14. History updates, correction history and the TT store
  const Bound bound = node.best_score >= node.beta ? Bound::Lower : node.best_move ? Bound::Exact : Bound::Upper;
  if (bound == Bound::Lower) update_histories_on_cutoff(node, searched);
  if (bound == Bound::Upper && (Type == NodeType::Pv || node.cut_node))
    update_previous_move_history(node, history_bonus(node.depth) / 2);
  if (!ss->excluded) {
    update_correction_history(node, bound);
    store_tt(node, node.best_score, bound, node.depth);
  }
  return node.best_score;
}

/// Searches one move: reduced and with a null window first, then more fully for as long as it beats alpha.
template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
inline Score Worker<G>::search_move(const Node& node, const Candidate& candidate, int extension) {
  const int next_ply = node.ply + 1;
  const Score alpha = node.alpha;
  int depth = node.depth - 1 + extension;
  node.ss[1].double_extensions = node.ss->double_extensions + int(extension >= 2);
  make_move(node, candidate.move);

  Score score = 0;
  if (lmr_applies(node, candidate)) {
    // Step 9. Late move reductions (LMR); lmr.h decides by how much
    const int reduced_depth =
        std::clamp(depth - lmr_reduction<Type>(node, candidate), 1, depth + int(Type == NodeType::Pv));
    node.ss->reduction = depth - reduced_depth;
    score = -call_search<NodeType::NonPv, Traced>(Role::Move, next_ply, reduced_depth, -alpha - 1, -alpha, true);
    node.ss->reduction = 0;
    if (score > alpha && reduced_depth < depth) {
      // The re-search is a ply deeper if the move beat the best score by far, and a ply shallower if it barely did.
      const bool deeper = score > node.best_score + parameters::kDeeperSearchMargin + 2 * depth;
      const bool shallower = score < node.best_score + depth;
      depth += int(deeper) - int(shallower);
      if (reduced_depth < depth)
        score = -call_search<NodeType::NonPv, Traced>(Role::Move, next_ply, depth, -alpha - 1, -alpha, !node.cut_node);
      if (candidate.quiet) {
        const int bonus = score > alpha ? parameters::kResearchBonus : -parameters::kResearchMalus;
        quiet_history(node.ss).update_continuations(node.pos, candidate.move, bonus);
      }
    }
  } else if (Type == NodeType::NonPv || candidate.number > 1) {
    // Step 10. Null-window search at full depth, where LMR does not apply
    score = -call_search<NodeType::NonPv, Traced>(Role::Move, next_ply, depth, -alpha - 1, -alpha, !node.cut_node);
  }

  // Step 11. Full-window search of a PV node's first move, and of any that beat alpha
  if constexpr (Type == NodeType::Pv)
    if (candidate.number == 1 || score > alpha)
      score = -call_search<NodeType::Pv, Traced>(Role::Move, next_ply, depth, -node.beta, -alpha, false);

  unmake_move();
  return score;
}

/// Takes a move's score into the node's best score, alpha and PV. True on a beta cut-off.
template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
inline bool Worker<G>::update_best(Node& node, Move move, Score score) {
  // A cut-off depends on its own move alone, any other result on all the moves.
  const int repetition_ply = node.ss[1].repetition_ply;
  node.repetition_ply = score >= node.beta ? repetition_ply : std::min(node.repetition_ply, repetition_ply);
  node.best_score = std::max(node.best_score, score);
  if (score <= node.alpha) return false;
  node.best_move = move;
  if constexpr (Traced) {
    tracer_->node().best = move.name();
    if (score >= node.beta) tracer_->node().ending = Rule::Cutoff;
  }
  if constexpr (Type == NodeType::Pv) {
    auto& pv = pv_[node.ply];
    pv.clear();
    for (const Move later : pv_[node.ply + 1]) pv.push_back(later);
    pv.push_back(move);
  }
  if (score >= node.beta) return true;
  node.alpha = score;
  return false;
}

}  // namespace chuhe::engine
