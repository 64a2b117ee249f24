#pragma once

// How a node's result goes into the statistics.

#include "engine/search/worker/node_steps.h"

namespace chuhe::engine {

constexpr int history_bonus(int depth) {
  return std::min<int>(parameters::kHistoryBonusPerPly * depth - 60, parameters::kHistoryBonusLimit);
}

template <Game G>
inline void Worker<G>::learn_from_cutoff(const Node& node, const Failures& failures) {
  Frame& frame = *node.frame;
  const Move best = node.best_move;
  const int bonus = history_bonus(node.depth + int(node.best > node.beta + 80));
  ++frame.cutoffs;
  if (node.pos.is_quiet(best)) {
    if (frame.killers[0] != best) frame.killers[1] = std::exchange(frame.killers[0], best);
    node.frame[-1].sequel->counter_move = best.bits();
    const QuietTallies<G> quiet_tallies = tallies(node.frame);
    quiet_tallies.add(node.pos, best, bonus);
    for (const Move move : failures.quiets) quiet_tallies.add(node.pos, move, -bonus * parameters::kFailureMalus / 16);
  } else {
    statistics_->capture(node.pos, best).add(bonus);
  }
  for (const Move move : failures.captures) statistics_->capture(node.pos, move).add(-bonus);
  // The opponent's first choice has been refuted.
  if (node.frame[-1].moves_tried == 1) credit_previous_move(node, -bonus / 2);
}

template <Game G>
inline void Worker<G>::credit_previous_move(const Node& node, int bonus) {
  const Move move = node.pos.last_move();
  if (move && node.pos.reversible_plies() > 0) tallies(node.frame - 1).add(game_.at(game_.plies() - 1), move, bonus);
}

/// A cut-off from the table says as much of the moves as the search that stored it did.
template <Game G>
inline void Worker<G>::learn_from_table(const Node& node) {
  if (node.table_score >= node.beta && node.frame[-1].moves_tried <= 2)
    credit_previous_move(node, -history_bonus(node.depth) * parameters::kTableMalus / 16);
}

/// A quiet move that raised the evaluation is worth an early try elsewhere.
template <Game G>
inline void Worker<G>::learn_from_evaluation(const Node& node) {
  const Move move = node.pos.last_move();
  const Score before = node.frame[-1].evaluation;
  if (!move || node.pos.reversible_plies() == 0 || before == kNoScore || node.frame->excluded) return;
  const int gain = std::clamp(-node.frame->evaluation - before + parameters::kTempo, -120, 120);
  tallies(node.frame - 1).butterfly(game_.at(game_.plies() - 1), move).add(gain * parameters::kGainBonus);
}

/// Correction history: remembers how far the search differed from the evaluation in positions like this one.
template <Game G>
inline void Worker<G>::learn_evaluation_error(const Node& node, Bound bound) {
  if (settings_.pruning == Pruning::None) return;
  const int error = node.best - node.frame->evaluation;
  const bool positional = !node.pos.in_check() && (!node.best_move || node.pos.is_quiet(node.best_move));
  if (!positional || node.rests_on < node.ply || !includes(bound, error > 0 ? Bound::Lower : Bound::Upper)) return;
  const int bonus = std::clamp(error * node.depth / 8, -256, 256);
  if (node.pos.last_move()) node.frame[-1].sequel->correction.add(bonus);
  node.frame->pair_correction->add(bonus);
  for (int part = 0; part < StructureKeys::kParts; ++part)
    statistics_->correction(node.frame->structure, part, node.pos.side_to_move()).add(bonus);
}

}  // namespace chuhe::engine
