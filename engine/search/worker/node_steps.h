#pragma once

// The steps that every kind of node takes.

#include "common/rules/judge.h"
#include "engine/search/character.h"
#include "engine/search/endgames/syzygy/tablebases.h"
#include "engine/search/parameters.h"
#include "engine/search/trace/tracing.h"

namespace chuhe::engine {

/// Ends the node at once if the search or the game is over, or no mate from here could matter.
template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
inline Score Worker<G>::enter(Node& node) {
  node.frame->rests_on = kPathFree;
  if constexpr (Type == NodeType::Pv) {
    lines_[node.ply].clear();
    selective_depth_ = std::max(selective_depth_, node.ply);
  }
  if (nodes_to_poll_ <= 0 && !abandoned_) {
    nodes_to_poll_ = supervisor_->poll();
    abandoned_ = nodes_to_poll_ == 0;
  }
  if (abandoned_) return 0;
  if (const Score score = score_ending<Traced>(node); score != kNoScore) return score;
  if (node.ply >= kMaxPly)
    return ended_by<Traced>(Rule::PlyLimit, node.pos.in_check() ? 0 : evaluator_.evaluate(game_.since(root_ply_)));

  node.alpha = std::max(node.alpha, -kMate + node.ply);
  node.beta = std::min(node.beta, kMate - node.ply - 1);
  return node.alpha >= node.beta ? ended_by<Traced>(Rule::MateDistance, node.alpha) : kNoScore;
}

template <Game G>
template <bool Traced>
inline Score Worker<G>::score_ending(const Node& node) {
  if (ruling_by_count(node.pos, settings_.rules).over()) [[unlikely]]
    return ended_by<Traced>(Rule::DrawByCount, score_of(judge(game_, settings_.rules), node));
  if (node.pos.reversible_plies() < 4) return kNoScore;
  const int earlier = game_.previous_occurrence(game_.plies());
  const Score score = earlier < 0 ? kNoScore : score_repetition(node, earlier);
  return score == kNoScore ? kNoScore : ended_by<Traced>(Rule::Repetition, score);
}

template <Game G>
Score Worker<G>::score_repetition(const Node& node, int earlier) {
  // A cycle within the search could be played again, so it is judged at once. One that began in the game has to run
  // its full course, as either side may yet leave it.
  const int first = earlier > root_ply_ ? earlier : game_.first_of_occurrences(settings_.rules.occurrences());
  if (first < 0) return kNoScore;
  node.frame->rests_on = first - root_ply_;
  return score_of(settings_.rules.judge_cycle(game_.since(first)), node);
}

template <Game G>
Score Worker<G>::score_of(Ruling ruling, const Node& node) const {
  if (ruling.outcome == Outcome::Draw) return node.ply % 2 == 0 ? settings_.draw_score() : -settings_.draw_score();
  const bool by_rule = ruling.reason == Reason::PerpetualCheck || ruling.reason == Reason::PerpetualChase;
  const Score win = (by_rule ? kRuleWin : kMate) - node.ply;
  return ruling.outcome == win_for(node.pos.side_to_move()) ? win : -win;
}

/// Reads the table into the node. True if its score ends the node.
template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
inline bool Worker<G>::table_decides(Node& node) {
  node.key = table_key(node.pos.key(), settings_.rules.counted_plies(node.pos), settings_.rules.limit());
  node.on_pv = Type == NodeType::Pv;
  const std::optional<TableEntry> entry = table_.probe(node.key);
  if (!entry) return false;

  node.entry = *entry;
  node.on_pv |= entry->on_pv;
  node.table_score = settings_.table_cutoffs ? entry->score_at(node.ply) : kNoScore;
  if (node.table_score != kNoScore && is_decisive(node.table_score)) [[unlikely]] {
    // Lines that end in each other's stored wins make ever longer ones.
    const int plies_left = settings_.rules.limit() - settings_.rules.counted_plies(node.pos);
    if (plies_to_end(node.table_score) > kMaxPly || mate_outlasts(*entry, plies_left)) node.table_score = kNoScore;
  }
  if (Type == NodeType::NonPv && !node.frame->excluded && node.table_score != kNoScore && entry->depth >= node.depth &&
      includes(entry->bound, node.table_score >= node.beta ? Bound::Lower : Bound::Upper)) {
    ended_by<Traced>(Rule::Table, node.table_score, entry->depth);
    return true;
  }
  if (const Move move = Move::from_bits(entry->move); move && node.pos.is_legal(move)) node.table_move = move;
  return false;
}

template <Game G>
inline Score Worker<G>::consult_tablebases(Node& node) {
  if constexpr (std::same_as<G, Chess>) {
    const auto value =
        settings_.tablebases && !node.frame->excluded ? settings_.tablebases->probe(node.pos) : std::nullopt;
    if (!value) return kNoScore;
    tablebase_hits_.store(tablebase_hits() + 1, std::memory_order_relaxed);
    const Score score = syzygy::to_score(*value, node.ply, score_of({Outcome::Draw}, node));
    // The tables know no distance to mate, so they cannot say whether this one is quicker.
    if ((is_win(score) && node.alpha >= kLeastMate) || (is_loss(score) && node.beta <= -kLeastMate)) return kNoScore;
    store(node, score,
          is_win(score)    ? Bound::Lower
          : is_loss(score) ? Bound::Upper
                           : Bound::Exact,
          std::min(node.depth + 6, kMaxDepth));
    return score;
  }
  return kNoScore;
}

/// Sets the node's static scores, unless it is in check.
template <Game G>
template <bool Traced>
inline void Worker<G>::evaluate(Node& node) {
  Frame& frame = *node.frame;
  if (node.pos.in_check()) {
    frame.evaluation = kNoScore;
    return;
  }
  if (evaluator_.repeatable()) [[likely]] {
    const bool known = node.entry.evaluation != kNoScore;
    node.raw_evaluation = known ? node.entry.evaluation : evaluator_.evaluate(game_.since(root_ply_));
  } else {
    // Only standing pat can do with a bound, and only before the score fades.
    const bool windowed =
        node.depth == 0 && settings_.rules.counted_plies(node.pos) == 0 && settings_.pruning != Pruning::None;
    const Score slack = windowed ? parameters::kPluginWindowSlack : kInfinite;
    node.raw_evaluation = evaluator_.evaluate(game_.since(root_ply_), node.alpha - slack, node.beta + slack);
  }

  int error = node.frame[-1].sequel->correction + *frame.pair_correction;
  for (int part = 0; part < StructureKeys::kParts; ++part)
    error += statistics_->correction(frame.structure, part, node.pos.side_to_move());
  Score score = node.raw_evaluation;
  // A lead is worth less as the move limit nears.
  score -= score * settings_.rules.counted_plies(node.pos) / (2 * settings_.rules.limit());
  node.correction =
      error * (OnXiangqiBoard<G> ? parameters::kCorrectionWeight : parameters::kChessCorrectionWeight) / 512;
  score += node.correction;
  if (biased_) [[unlikely]]
    score += bias(node.pos);
  node.estimate = frame.evaluation = score;
  if constexpr (Traced) tracer_->node().evaluation = score;

  if (node.table_score != kNoScore && !is_decisive(node.table_score) &&
      includes(node.entry.bound, node.table_score > score ? Bound::Lower : Bound::Upper))
    node.estimate = node.table_score;
}

template <Game G>
inline void Worker<G>::store(const Node& node, Score score, Bound bound, int depth) {
  const bool scored = bound != Bound::None && node.rests_on >= node.ply;
  table_.store(node.key, TableEntry{.move = node.best_move.bits(),
                                    .score = scored ? TableEntry::stored(score, node.ply) : std::int16_t(kNoScore),
                                    .evaluation = std::int16_t(node.raw_evaluation),
                                    .depth = std::uint8_t(scored ? depth : 0),
                                    .bound = scored ? bound : Bound::None,
                                    .on_pv = node.on_pv});
}

/// A read of the table takes a third as long as a whole node, so it is started as soon as the move is known.
template <Game G>
[[gnu::always_inline]] inline void Worker<G>::prefetch(const Node& node, Move move) const {
  const int counted_after = node.pos.is_quiet(move) ? settings_.rules.counted_plies(node.pos) + 1 : 0;  // nearly always
  table_.prefetch(table_key(node.pos.key_after(move), counted_after, settings_.rules.limit()));
}

template <Game G>
inline void Worker<G>::play(const Node& node, Move move) {
  nodes_.store(nodes() + 1, std::memory_order_relaxed);
  --nodes_to_poll_;

  node.frame->sequel = &statistics_->sequels[node.pos.piece_on(move.from())][move.to()];
  node.frame[1].pair_correction = &node.frame[-1].sequel->pair_corrections[node.pos.piece_on(move.from())][move.to()];
  __builtin_prefetch(node.frame[1].pair_correction);
  StructureKeys& structure = node.frame[1].structure = node.frame->structure;
  const BoardChange<G> change = node.pos.change(move);
  for (const PlacedPiece<G> placed : change.removed) structure.toggle(placed);
  for (const PlacedPiece<G> placed : change.added) structure.toggle(placed);
  __builtin_prefetch(&node.frame->sequel->correction);
  for (int part = 0; part < StructureKeys::kParts; ++part)
    __builtin_prefetch(&statistics_->correction(structure, part, Color::White));
  game_.push(move);
  evaluator_.follow(game_.since(root_ply_));
}

template <Game G>
inline void Worker<G>::pass(const Node& node) {
  table_.prefetch(node.key ^ kBlackToMoveKey);
  node.frame->sequel = no_sequel();
  node.frame[1].pair_correction = correction_after_pass(node.frame[-1].sequel);
  node.frame[1].structure = node.frame->structure;
  node.frame[1].double_extensions = node.frame->double_extensions;
  game_.push_pass();
  evaluator_.follow(game_.since(root_ply_));
}

template <Game G>
template <bool Traced>
[[gnu::always_inline]] inline bool Worker<G>::loses_exchange(const Position<G>& pos, Move move, int number,
                                                             int least) const {
  return !pos.see_at_least(move, least) && skipped_by<Traced>(Rule::Exchange, move, number, least);
}

/// Takes a move's score into the node. True on a cut-off.
template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
inline bool Worker<G>::accept(Node& node, Move move, Score score) {
  // A cut-off rests on its own move alone, any other result on all the moves.
  const int rests_on = node.frame[1].rests_on;
  node.rests_on = score >= node.beta ? rests_on : std::min(node.rests_on, rests_on);
  node.best = std::max(node.best, score);
  if (score <= node.alpha) return false;
  node.best_move = move;
  if constexpr (Traced) {
    tracer_->node().best = move.name();
    if (score >= node.beta) tracer_->node().ending = Rule::Cutoff;
  }
  if constexpr (Type == NodeType::Pv) {
    auto& line = lines_[node.ply];
    line.clear();
    for (const Move later : lines_[node.ply + 1]) line.push_back(later);
    line.push_back(move);
  }
  if (score >= node.beta) return true;
  node.alpha = score;
  return false;
}

}  // namespace chuhe::engine
