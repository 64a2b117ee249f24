#pragma once

// The search at the root: several lines, aspiration windows or MTD(f), and the whims of the lower levels.

#include "engine/search/worker/alpha_beta.h"

namespace chuhe::engine {

/// By tier, then rank, and otherwise as they were.
template <Game G>
void sort_by_rank(std::span<RootMove<G>> moves) {
  const auto better = [](const RootMove<G>& a, const RootMove<G>& b) {
    return a.tier != b.tier ? a.tier > b.tier : a.rank > b.rank;
  };
  for (auto move = moves.begin(); move != moves.end(); ++move)
    std::rotate(std::upper_bound(moves.begin(), move, *move, better), move, move + 1);
}

/// Wins and losses stay as they are.
constexpr Score shifted(Score score, Score amount) { return is_decisive(score) ? score : score + amount; }

template <Game G>
template <bool Traced>
void Worker<G>::search_lines(int depth) {
  const std::size_t lines = std::min<std::size_t>(settings_.lines, root_moves_.size());
  for (std::size_t index = 0; index < lines && !abandoned_; ++index) {
    settings_.driver == Driver::Mtdf ? converge_line<Traced>(index, depth) : search_line<Traced>(index, depth);
    if (!abandoned_) sort_by_rank(std::span(root_moves_).first(index + 1));
  }
}

/// Finds the best of the root moves from `index` on, in a window round its last score that widens as needed.
template <Game G>
template <bool Traced>
void Worker<G>::search_line(std::size_t index, int depth) {
  selective_depth_ = 0;
  const Score expected = root_moves_[index].average;
  const bool aspires = depth >= 4 && expected != kNoScore;
  int margin = parameters::kAspirationWindow + (aspires ? std::abs(expected) / 32 : 0);
  Score alpha = aspires ? std::max(expected - margin, -kInfinite) : -kInfinite;
  Score beta = aspires ? std::min(expected + margin, kInfinite) : kInfinite;

  for (int fail_highs = 0;; margin += margin / 2) {
    const int relief = settings_.pruning >= Pruning::Medium ? std::min(fail_highs, 3) : 0;
    const Score score = pass_over_root<Traced>(index, depth, std::min(relief, depth - 1), alpha, beta);
    if (abandoned_ || (score > alpha && score < beta)) return;
    if (index == 0) supervisor_->on_surprise();
    if (score <= alpha) {
      beta = (alpha + beta) / 2 + 1;
      alpha = std::max(score - margin, -kInfinite);
      fail_highs = 0;
    } else {
      beta = std::min(score + margin, kInfinite);
      fail_highs += int(!is_decisive(score));
    }
  }
}

/// The same by MTD(f). Pruned searches give weak bounds, so the test's steps grow, and then halve what is left.
template <Game G>
template <bool Traced>
void Worker<G>::converge_line(std::size_t index, int depth) {
  selective_depth_ = depth;
  Score lower = -kInfinite;
  Score upper = kInfinite;
  const Score last = root_moves_[index].line.depth > 0 ? root_moves_[index].line.score : 0;
  Score test = shifted(last, root_moves_[index].whim);
  for (int step = parameters::kFirstTestStep; lower < upper; step *= 2) {
    const Score score = pass_over_root<Traced>(index, depth, 0, test - 1, test);
    if (abandoned_) break;
    if (score >= test) lower = score, upper = std::max(upper, lower);
    if (score < test) upper = std::max(score, lower);
    const Score aim = upper == kInfinite    ? lower + step
                      : lower == -kInfinite ? upper + 1 - step
                                            : lower + (upper - lower + 1) / 2;
    test = std::min(std::max(aim, lower + 1), upper);
    step = std::min(step, kInfinite);
  }
  if (abandoned_ && lower == -kInfinite) return;
  if (!abandoned_ && is_mate(lower)) return search_line<Traced>(index, depth);  // the table lacks the loser's moves
  // The move that last failed high is still first.
  RootMove<G>& best = root_moves_[index];
  best.rank = lower;
  best.line.score = shifted(lower, -best.whim);
  best.line.bound = abandoned_ ? Bound::Lower : Bound::Exact;
  extend_from_table(best.line.moves, depth);
}

/// One search of the root moves from `index` on, `relief` plies short of the depth.
template <Game G>
template <bool Traced>
Score Worker<G>::pass_over_root(std::size_t index, int depth, int relief, Score alpha, Score beta) {
  if constexpr (Traced) {
    tracer_->open(Role::Root, depth - relief, alpha, beta, game_.current().key());
    tracer_->node().number = int(index) + 1;
    tracer_->node().reduction = relief;
  }
  const Score score = search_root<Traced>(index, depth - relief, alpha, beta);
  if constexpr (Traced) tracer_->close(score, abandoned_);
  sort_by_rank(std::span(root_moves_).subspan(index));
  return score;
}

template <Game G>
template <bool Traced>
Score Worker<G>::search_root(std::size_t first, int depth, Score alpha, Score beta) {
  Node node{game_.current(), frame_at(0), 0, depth, alpha, beta};
  table_decides<NodeType::Pv, Traced>(node);
  evaluate<Traced>(node);
  node.improving = true;
  node.frame[2].cutoffs = 0;
  const auto moves = std::span(root_moves_)
                         .subspan(first, std::ranges::count(std::span(root_moves_).subspan(first),
                                                            root_moves_[first].tier, &RootMove<G>::tier));
  for (RootMove<G>& root_move : moves) root_move.rank = -kInfinite;

  int number = 0;
  for (RootMove<G>& root_move : moves) {
    const Move move = root_move.move();
    const bool quiet = node.pos.is_quiet(move);
    const Candidate candidate{
        move, ++number, quiet, node.pos.gives_check(move), false, quiet ? tallies(node.frame).of(node.pos, move) : 0};
    supervisor_->on_root_move(move, int(first) + number);
    const std::uint64_t nodes_before = nodes();
    node.frame->moves_tried = number;
    const Score score = search_root_move<Traced>(node, candidate, root_move.whim);
    root_move.nodes += nodes() - nodes_before;
    if (abandoned_) return 0;
    if (number == 1 || score > node.alpha) record(root_move, score, node.alpha, beta);
    if (accept<NodeType::Pv, Traced>(node, move, score)) break;
  }
  // A score among only some of the moves, or with a whim in it, is not the position's.
  if (int(moves.size()) == node.pos.count_legal_moves() && settings_.skill >= kFullSkill)
    store(node, node.best, node.best >= beta ? Bound::Lower : node.best_move ? Bound::Exact : Bound::Upper, depth);
  return node.best;
}

/// The move's score plus its whim. Moving the window instead of comparing exact scores costs no further nodes.
template <Game G>
template <bool Traced>
Score Worker<G>::search_root_move(const Node& root, const Candidate& candidate, Score whim) {
  Node node = root;
  for (Score* score : {&node.alpha, &node.beta, &node.best}) *score = shifted(*score, -whim);
  if constexpr (Traced) tracer_->begin_move(candidate.move.name(), candidate.number);
  if (settings_.driver == Driver::Pvs || root.beta - root.alpha > 1)
    return shifted(search_move<NodeType::Pv, Traced>(node, candidate, 0), whim);
  lines_[1].clear();
  node.expects_cutoff = candidate.number == 1;
  return shifted(search_move<NodeType::NonPv, Traced>(node, candidate, 0), whim);
}

// These are compiled in traced_worker.cpp.
extern template void Worker<Xiangqi>::search_lines<true>(int);
extern template void Worker<Chess>::search_lines<true>(int);
extern template void Worker<Promotion>::search_lines<true>(int);

}  // namespace chuhe::engine
