#pragma once

// The principal-variation search below the root.

#include "engine/search/worker/history_updates.h"
#include "engine/search/worker/pruning.h"
#include "engine/search/worker/quiescence.h"

namespace chuhe::engine {

template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
Score Worker<G>::search(int ply, int depth, Score alpha, Score beta, bool expects_cutoff) {
  if (depth <= 0) return quiesce<Type, Traced>(ply, alpha, beta);
  Frame* frame = frame_at(ply);
  Node node{game_.current(), frame, ply, std::min(depth, kMaxDepth), alpha, beta, expects_cutoff};
  if (const Score score = enter<Type, Traced>(node); score != kNoScore) return score;
  if (table_decides<Type, Traced>(node)) {
    learn_from_table(node);
    return node.table_score;
  }
  if (const Score score = consult_tablebases(node); score != kNoScore) return ended_by<Traced>(Rule::Tablebase, score);

  evaluate<Traced>(node);
  if (!node.pos.in_check()) {
    if (node.entry.evaluation == kNoScore) store(node, kNoScore, Bound::None, 0);
    const Score before = frame[-2].evaluation != kNoScore ? frame[-2].evaluation : frame[-4].evaluation;
    node.improving = before == kNoScore || frame->evaluation > before;
    learn_from_evaluation(node);
    shorten<Traced>(node, reduction_in_hindsight(node));
  }
  frame->moves_tried = 0;
  frame[1].killers[0] = frame[1].killers[1] = Move();
  frame[2].cutoffs = 0;

  if (Type == NodeType::NonPv && !node.pos.in_check() && !frame->excluded) {
    if (const Score score = prune_before_moves<Traced>(node); score != kNoScore) return score;
    if (abandoned_) return 0;
  }

  // Without a move from the table the order is poor, so a cheaper search first finds one for next time.
  if ((Type == NodeType::Pv || expects_cutoff) && !node.table_move &&
      node.depth >= parameters::kInternalReductionDepth && settings_.pruning >= Pruning::Medium)
    shorten<Traced>(node, 1);

  const Score score = search_moves<Type, Traced>(node);
  frame->rests_on = node.rests_on;
  return score;
}

template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
inline Score Worker<G>::search_moves(Node& node) {
  Frame& frame = *node.frame;
  const Position<G>& pos = node.pos;
  frame.threats = Threats<G>(pos);
  const QuietTallies<G> quiet_tallies = tallies(node.frame);
  MovePicker<G> picker(pos, quiet_tallies, node.table_move,
                       {frame.killers[0], frame.killers[1], Move::from_bits(node.frame[-1].sequel->counter_move)});
  Failures failures;
  int number = 0;
  while (const Move move = picker.next()) {
    if (move == frame.excluded) continue;
    prefetch(node, move);
    const bool quiet = pos.is_quiet(move);
    const Candidate candidate{move,
                              ++number,
                              quiet,
                              pos.gives_check(move),
                              picker.gave_refutation(),
                              quiet ? quiet_tallies.of(pos, move) : int(statistics_->capture(pos, move))};
    if (prune_move<Traced>(node, candidate, picker)) continue;

    int extension = 0;
    const Rule plain = plain_extension(node, candidate);
    const bool tested = plain != Rule::OneReply && may_be_singular(node, move);
    if (tested) {
      if (const Score score = test_singular<Type, Traced>(node, extension); score != kNoScore) return score;
      if (abandoned_) return 0;
    } else {
      extension = int(plain != Rule::None);
    }

    frame.moves_tried = number;
    if constexpr (Traced) tracer_->begin_move(move.name(), number, extension, tested ? Rule::Singular : plain);
    const Score score = search_move<Type, Traced>(node, candidate, extension);
    if (abandoned_) return 0;
    if (accept<Type, Traced>(node, move, score)) break;
    if (quiet && !failures.quiets.full()) failures.quiets.push_back(move);
    if (!quiet && !failures.captures.full()) failures.captures.push_back(move);
  }
  if (number == 0)
    return frame.excluded ? node.alpha : ended_by<Traced>(Rule::NoMoves, score_of(ruling_without_moves(pos), node));

  const Bound bound = node.best >= node.beta ? Bound::Lower : node.best_move ? Bound::Exact : Bound::Upper;
  if (bound == Bound::Lower) learn_from_cutoff(node, failures);
  if (bound == Bound::Upper && (Type == NodeType::Pv || node.expects_cutoff))
    credit_previous_move(node, history_bonus(node.depth) / 2);
  if (!frame.excluded) {
    learn_evaluation_error(node, bound);
    store(node, node.best, bound, node.depth);
  }
  return node.best;
}

/// Searches one move: reduced and with a null window first, then more fully for as long as it looks best.
template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
inline Score Worker<G>::search_move(const Node& node, const Candidate& candidate, int extension) {
  const int next = node.ply + 1;
  const Score alpha = node.alpha;
  int depth = node.depth - 1 + extension;
  node.frame[1].double_extensions = node.frame->double_extensions + int(extension >= 2);
  play(node, candidate.move);

  Score score = 0;
  if (node.depth >= 2 && candidate.number > (node.ply == 0 ? 2 : 1) && settings_.pruning >= Pruning::Medium) {
    const int reduced = std::clamp(depth - reduction(node, candidate), 1, depth + int(Type == NodeType::Pv));
    node.frame->reduction = depth - reduced;
    score = -visit<NodeType::NonPv, Traced>(Role::Move, next, reduced, -alpha - 1, -alpha, true);
    node.frame->reduction = 0;
    if (score > alpha && reduced < depth) {
      depth += int(score > node.best + parameters::kDeeperSearchMargin + 2 * depth) - int(score < node.best + depth);
      if (reduced < depth)
        score = -visit<NodeType::NonPv, Traced>(Role::Move, next, depth, -alpha - 1, -alpha, !node.expects_cutoff);
      if (candidate.quiet)
        tallies(node.frame)
            .add_to_sequels(node.pos, candidate.move,
                            score > alpha ? parameters::kResearchBonus : -parameters::kResearchMalus);
    }
  } else if (Type == NodeType::NonPv || candidate.number > 1) {
    score = -visit<NodeType::NonPv, Traced>(Role::Move, next, depth, -alpha - 1, -alpha, !node.expects_cutoff);
  }
  if constexpr (Type == NodeType::Pv)
    if (candidate.number == 1 || score > alpha)
      score = -visit<NodeType::Pv, Traced>(Role::Move, next, depth, -node.beta, -alpha, false);

  take_back();
  return score;
}

/// The rule, if any, that extends a move without a search of its own.
template <Game G>
[[gnu::always_inline]] inline trace::Rule Worker<G>::plain_extension(const Node& node,
                                                                     const Candidate& candidate) const {
  if (node.ply >= root_depth_) return Rule::None;
  if (node.threatened) return Rule::MateThreat;
  if (settings_.extensions.one_reply && candidate.number == 1 && node.pos.in_check() &&
      node.pos.count_legal_moves() == 1)
    return Rule::OneReply;
  const bool deep_check = candidate.checks && node.depth >= parameters::kCheckExtensionDepth;
  return deep_check && node.pos.see_at_least(candidate.move, 0) ? Rule::Check : Rule::None;
}

template <Game G>
inline bool Worker<G>::may_be_singular(const Node& node, Move move) const {
  return move == node.table_move && node.depth >= parameters::kSingularDepth && !node.frame->excluded &&
         node.ply < 2 * root_depth_ && node.table_score != kNoScore && !is_decisive(node.table_score) &&
         includes(node.entry.bound, Bound::Lower) && node.entry.depth >= node.depth - 3 &&
         settings_.pruning >= Pruning::Medium;
}

/// Searches the other moves: the table's move is extended if it alone is good, and reduced if it is one of several.
template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
Score Worker<G>::test_singular(Node& node, int& extension) {
  using namespace parameters;
  const Score bar = node.table_score - node.depth * kSingularMargin / 16;
  node.frame->excluded = node.table_move;
  const Score others =
      visit<NodeType::NonPv, Traced>(Role::Singular, node.ply, (node.depth - 1) / 2, bar - 1, bar, node.expects_cutoff);
  node.frame->excluded = Move();

  if (others < bar) {
    const bool by_far =
        others < bar - kDoubleExtensionMargin && node.frame->double_extensions < kDoubleExtensionsPerLine;
    extension = Type == NodeType::NonPv && by_far ? 2 : 1;
    extension += int(extension == 2 && node.pos.is_quiet(node.table_move) && others < bar - kTripleExtensionMargin);
  } else if (others >= node.beta && !is_decisive(others)) {
    node.rests_on = node.frame->rests_on;
    return ended_by<Traced>(Rule::MultiCut, others, bar);  // two moves would cut off
  } else if (node.table_score >= node.beta || node.expects_cutoff) {
    extension = -2;
  }
  return kNoScore;
}

}  // namespace chuhe::engine
