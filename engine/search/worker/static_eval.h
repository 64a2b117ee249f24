#pragma once

// A node's static evaluation, and the correction history that adjusts it.

#include "engine/search/worker/worker.h"

namespace chuhe::engine {

/// Sets the node's `raw_eval`, `correction` and `eval`, and the stack's `static_eval`. In check there are none.
template <Game G>
template <bool Traced>
inline void Worker<G>::evaluate(Node& node) {
  StackEntry<G>* const ss = node.ss;
  if (node.pos.in_check()) {
    ss->static_eval = kNoScore;
    return;
  }
  if (evaluator_.is_cacheable()) [[likely]] {
    // Lazy evaluation: far from the window, a score without the attack inputs leads to the same decisions. They more
    // often raise a score than lower it, since the move that led here is often a poor one.
    const Score margin = settings_.pruning == Pruning::None ? kInfinite : parameters::kLazyAttacksPerPly * node.depth;
    const Score low = node.alpha - margin - parameters::kLazyAttacksBelow;
    const Score high = node.beta + margin + parameters::kLazyAttacksAbove;
    node.raw_eval = node.tt_entry.static_eval != kNoScore ? node.tt_entry.static_eval
                                                          : evaluator_.evaluate(game_.since(root_ply_), low, high);
  } else {
    // A plug-in may evaluate lazily, and return a bound outside the window. That is enough only for stand pat, and only
    // if the score is not scaled down below.
    const bool lazy =
        node.depth == 0 && settings_.rules.counted_plies(node.pos) == 0 && settings_.pruning != Pruning::None;
    const Score margin = lazy ? parameters::kLazyEvalMargin : kInfinite;
    node.raw_eval = evaluator_.evaluate(game_.since(root_ply_), node.alpha - margin, node.beta + margin);
  }

  int correction_sum = ss[-1].continuation->correction + *ss->pair_correction;
  for (int part = 0; part < CorrectionKeys::kParts; ++part)
    correction_sum += histories_->correction(ss->correction_keys, part, node.pos.side_to_move());
  Score score = node.raw_eval;
  // A lead is worth less as the move limit nears.
  score -= score * settings_.rules.counted_plies(node.pos) / (2 * settings_.rules.limit());
  node.correction =
      correction_sum * (OnXiangqiBoard<G> ? parameters::kCorrectionWeight : parameters::kChessCorrectionWeight) / 512;
  score += node.correction;
  if (has_eval_bias_) [[unlikely]]
    score += eval_bias(node.pos);
  node.eval = ss->static_eval = score;
  if constexpr (Traced) tracer_->node().evaluation = score;

  // The TT score is a better guess, if its bound points away from the static evaluation.
  if (node.tt_score != kNoScore && !is_decisive(node.tt_score) &&
      includes(node.tt_entry.bound, node.tt_score > score ? Bound::Lower : Bound::Upper))
    node.eval = node.tt_score;
}

/// Remembers how far the search's score was from the static evaluation, for positions like this one. An error that a
/// capture or a repetition explains is left out.
template <Game G>
inline void Worker<G>::update_correction_history(const Node& node, Bound bound) {
  if (settings_.pruning == Pruning::None) return;
  const int error = node.best_score - node.ss->static_eval;
  const bool quiet = !node.pos.in_check() && (!node.best_move || node.pos.is_quiet(node.best_move));
  if (!quiet || node.repetition_ply < node.ply || !includes(bound, error > 0 ? Bound::Lower : Bound::Upper)) return;
  const int bonus = std::clamp(error * node.depth * parameters::kCorrectionRate / 64, -256, 256);
  if (node.pos.last_move()) node.ss[-1].continuation->correction.update(bonus);
  node.ss->pair_correction->update(bonus);
  for (int part = 0; part < CorrectionKeys::kParts; ++part)
    histories_->correction(node.ss->correction_keys, part, node.pos.side_to_move()).update(bonus);
}

}  // namespace chuhe::engine
