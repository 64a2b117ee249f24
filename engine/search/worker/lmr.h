#pragma once

// Late move reductions (LMR): which moves are first searched less deeply, and by how much.

#include <array>

#include "engine/search/worker/worker.h"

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

/// The reduction by depth, move number and history alone, in 1024ths of a ply. Move pruning uses it too.
inline int lmr_base(int depth, int move_number, int history) {
  using namespace parameters;
  const int log_product = kLogarithms[depth] * kLogarithms[move_number] >> 10;
  return kReductionBase + log_product * kReductionFactor / 1024 - history / kLmrHistoryDivisor;
}

/// Every move but the first is reduced, and at the root every move but the first two.
template <Game G>
inline bool Worker<G>::lmr_applies(const Node& node, const Candidate& candidate) const {
  return node.depth >= 2 && candidate.number > (node.ply == 0 ? 2 : 1) && settings_.pruning >= Pruning::Medium;
}

/// In plies; it may be negative.
template <Game G>
template <typename Worker<G>::NodeType Type>
inline int Worker<G>::lmr_reduction(const Node& node, const Candidate& candidate) const {
  using namespace parameters;
  int reduction = lmr_base(node.depth, candidate.number, candidate.history);
  // A quiet move's odds stand in for half of its history, which they include.
  if (candidate.odds && candidate.quiet)
    reduction +=
        candidate.history / (2 * kLmrHistoryDivisor) - *candidate.odds * kLessReductionForOdds / kHistoryPerLogit;
  if (candidate.odds) reduction -= kLessReductionWithPolicy;

  // More where a late move is unlikely to matter.
  reduction += node.tt_pv ? -kReductionOffPv / 2 : kReductionOffPv / 2;
  if (node.cut_node) reduction += kReductionAtCutNode;
  if (Type == NodeType::NonPv && !node.cut_node && !node.tt_move) reduction += kReductionWithoutTtMove;
  if (!node.improving) reduction += kReductionNotImproving;
  if (node.tt_move && !node.pos.is_quiet(node.tt_move)) reduction += kReductionForTtCapture;
  if (node.ss[1].cutoff_count > 3) reduction += kReductionAfterCutoffs;

  // Less on the PV, and on an earlier PV whose TT entry is deep or still promising.
  if (Type == NodeType::Pv) reduction -= kLessReductionAtPvNode;
  if (node.tt_pv && node.tt_entry.depth >= node.depth) reduction -= kLessReductionForDeepTtEntry;
  if (node.tt_pv && node.tt_score != kNoScore)
    reduction += node.tt_score > node.alpha ? -kLessReductionForHighTtScore : int(kReductionForLowTtScore);

  // Less for forcing moves and refutations, and where the evaluation needed a large correction.
  if (candidate.gives_check || node.pos.in_check()) reduction -= kLessReductionForCheck;
  if (candidate.refutation) reduction -= kLessReductionForRefutation;
  if (!candidate.quiet) reduction -= kLessReductionForCapture;
  reduction -=
      std::abs(node.correction) * (OnXiangqiBoard<G> ? kLessReductionForCorrection : kChessLessReductionForCorrection);
  return reduction / 1024;
}

/// The plies to take off a PV node's depth when a move has raised alpha, as its other moves are then unlikely to.
template <Game G>
inline int Worker<G>::alpha_reduction(const Node& node) const {
  return int(node.depth > 2 && node.depth <= parameters::kAlphaReductionDepth && !is_decisive(node.alpha) &&
             settings_.pruning >= Pruning::Medium);
}

/// Revises the LMR of the move that led here, now that its static evaluation is known. Returns the plies to take off
/// this node's depth: -1 if a much reduced move raised its side's evaluation, 1 if a reduced move lowered it, or 0.
template <Game G>
inline int Worker<G>::hindsight_reduction(const Node& node) const {
  const StackEntry<G>& parent = node.ss[-1];
  if (parent.reduction <= 0 || parent.static_eval == kNoScore || node.ss->excluded) return 0;
  const Score eval_lost = node.ss->static_eval + parent.static_eval;
  if (parent.reduction >= parameters::kHindsightReduction && eval_lost < 0) return -1;
  return int(node.depth >= 2 && eval_lost > parameters::kHindsightMargin);
}

}  // namespace chuhe::engine
