#pragma once

// The first step of every node: the checks that end it before any work is done.

#include "common/rules/judge.h"
#include "engine/search/trace/tracing.h"

namespace chuhe::engine {

/// Ends the node if the search is stopped, the game is over, or no mate from here could matter.
template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
inline Score Worker<G>::enter_node(Node& node) {
  node.ss->repetition_ply = kNoRepetition;
  if constexpr (Type == NodeType::Pv) {
    pv_[node.ply].clear();
    selective_depth_ = std::max(selective_depth_, node.ply);
  }
  if (nodes_to_poll_ <= 0 && !stopped_) {
    nodes_to_poll_ = supervisor_->poll();
    stopped_ = nodes_to_poll_ == 0;
  }
  if (stopped_) return 0;
  if (const Score score = score_game_end<Traced>(node); score != kNoScore) return score;
  if (node.ply >= kMaxPly)
    return ended_by<Traced>(Rule::PlyLimit, node.pos.in_check() ? 0 : evaluator_.evaluate(game_.since(root_ply_)));

  // Mate distance pruning
  node.alpha = std::max(node.alpha, -kMate + node.ply);
  node.beta = std::min(node.beta, kMate - node.ply - 1);
  return node.alpha >= node.beta ? ended_by<Traced>(Rule::MateDistance, node.alpha) : kNoScore;
}

/// The score of a game that ends here by the move limit, a lack of material or a repetition.
template <Game G>
template <bool Traced>
inline Score Worker<G>::score_game_end(const Node& node) {
  if (ruling_by_count(node.pos, settings_.rules).over()) [[unlikely]]
    return ended_by<Traced>(Rule::DrawByCount, score_of(judge(game_, settings_.rules), node));
  if (node.pos.reversible_plies() < 4) return kNoScore;
  const int earlier = game_.previous_occurrence(game_.plies());
  const Score score = earlier < 0 ? kNoScore : score_repetition(node, earlier);
  return score == kNoScore ? kNoScore : ended_by<Traced>(Rule::Repetition, score);
}

/// `earlier` is the ply of the game at which the position last occurred.
template <Game G>
Score Worker<G>::score_repetition(const Node& node, int earlier) {
  // A cycle within the search could be played again, so it is judged at once. One that began in the game has to run
  // its full course, as either side may yet leave it.
  const int first = earlier > root_ply_ ? earlier : game_.first_of_occurrences(settings_.rules.occurrences());
  if (first < 0) return kNoScore;
  node.ss->repetition_ply = first - root_ply_;
  return score_of(settings_.rules.judge_cycle(game_.since(first)), node);
}

/// The score of a finished game, for the node's side to move.
template <Game G>
Score Worker<G>::score_of(Ruling ruling, const Node& node) const {
  if (ruling.outcome == Outcome::Draw) return node.ply % 2 == 0 ? settings_.draw_score() : -settings_.draw_score();
  const bool by_rule = ruling.reason == Reason::PerpetualCheck || ruling.reason == Reason::PerpetualChase;
  const Score win = (by_rule ? kRuleWin : kMate) - node.ply;
  return ruling.outcome == win_for(node.pos.side_to_move()) ? win : -win;
}

}  // namespace chuhe::engine
