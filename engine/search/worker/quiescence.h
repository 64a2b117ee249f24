#pragma once

// The quiescence search (qsearch): at depth 0, captures and check evasions are played out.

#include "engine/search/worker/alpha_beta.h"

namespace chuhe::engine {

template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
Score Worker<G>::qsearch(int ply, Score alpha, Score beta) {
  Node node{.pos = game_.current(), .ss = stack_at(ply), .ply = ply, .depth = 0, .alpha = alpha, .beta = beta};

  // Step 1. Stop, draws and repetitions, mate distance pruning
  if (const Score score = enter_node<Type, Traced>(node); score != kNoScore) return score;

  // Step 2. TT probe and cut-off
  if (probe_tt<Type, Traced>(node)) return node.tt_score;

  // Step 3. Static evaluation and stand pat
  evaluate<Traced>(node);
  if (!node.pos.in_check()) {
    node.best_score = node.eval;
    if (node.best_score >= node.beta) {
      const Score score = blended_with_beta(node);
      if (node.tt_entry.static_eval == kNoScore) store_tt(node, score, Bound::Lower, 0);
      return ended_by<Traced>(Rule::StandPat, score);
    }
    node.alpha = std::max(node.alpha, node.best_score);
  } else {
    node.ss->threats = Threats<G>(node.pos);
  }

  // Step 4. The move loop
  MovePicker<G> picker(node.pos, quiet_history(node.ss), qsearch_tt_move(node));
  int move_count = 0;
  while (const Move move = picker.next()) {
    prefetch_tt(node, move);
    if (prune_in_qsearch<Traced>(node, move, ++move_count)) continue;
    if constexpr (Traced) tracer_->begin_move(move.name(), move_count);
    make_move(node, move);
    const Score score = -call_qsearch<Type, Traced>(Role::Move, ply + 1, -node.beta, -node.alpha);
    unmake_move();
    if (stopped_) return 0;
    if (update_best<Type, Traced>(node, move, score)) break;
  }

  // Step 5. Mate
  if (node.best_score == -kInfinite)
    return ended_by<Traced>(Rule::NoMoves, score_of(ruling_without_moves(node.pos), node));

  // Step 6. TT store
  node.best_score = blended_with_beta(node);
  node.ss->repetition_ply = node.repetition_ply;
  store_tt(node, node.best_score, node.best_score >= node.beta ? Bound::Lower : Bound::Upper, 0);
  return node.best_score;
}

/// The TT move, if it is a capture or an evasion, or a quiet move that has been best here.
template <Game G>
inline typename G::Move Worker<G>::qsearch_tt_move(const Node& node) const {
  if (!node.tt_move || node.pos.in_check() || !node.pos.is_quiet(node.tt_move)) return node.tt_move;
  const bool was_best = node.tt_score != kNoScore && includes(node.tt_entry.bound, Bound::Lower);
  return was_best && node.ply < 2 * root_depth_ && settings_.pruning == Pruning::Large ? node.tt_move : Move();
}

/// The best score, moved halfway to beta if it is above, since so shallow a search overrates a lead.
template <Game G>
inline Score Worker<G>::blended_with_beta(const Node& node) const {
  const bool blends = node.best_score > node.beta && !is_decisive(node.best_score) && !is_decisive(node.beta) &&
                      settings_.pruning == Pruning::Large;
  return blends ? (node.best_score + node.beta) / 2 : node.best_score;
}

/// True if the move is not worth a search.
template <Game G>
template <bool Traced>
inline bool Worker<G>::prune_in_qsearch(Node& node, Move move, int number) const {
  if (is_loss(node.best_score)) return false;  // only a full list of evasions proves a mate
  const Position<G>& pos = node.pos;

  // Once an evasion has avoided mate, only captures that lose no material are tried.
  if (pos.in_check() && settings_.pruning == Pruning::None) return false;
  if (pos.in_check())
    return pos.is_quiet(move) ? skipped_by<Traced>(Rule::QuietEvasion, move, number, 0)
                              : prune_by_see<Traced>(pos, move, number, 0);

  if (pos.is_quiet(move)) return false;  // the TT move

  // Delta (futility) pruning, LMP, and even trades that cannot reach alpha. All spare recaptures and checks.
  if (settings_.pruning == Pruning::Large && move.to() != pos.last_move().to()) {
    const Score futility_value =
        node.ss->static_eval + parameters::kDeltaMargin + G::see_value(pos.captured(move).type());
    const bool futile = futility_value <= node.alpha;
    if ((number > 2 || futile) && !pos.gives_check(move)) {
      if (futile) node.best_score = std::max(node.best_score, futility_value);
      return skipped_by<Traced>(futile ? Rule::Delta : Rule::LateMove, move, number, futility_value);
    }
    const Score trade_value = node.ss->static_eval + parameters::kEvenTradeMargin;
    if (trade_value <= node.alpha && !pos.gives_check(move) && prune_by_see<Traced>(pos, move, number, 1)) {
      node.best_score = std::max(node.best_score, trade_value);
      return true;
    }
  }

  // SEE pruning
  return prune_by_see<Traced>(pos, move, number, 0);
}

}  // namespace chuhe::engine
