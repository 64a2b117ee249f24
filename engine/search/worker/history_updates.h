#pragma once

// How a node's result updates the killers, the counter-move and the move histories.

#include <utility>

#include "engine/search/worker/worker.h"

namespace chuhe::engine {

constexpr int history_bonus(int depth) {
  return std::min<int>(parameters::kHistoryBonusPerPly * depth - 60, parameters::kHistoryBonusLimit);
}

/// A bonus for the move that cut off, and a malus for those searched before it.
template <Game G>
inline void Worker<G>::update_histories_on_cutoff(const Node& node, const SearchedMoves<G>& searched) {
  StackEntry<G>* const ss = node.ss;
  const Move best = node.best_move;
  const int bonus = history_bonus(node.depth + int(node.best_score > node.beta + 80));
  ++ss->cutoff_count;
  if (node.pos.is_quiet(best)) {
    if (ss->killers[0] != best) ss->killers[1] = std::exchange(ss->killers[0], best);
    ss[-1].continuation->counter_move = best.bits();
    const QuietHistory<G> history = quiet_history(ss);
    history.update(node.pos, best, bonus);
    for (const Move move : searched.quiets) history.update(node.pos, move, -bonus * parameters::kQuietMalus / 16);
  } else {
    histories_->capture(node.pos, best).update(bonus);
  }
  for (const Move move : searched.captures) histories_->capture(node.pos, move).update(-bonus);
  // The opponent's first choice has been refuted.
  if (ss[-1].move_count == 1) update_previous_move_history(node, -bonus / 2);
}

/// Updates the histories of the opponent's move that led here, if that move was reversible.
template <Game G>
inline void Worker<G>::update_previous_move_history(const Node& node, int bonus) {
  const Move move = node.pos.last_move();
  if (move && node.pos.reversible_plies() > 0)
    quiet_history(node.ss - 1).update(game_.at(game_.plies() - 1), move, bonus);
}

/// A malus for one of the opponent's first two moves, where the TT refutes it.
template <Game G>
inline void Worker<G>::update_history_on_tt_cutoff(const Node& node) {
  if (node.tt_score >= node.beta && node.ss[-1].move_count <= 2)
    update_previous_move_history(node, -history_bonus(node.depth) * parameters::kTtCutoffMalus / 16);
}

/// A quiet move that raised the static evaluation is worth an early try elsewhere.
template <Game G>
inline void Worker<G>::update_history_by_eval(const Node& node) {
  const Move move = node.pos.last_move();
  const Score before = node.ss[-1].static_eval;
  if (!move || node.pos.reversible_plies() == 0 || before == kNoScore || node.ss->excluded) return;
  const int gain = std::clamp(-node.ss->static_eval - before + parameters::kTempo, -120, 120);
  quiet_history(node.ss - 1).butterfly(game_.at(game_.plies() - 1), move).update(gain * parameters::kEvalGainBonus);
}

}  // namespace chuhe::engine
