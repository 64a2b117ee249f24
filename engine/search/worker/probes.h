#pragma once

// How a node uses the transposition table (TT) and the Syzygy tablebases.

#include "engine/search/endgames/syzygy/tablebases.h"
#include "engine/search/trace/tracing.h"

namespace chuhe::engine {

/// Fills the node's `tt_` members. True on a TT cut-off, where `tt_score` ends the node.
template <Game G>
template <typename Worker<G>::NodeType Type, bool Traced>
inline bool Worker<G>::probe_tt(Node& node) {
  node.tt_key = tt_key_for(node.pos.key(), settings_.rules.counted_plies(node.pos), settings_.rules.limit());
  node.tt_pv = Type == NodeType::Pv;
  if (!tt_.probe(node.tt_key, node.tt_entry)) return false;

  const TtEntry& entry = node.tt_entry;
  node.tt_pv |= entry.tt_pv;
  node.tt_score = settings_.tt_cutoffs ? entry.score_at(node.ply) : kNoScore;
  if (node.tt_score != kNoScore && is_decisive(node.tt_score)) [[unlikely]] {
    // Stored wins that build on each other can grow without end, so one beyond kMaxPly is not trusted.
    const int plies_left = settings_.rules.limit() - settings_.rules.counted_plies(node.pos);
    if (plies_to_end(node.tt_score) > kMaxPly || mate_exceeds_move_limit(entry, plies_left)) node.tt_score = kNoScore;
  }
  if (Type == NodeType::NonPv && !node.ss->excluded && node.tt_score != kNoScore && entry.depth >= node.depth &&
      includes(entry.bound, node.tt_score >= node.beta ? Bound::Lower : Bound::Upper)) {
    ended_by<Traced>(Rule::TtCutoff, node.tt_score, entry.depth);
    return true;
  }
  if (const Move move = Move::from_bits(entry.move); move && node.pos.is_legal(move)) node.tt_move = move;
  return false;
}

/// A score that is true of this path only is left out; the move and the static evaluation are still stored.
template <Game G>
inline void Worker<G>::store_tt(const Node& node, Score score, Bound bound, int depth) {
  const bool scored = bound != Bound::None && node.repetition_ply >= node.ply;
  tt_.store(node.tt_key, TtEntry{.move = node.best_move.bits(),
                                 .score = scored ? TtEntry::score_to_tt(score, node.ply) : std::int16_t(kNoScore),
                                 .static_eval = std::int16_t(node.raw_eval),
                                 .depth = std::uint8_t(scored ? depth : 0),
                                 .bound = scored ? bound : Bound::None,
                                 .tt_pv = node.tt_pv});
}

template <Game G>
[[gnu::always_inline]] inline Key Worker<G>::tt_key_after(const Node& node, Move move) const {
  const int counted_after = node.pos.is_quiet(move) ? settings_.rules.counted_plies(node.pos) + 1 : 0;  // nearly always
  return tt_key_for(node.pos.key_after(move), counted_after, settings_.rules.limit());
}

/// A read of the TT takes a third as long as a whole node, so it is started as soon as the move is known or guessed.
template <Game G>
[[gnu::always_inline]] inline void Worker<G>::prefetch_tt(const Node& node, Move move) const {
  tt_.prefetch(tt_key_after(node, move));
}

template <Game G>
inline Score Worker<G>::probe_tablebases(Node& node) {
  if constexpr (std::same_as<G, Chess>) {
    const auto wdl = settings_.tablebases && !node.ss->excluded ? settings_.tablebases->probe(node.pos) : std::nullopt;
    if (!wdl) return kNoScore;
    tablebase_hits_.store(tablebase_hits() + 1);
    const Score score = syzygy::to_score(*wdl, node.ply, score_of({Outcome::Draw}, node));
    // The tables know no distance to mate, so they cannot say whether this line beats a mate that is already known.
    if ((is_win(score) && node.alpha >= kLeastMate) || (is_loss(score) && node.beta <= -kLeastMate)) return kNoScore;
    const Bound bound = is_win(score) ? Bound::Lower : is_loss(score) ? Bound::Upper : Bound::Exact;
    store_tt(node, score, bound, std::min(node.depth + 6, kMaxDepth));
    return score;
  }
  return kNoScore;
}

}  // namespace chuhe::engine
