#pragma once

// The search at the root: MultiPV, aspiration windows or MTD(f), and root noise.

#include "engine/search/worker/quiescence.h"

namespace chuhe::engine {

/// One iteration. Each PV is the best of the root moves that the earlier PVs have left.
template <Game G>
template <bool Traced>
void Worker<G>::search_multi_pv(int depth) {
  const std::size_t multi_pv = std::min<std::size_t>(settings_.lines, root_moves_.size());
  for (std::size_t pv_index = 0; pv_index < multi_pv && !stopped_; ++pv_index) {
    if (settings_.driver == Driver::Mtdf)
      mtdf_search<Traced>(pv_index, depth);
    else
      aspiration_search<Traced>(pv_index, depth);
    if (!stopped_) sort_root_moves(std::span(root_moves_).first(pv_index + 1));
  }
}

/// Finds the best of the root moves from `pv_index` on, in an aspiration window that widens after each fail.
template <Game G>
template <bool Traced>
void Worker<G>::aspiration_search(std::size_t pv_index, int depth) {
  selective_depth_ = 0;
  const Score expected = root_moves_[pv_index].average_score;
  const bool narrow = depth >= 4 && expected != kNoScore;
  int delta = parameters::kAspirationWindow + (narrow ? std::abs(expected) / 32 : 0);
  Score alpha = narrow ? std::max(expected - delta, -kInfinite) : -kInfinite;
  Score beta = narrow ? std::min(expected + delta, kInfinite) : kInfinite;

  for (int fail_highs = 0;; delta += delta / 2) {
    // Each fail high in a row takes a ply off the re-search.
    const int reduction = settings_.pruning >= Pruning::Medium ? std::min({fail_highs, 3, depth - 1}) : 0;
    const Score score = search_root_and_sort<Traced>(pv_index, depth, reduction, alpha, beta);
    if (stopped_ || (score > alpha && score < beta)) return;
    if (pv_index == 0) supervisor_->on_aspiration_fail();
    if (score <= alpha) {
      beta = (alpha + beta) / 2 + 1;
      alpha = std::max(score - delta, -kInfinite);
      fail_highs = 0;
    } else {
      beta = std::min(score + delta, kInfinite);
      fail_highs += int(!is_decisive(score));
    }
  }
}

/// Finds the best of the root moves from `pv_index` on, by MTD(f). Pruned searches give weak bounds, so beta moves in
/// doubling steps until the score has both bounds, and then bisects them.
template <Game G>
template <bool Traced>
void Worker<G>::mtdf_search(std::size_t pv_index, int depth) {
  selective_depth_ = depth;
  Score lower = -kInfinite;
  Score upper = kInfinite;
  const Score guess = root_moves_[pv_index].line.depth > 0 ? root_moves_[pv_index].line.score : 0;
  Score beta = with_noise(guess, root_moves_[pv_index].noise);
  for (int step = parameters::kMtdfFirstStep; lower < upper; step *= 2) {
    const Score score = search_root_and_sort<Traced>(pv_index, depth, 0, beta - 1, beta);
    if (stopped_) break;
    if (score >= beta) {
      lower = score;
      upper = std::max(upper, lower);
    } else {
      upper = std::max(score, lower);
    }
    const Score next_beta = upper == kInfinite    ? lower + step
                            : lower == -kInfinite ? upper + 1 - step
                                                  : lower + (upper - lower + 1) / 2;
    beta = std::min(std::max(next_beta, lower + 1), upper);
    step = std::min(step, kInfinite);
  }
  if (stopped_ && lower == -kInfinite) return;
  if (!stopped_ && is_mate(lower)) {
    // The TT lacks the loser's moves, so a mate needs an open window to get its whole PV.
    aspiration_search<Traced>(pv_index, depth);
    return;
  }
  // The move that last failed high is still first.
  RootMove<G>& best = root_moves_[pv_index];
  best.score = lower;
  best.line.score = with_noise(lower, -best.noise);
  best.line.bound = stopped_ ? Bound::Lower : Bound::Exact;
  read_pv_from_tt(best.line.moves, depth);
}

/// Searches the root moves from `pv_index` on to `depth - reduction`, and sorts them.
template <Game G>
template <bool Traced>
Score Worker<G>::search_root_and_sort(std::size_t pv_index, int depth, int reduction, Score alpha, Score beta) {
  if constexpr (Traced) {
    tracer_->open(Role::Root, depth - reduction, alpha, beta, game_.current().key());
    tracer_->node().number = int(pv_index) + 1;
    tracer_->node().reduction = reduction;
  }
  const Score score = search_root<Traced>(pv_index, depth - reduction, alpha, beta);
  if constexpr (Traced) tracer_->close(score, stopped_);
  sort_root_moves(std::span(root_moves_).subspan(pv_index));
  return score;
}

/// The root node. It prunes nothing, and searches only the moves that the endgame tables rank with that at `pv_index`.
template <Game G>
template <bool Traced>
Score Worker<G>::search_root(std::size_t pv_index, int depth, Score alpha, Score beta) {
  Node node{game_.current(), stack_at(0), 0, depth, alpha, beta};
  probe_tt<NodeType::Pv, Traced>(node);
  evaluate<Traced>(node);
  node.improving = true;
  node.ss[2].cutoff_count = 0;
  const auto remaining = std::span(root_moves_).subspan(pv_index);
  const auto moves = remaining.first(std::ranges::count(remaining, remaining.front().tb_rank, &RootMove<G>::tb_rank));
  for (RootMove<G>& root_move : moves) root_move.score = -kInfinite;

  int move_count = 0;
  for (RootMove<G>& root_move : moves) {
    const Move move = root_move.move();
    const bool quiet = node.pos.is_quiet(move);
    const Candidate candidate{.move = move,
                              .number = ++move_count,
                              .quiet = quiet,
                              .gives_check = node.pos.gives_check(move),
                              .refutation = false,
                              .history = quiet ? quiet_history(node.ss).score(node.pos, move) : 0};
    supervisor_->on_root_move(move, int(pv_index) + move_count);
    const std::uint64_t nodes_before = nodes();
    node.ss->move_count = move_count;
    const Score score = search_root_move<Traced>(node, candidate, root_move.noise);
    root_move.nodes += nodes() - nodes_before;
    if (stopped_) return 0;
    if (move_count == 1 || score > node.alpha) update_root_move(root_move, score, node.alpha, beta);
    if (update_best<NodeType::Pv, Traced>(node, move, score)) break;
  }
  // A score from only some of the moves, or with root noise in it, is not the position's.
  if (int(moves.size()) == node.pos.count_legal_moves() && settings_.skill >= kFullSkill) {
    const Bound bound = node.best_score >= beta ? Bound::Lower : node.best_move ? Bound::Exact : Bound::Upper;
    store_tt(node, node.best_score, bound, depth);
  }
  return node.best_score;
}

/// Returns the move's score plus its root noise. The window is shifted by the noise, so no move needs an exact score.
template <Game G>
template <bool Traced>
Score Worker<G>::search_root_move(const Node& root, const Candidate& candidate, Score noise) {
  Node node = root;
  for (Score* score : {&node.alpha, &node.beta, &node.best_score}) *score = with_noise(*score, -noise);
  if constexpr (Traced) tracer_->begin_move(candidate.move.name(), candidate.number);
  if (settings_.driver == Driver::Pvs || root.beta - root.alpha > 1)
    return with_noise(search_move<NodeType::Pv, Traced>(node, candidate, 0), noise);
  // MTD(f) has a null window, and so no PV.
  pv_[1].clear();
  node.cut_node = candidate.number == 1;
  return with_noise(search_move<NodeType::NonPv, Traced>(node, candidate, 0), noise);
}

// These are compiled in traced_worker.cpp.
extern template void Worker<Xiangqi>::search_multi_pv<true>(int);
extern template void Worker<Chess>::search_multi_pv<true>(int);
extern template void Worker<Promotion>::search_multi_pv<true>(int);

}  // namespace chuhe::engine
