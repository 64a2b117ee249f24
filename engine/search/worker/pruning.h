#pragma once

// Forward pruning: the nodes and moves that the search leaves out.

#include "engine/search/trace/tracing.h"
#include "engine/search/worker/lmr.h"

namespace chuhe::engine {

/// Tries to end a non-PV node before its move loop.
template <Game G>
template <bool Traced>
inline Score Worker<G>::prune_node(Node& node) {
  using namespace parameters;
  if (is_decisive(node.beta) || is_decisive(node.alpha)) return kNoScore;
  const bool full_pruning = settings_.pruning == Pruning::Large;

  // Reverse futility pruning (RFP): so far ahead that no reply is likely to matter. A quiet TT move shows that
  // the node has needed a search before.
  if (full_pruning && node.depth <= kRfpDepth && !(node.tt_move && node.pos.is_quiet(node.tt_move))) {
    const Score before = node.ss[-1].static_eval;
    const bool opponent_worsening = before != kNoScore && node.ss->static_eval + before > kTempo;
    const Score per_ply = kRfpMargin + kRfpGrowth * std::max(node.depth - 3, 0);
    const Score margin = kRfpBase + per_ply * node.depth - kRfpImprovingMargin * int(node.improving) -
                         kRfpWorseningMargin * int(opponent_worsening) + std::abs(node.correction) / 2;
    if (const Score rfp_value = node.eval - std::max(margin, 0); rfp_value >= node.beta)
      return ended_by<Traced>(Rule::ReverseFutility, (node.eval + node.beta) / 2, rfp_value);
  }

  // Razoring: so far behind that only a capture could help.
  if (const Score razor_value = node.eval + kRazorMargin * node.depth;
      full_pruning && node.depth <= kRazorDepth && razor_value < node.alpha) {
    const Score score = call_qsearch<NodeType::NonPv, Traced>(Role::Razor, node.ply, node.alpha, node.beta);
    if (score <= node.alpha) return ended_by<Traced>(Rule::Razoring, score, razor_value);
  }

  if (const Score score = try_null_move<Traced>(node); score != kNoScore)
    return ended_by<Traced>(Rule::NullMove, score);
  return full_pruning && !stopped_ ? try_probcut<Traced>(node) : kNoScore;
}

/// Null move pruning (NMP): a side that beats beta even after passing almost surely has a move that does.
template <Game G>
template <bool Traced>
inline Score Worker<G>::try_null_move(Node& node) {
  using namespace parameters;
  if (node.depth < 3 || node.eval < node.beta + kNmpMargin || !node.pos.last_move() || node.ply < nmp_min_ply_ ||
      settings_.pruning == Pruning::None || !node.pos.zugzwang_unlikely())
    return kNoScore;

  const int depth = node.depth - (kNmpReduction + kNmpReductionPerPly * node.depth) / 12 -
                    std::min((node.eval - node.beta) / kNmpEvalDivisor, 3);
  make_null_move(node);
  Score score = -call_search<NodeType::NonPv, Traced>(Role::NullMove, node.ply + 1, depth, -node.beta, -node.alpha,
                                                      !node.cut_node);
  unmake_move();
  node.mate_threat = settings_.extensions.mate_threat && score <= -kLeastMate;
  if (score < node.beta) return kNoScore;
  if (is_win(score)) score = node.beta;  // a null move proves no mate
  if (node.depth < kNmpVerificationDepth || nmp_min_ply_ > 0) return score;

  // Verification search: at this depth a missed zugzwang would cost much, so search again without null moves.
  nmp_min_ply_ = node.ply + 1 + 3 * depth / 4;
  const Score verified =
      call_search<NodeType::NonPv, Traced>(Role::Verification, node.ply, depth, node.alpha, node.beta, false);
  nmp_min_ply_ = 0;
  return verified >= node.beta ? score : kNoScore;
}

/// ProbCut: a capture that beats beta by a margin in a shallow search would very likely beat it in the full one.
template <Game G>
template <bool Traced>
inline Score Worker<G>::try_probcut(Node& node) {
  using namespace parameters;
  const Score probcut_beta = node.beta + kProbCutMargin - 50 * int(node.improving);
  if (node.depth < kProbCutDepth || is_decisive(probcut_beta) ||
      (node.tt_score != kNoScore && node.tt_score < probcut_beta))
    return kNoScore;

  const bool tt_capture = node.tt_move && !node.pos.is_quiet(node.tt_move);
  MovePicker<G> picker(node.pos, quiet_history(node.ss), tt_capture ? node.tt_move : Move());
  node.ss[1].double_extensions = node.ss->double_extensions;
  while (const Move move = picker.next()) {
    prefetch_tt(node, move);
    if (!node.pos.see_at_least(move, probcut_beta - node.ss->static_eval)) continue;
    if constexpr (Traced) tracer_->begin_move(move.name(), 0);
    make_move(node, move);
    Score score = -call_qsearch<NodeType::NonPv, Traced>(Role::ProbCut, node.ply + 1, -probcut_beta, -probcut_beta + 1);
    if (score >= probcut_beta)
      score = -call_search<NodeType::NonPv, Traced>(Role::ProbCutCheck, node.ply + 1, node.depth - 4, -probcut_beta,
                                                    -probcut_beta + 1, !node.cut_node);
    unmake_move();
    if (stopped_) return 0;
    if (score < probcut_beta) continue;
    node.best_move = move;
    store_tt(node, score, Bound::Lower, node.depth - 3);
    if constexpr (Traced) tracer_->node().best = move.name();
    return ended_by<Traced>(Rule::ProbCut, is_decisive(score) ? score : score - (probcut_beta - node.beta),
                            probcut_beta);
  }
  return kNoScore;
}

/// True if the move is not worth a search. Nothing is pruned until some move has avoided a loss.
template <Game G>
template <bool Traced>
inline bool Worker<G>::prune_move(Node& node, const Candidate& candidate, MovePicker<G>& picker) const {
  using namespace parameters;
  if (is_loss(node.best_score) || settings_.pruning != Pruning::Large) return false;
  const Position<G>& pos = node.pos;

  if (candidate.odds) return prune_by_odds<Traced>(node, candidate, picker);

  // Late move pruning (LMP): no further quiet moves. Half as many are tried when not improving.
  if (candidate.number >= (kLmpBase + node.depth * node.depth * kLmpFactor / 16) >> int(!node.improving)) {
    picker.skip_quiets();
    if constexpr (Traced)
      if (int& last = tracer_->node().last_quiet; last == 0 && !pos.in_check()) last = candidate.number;
  }

  // Futility pruning of captures
  if (pos.captured(candidate.move) && !candidate.gives_check && !pos.in_check() &&
      node.depth <= kCaptureFutilityDepth) {
    const Score gain = G::see_value(pos.captured(candidate.move).type()) + candidate.history / 32;
    const Score futility_value = node.ss->static_eval + gain + kCaptureFutilityMargin * (node.depth + 1);
    if (futility_value <= node.alpha)
      return skipped_by<Traced>(Rule::Futility, candidate.move, candidate.number, futility_value);
  }

  // SEE pruning of captures and checks
  if (!candidate.quiet || candidate.gives_check)
    return prune_by_see<Traced>(pos, candidate.move, candidate.number,
                                -kCaptureSeeMargin * node.depth - candidate.history / 32);

  // History pruning
  if (node.depth <= kHistoryPruningDepth && candidate.history < -kHistoryPruningMargin * node.depth)
    return skipped_by<Traced>(Rule::History, candidate.move, candidate.number, candidate.history);

  // Futility pruning of quiet moves, by about the depth that LMR would leave them
  const int lmr_depth = std::max(node.depth - lmr_base(node.depth, candidate.number, candidate.history) / 1024, 0);
  if (!pos.in_check() && lmr_depth <= kFutilityDepth) {
    const Score futility_value = node.ss->static_eval + kFutilityBase + kFutilityMargin * lmr_depth;
    if (futility_value <= node.alpha) {
      node.best_score = std::max(node.best_score, futility_value);
      return skipped_by<Traced>(Rule::Futility, candidate.move, candidate.number, futility_value);
    }
  }

  // SEE pruning of quiet moves
  return prune_by_see<Traced>(pos, candidate.move, candidate.number, -kQuietSeeMargin * lmr_depth * lmr_depth);
}

/// With a policy, a threshold on the move's odds does the work of all the rules above.
template <Game G>
template <bool Traced>
inline bool Worker<G>::prune_by_odds(const Node& node, const Candidate& candidate, MovePicker<G>& picker) const {
  using namespace parameters;
  const int plies = node.depth - kPolicyDepth;
  const int margin = candidate.quiet ? kQuietOddsBase + (kQuietOddsMargin + kQuietOddsGrowth * plies) * plies
                                     : kCaptureOddsBase + kCaptureOddsMargin * plies;
  if (*candidate.odds >= -margin) return false;
  if (picker.quiet_score()) {  // the quiet moves that follow have lower odds
    picker.skip_quiets();
    if constexpr (Traced) tracer_->node().last_quiet = candidate.number;
  }
  return skipped_by<Traced>(Rule::History, candidate.move, candidate.number, *candidate.odds);
}

/// True if the move's static exchange evaluation (SEE) is below the threshold.
template <Game G>
template <bool Traced>
[[gnu::always_inline]] inline bool Worker<G>::prune_by_see(const Position<G>& pos, Move move, int number,
                                                           int threshold) const {
  if (pos.see_at_least(move, threshold)) return false;
  return skipped_by<Traced>(Rule::Exchange, move, number, threshold);
}

}  // namespace chuhe::engine
