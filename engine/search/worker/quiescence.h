#pragma once

// Beyond the horizon, captures and evasions are played out.

#include "engine/search/worker/node_steps.h"

namespace chuhe::engine {

template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
Score Worker<G>::quiesce(int ply, Score alpha, Score beta) {
  Node node{.pos = game_.current(), .frame = frame_at(ply), .ply = ply, .depth = 0, .alpha = alpha, .beta = beta};
  if (const Score score = enter<Type, Traced>(node); score != kNoScore) return score;
  if (table_decides<Type, Traced>(node)) return node.table_score;

  evaluate<Traced>(node);
  if (!node.pos.in_check()) {
    node.best = node.estimate;
    if (node.best >= node.beta) {
      if (node.entry.evaluation == kNoScore) store(node, kNoScore, Bound::None, 0);
      return ended_by<Traced>(Rule::StandPat, node.best);
    }
    node.alpha = std::max(node.alpha, node.best);
  } else {
    node.frame->threats = Threats<G>(node.pos);
  }

  MovePicker<G> picker(node.pos, tallies(node.frame), node.table_move);
  int number = 0;
  while (const Move move = picker.next()) {
    prefetch(node, move);
    if (prune_in_quiescence<Traced>(node, move, ++number)) continue;
    if constexpr (Traced) tracer_->begin_move(move.name(), number);
    play(node, move);
    const Score score = -visit_captures<Type, Traced>(Role::Move, ply + 1, -node.beta, -node.alpha);
    take_back();
    if (abandoned_) return 0;
    if (accept<Type, Traced>(node, move, score)) break;
  }
  if (node.best == -kInfinite) return ended_by<Traced>(Rule::NoMoves, score_of(ruling_without_moves(node.pos), node));

  node.frame->rests_on = node.rests_on;
  store(node, node.best, node.best >= node.beta ? Bound::Lower : Bound::Upper, 0);
  return node.best;
}

template <Game G>
template <bool Traced>
inline bool Worker<G>::prune_in_quiescence(Node& node, Move move, int number) const {
  if (is_loss(node.best)) return false;  // only a full list of evasions proves a mate
  const Position<G>& pos = node.pos;
  if (pos.in_check() && settings_.pruning == Pruning::None) return false;
  if (pos.in_check())
    return pos.is_quiet(move) ? skipped_by<Traced>(Rule::QuietEvasion, move, number, 0)
                              : loses_exchange<Traced>(pos, move, number, 0);

  if (settings_.pruning == Pruning::Large && move.to() != pos.last_move().to()) {
    const Score hope = node.frame->evaluation + parameters::kDeltaMargin + G::see_value(pos.captured(move).type());
    if ((number > 2 || hope <= node.alpha) && !pos.gives_check(move)) {
      if (hope <= node.alpha) node.best = std::max(node.best, hope);
      return skipped_by<Traced>(hope <= node.alpha ? Rule::Delta : Rule::LateMove, move, number, hope);
    }
  }
  return loses_exchange<Traced>(pos, move, number, 0);
}

}  // namespace chuhe::engine
