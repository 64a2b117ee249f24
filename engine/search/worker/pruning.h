#pragma once

// What the search leaves out, and what it looks at less deeply.

#include <array>

#include "engine/search/worker/node_steps.h"

namespace chuhe::engine {

/// 1024 ln(n), from a series rather than the platform's logarithm, so that every build searches alike.
inline constexpr auto kLogarithms = [] {
  std::array<int, 257> table{};
  double logarithm = 0;
  for (int n = 2; n < int(table.size()); ++n) {
    const double x = 1.0 / (2 * n - 1);
    logarithm += 2 * (x + x * x * x / 3 + x * x * x * x * x / 5);
    table[n] = int(1024 * logarithm);
  }
  return table;
}();

/// In 1024ths of a ply.
inline int base_reduction(int depth, int move_number) {
  return parameters::kReductionBase +
         (kLogarithms[depth] * kLogarithms[move_number] >> 10) * parameters::kReductionFactor / 1024;
}

template <Game G>
template <bool Traced>
inline void Worker<G>::shorten(Node& node, int plies) {
  node.depth -= plies;
  if constexpr (Traced) tracer_->node().shortened += plies;
}

/// The static scores show whether the last move deserved its reduction: one ply more, or one less.
template <Game G>
inline int Worker<G>::reduction_in_hindsight(const Node& node) const {
  const Frame& before = node.frame[-1];
  if (before.reduction <= 0 || before.evaluation == kNoScore || node.frame->excluded) return 0;
  const Score given_away = node.frame->evaluation + before.evaluation;
  if (before.reduction >= parameters::kHindsightReduction && given_away < 0) return -1;
  return int(node.depth >= 2 && given_away > parameters::kHindsightMargin);
}

template <Game G>
template <bool Traced>
inline Score Worker<G>::prune_before_moves(Node& node) {
  using namespace parameters;
  if (is_decisive(node.beta) || is_decisive(node.alpha)) return kNoScore;
  const bool margins = settings_.pruning == Pruning::Large;

  // Reverse futility: so far ahead that no reply is likely to matter.
  if (margins && node.depth <= kReverseFutilityDepth) {
    const Score doubt =
        kReverseFutilityMargin * node.depth - kImprovingRelief * int(node.improving) + std::abs(node.correction) / 4;
    if (const Score least = node.estimate - std::max(doubt, 0); least >= node.beta)
      return ended_by<Traced>(Rule::ReverseFutility, (node.estimate + node.beta) / 2, least);
  }

  // Razoring: so far behind that only a capture could help.
  if (const Score hope = node.estimate + kRazorMargin * node.depth;
      margins && node.depth <= kRazorDepth && hope < node.alpha) {
    const Score score = visit_captures<NodeType::NonPv, Traced>(Role::Razor, node.ply, node.alpha, node.beta);
    if (score <= node.alpha) return ended_by<Traced>(Rule::Razoring, score, hope);
  }

  if (const Score score = try_null_move<Traced>(node); score != kNoScore)
    return ended_by<Traced>(Rule::NullMove, score);
  return margins && !abandoned_ ? try_probcut<Traced>(node) : kNoScore;
}

/// A side that stays ahead even after passing has surely a move that does.
template <Game G>
template <bool Traced>
inline Score Worker<G>::try_null_move(Node& node) {
  using namespace parameters;
  if (node.depth < 3 || node.estimate < node.beta + kNullMoveMargin || !node.pos.last_move() ||
      node.ply < first_null_move_ply_ || settings_.pruning == Pruning::None || !node.pos.zugzwang_unlikely())
    return kNoScore;

  const int depth = node.depth - kNullMoveReduction - node.depth / kNullMoveDepthDivisor -
                    std::min((node.estimate - node.beta) / kNullMoveScoreDivisor, 3);
  pass(node);
  Score score = -visit<NodeType::NonPv, Traced>(Role::NullMove, node.ply + 1, depth, -node.beta, -node.alpha,
                                                !node.expects_cutoff);
  take_back();
  node.threatened = settings_.extensions.mate_threat && score <= -kLeastMate;
  if (score < node.beta) return kNoScore;
  if (is_win(score)) score = node.beta;  // a pass proves no mate
  if (node.depth < kNullMoveVerificationDepth || first_null_move_ply_ > 0) return score;

  // Much would be lost to a zugzwang here, so look again without passing.
  first_null_move_ply_ = node.ply + 1 + 3 * depth / 4;
  const Score verified =
      visit<NodeType::NonPv, Traced>(Role::Verification, node.ply, depth, node.alpha, node.beta, false);
  first_null_move_ply_ = 0;
  return verified >= node.beta ? score : kNoScore;
}

/// A capture that beats beta by a margin in a shallow search would very likely beat it in the full one.
template <Game G>
template <bool Traced>
inline Score Worker<G>::try_probcut(Node& node) {
  using namespace parameters;
  const Score bar = node.beta + kProbCutMargin - 50 * int(node.improving);
  if (node.depth < kProbCutDepth || is_decisive(bar) || (node.table_score != kNoScore && node.table_score < bar))
    return kNoScore;

  MovePicker<G> picker(node.pos, tallies(node.frame), node.table_move);
  node.frame[1].double_extensions = node.frame->double_extensions;
  while (const Move move = picker.next()) {
    prefetch(node, move);
    if (!node.pos.see_at_least(move, bar - node.frame->evaluation)) continue;
    if constexpr (Traced) tracer_->begin_move(move.name(), 0);
    play(node, move);
    Score score = -visit_captures<NodeType::NonPv, Traced>(Role::ProbCut, node.ply + 1, -bar, -bar + 1);
    if (score >= bar)
      score = -visit<NodeType::NonPv, Traced>(Role::ProbCutCheck, node.ply + 1, node.depth - 4, -bar, -bar + 1,
                                              !node.expects_cutoff);
    take_back();
    if (abandoned_) return 0;
    if (score < bar) continue;
    node.best_move = move;
    store(node, score, Bound::Lower, node.depth - 3);
    if constexpr (Traced) tracer_->node().best = move.name();
    return ended_by<Traced>(Rule::ProbCut, score, bar);
  }
  return kNoScore;
}

template <Game G>
template <bool Traced>
inline bool Worker<G>::prune_move(const Node& node, const Candidate& candidate, MovePicker<G>& picker) const {
  using namespace parameters;
  if (is_loss(node.best) || settings_.pruning != Pruning::Large) return false;
  const Position<G>& pos = node.pos;
  if (candidate.number >= (kLateMoveBase + node.depth * node.depth * kLateMoveFactor / 16) >> int(!node.improving)) {
    picker.skip_quiets();
    if constexpr (Traced)
      if (int& last = tracer_->node().last_quiet; last == 0 && !pos.in_check()) last = candidate.number;
  }
  if (pos.captured(candidate.move) && !candidate.checks && !pos.in_check() && node.depth <= kCaptureFutilityDepth) {
    const Score gain = G::see_value(pos.captured(candidate.move).type()) + candidate.history / 32;
    if (const Score hope = node.frame->evaluation + gain + kCaptureFutilityMargin * (node.depth + 1);
        hope <= node.alpha)
      return skipped_by<Traced>(Rule::Futility, candidate.move, candidate.number, hope);
  }
  if (!candidate.quiet || candidate.checks)
    return loses_exchange<Traced>(pos, candidate.move, candidate.number, -kCaptureExchangeMargin * node.depth);

  if (node.depth <= kHistoryPruningDepth && candidate.history < -kHistoryPruningMargin * node.depth)
    return skipped_by<Traced>(Rule::History, candidate.move, candidate.number, candidate.history);
  const int reduced = base_reduction(node.depth, candidate.number) - candidate.history / kReliefHistoryDivisor;
  const int depth = std::max(node.depth - reduced / 1024, 0);
  if (!pos.in_check() && depth <= kFutilityDepth)
    if (const Score hope = node.frame->evaluation + kFutilityBase + kFutilityMargin * depth; hope <= node.alpha)
      return skipped_by<Traced>(Rule::Futility, candidate.move, candidate.number, hope);
  return loses_exchange<Traced>(pos, candidate.move, candidate.number, -kQuietExchangeMargin * depth * depth);
}

/// In plies. Late moves seldom turn out best, least of all those with a bad record.
template <Game G>
inline int Worker<G>::reduction(const Node& node, const Candidate& candidate) const {
  using namespace parameters;
  int amount = base_reduction(node.depth, candidate.number) - candidate.history / kReliefHistoryDivisor;
  amount += node.on_pv ? -kReductionOffPv / 2 : kReductionOffPv / 2;
  if (node.expects_cutoff) amount += kReductionAtCutNode;
  if (!node.improving) amount += kReductionNotImproving;
  if (node.table_move && !node.pos.is_quiet(node.table_move)) amount += kReductionForTableCapture;
  if (node.frame[1].cutoffs > 3) amount += kReductionAfterCutoffs;
  if (candidate.checks || node.pos.in_check()) amount -= kReliefForCheck;
  if (candidate.refutation) amount -= kReliefForRefutation;
  if (!candidate.quiet) amount -= kReliefForCapture;
  amount -= std::abs(node.correction) * (OnXiangqiBoard<G> ? kReliefForCorrection : kChessReliefForCorrection);
  return amount / 1024;
}

}  // namespace chuhe::engine
