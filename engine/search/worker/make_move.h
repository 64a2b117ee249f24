#pragma once

// Making a move: the position, the search stack and the evaluator's accumulator all follow it.

#include "engine/search/worker/probes.h"

namespace chuhe::engine {

template <Game G>
inline void Worker<G>::make_move(const Node& node, Move move) {
  if constexpr (!kHasPrefetch) tt_.preload(tt_key_after(node, move));
  nodes_.store(nodes() + 1);
  --nodes_to_poll_;

  StackEntry<G>* const ss = node.ss;
  const PieceTo<G> piece_to(node.pos, move);
  ss->continuation = &histories_->continuations[piece_to];
  ss[1].pair_correction = &ss[-1].continuation->pair_corrections[piece_to];
  preload(ss[1].pair_correction);
  CorrectionKeys& keys = ss[1].correction_keys = ss->correction_keys;
  const BoardChange<G> change = node.pos.change(move);
  for (const PlacedPiece<G> placed : change.removed) keys.toggle(placed);
  for (const PlacedPiece<G> placed : change.added) keys.toggle(placed);
  preload(&ss->continuation->correction);
  for (int part = 0; part < CorrectionKeys::kParts; ++part) preload(&histories_->correction(keys, part, Color::White));
  game_.push(move);
  evaluator_.follow(game_.since(root_ply_));
}

template <Game G>
inline void Worker<G>::make_null_move(const Node& node) {
  tt_.prefetch(node.tt_key ^ kBlackToMoveKey);
  StackEntry<G>* const ss = node.ss;
  ss->continuation = &histories_->null_move_continuation();
  ss[1].pair_correction = &ss[-1].continuation->null_move_correction();
  ss[1].correction_keys = ss->correction_keys;
  ss[1].double_extensions = ss->double_extensions;
  game_.push_null_move();
  evaluator_.follow(game_.since(root_ply_));
}

}  // namespace chuhe::engine
