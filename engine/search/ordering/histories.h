#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/search/ordering/piece_to.h"
#include "engine/search/ordering/threats.h"

// The history tables: what one thread has learnt about moves and evaluations in earlier nodes.
namespace chuhe::engine {

/// A score between -Limit and Limit, with history gravity: the nearer it is to a limit, the less a bonus adds.
template <int Limit>
struct HistoryEntry {
  std::int16_t value;

  constexpr operator int() const { return value; }
  void update(int bonus) {
    bonus = std::clamp(bonus, -Limit, Limit);
    value = std::int16_t(value + bonus - value * std::abs(bonus) / Limit);
  }
};

/// How well a move has done.
using MoveHistoryEntry = HistoryEntry<8192>;
/// How far the search's scores have been from the static evaluation.
using CorrectionEntry = HistoryEntry<1024>;

/// Correction history's hashes of parts of the position. Positions that share one tend to share the evaluation's error.
struct CorrectionKeys {
  /// Soldiers or pawns; each side's non-pawn pieces; both kings with their advisors and elephants, or minor pieces.
  static constexpr int kParts = 4;
  std::uint16_t parts[kParts] = {};

  /// A hash of the slow pieces, for the structure history.
  std::uint8_t structure() const { return std::uint8_t(parts[0] ^ parts[3]); }

  template <Game G>
  void toggle(PlacedPiece<G> placed) {
    // In both games, piece type 1 is the pawn, and 2 and 3 are the next cheapest.
    const int part = int(placed.piece.type()) == 1 ? 0 : 1 + int(placed.piece.color());
    const auto key = std::uint16_t(kPieceKeys<G>[placed.piece][placed.square]);
    parts[part] ^= key;
    parts[3] ^= part != 0 && (int(placed.piece.type()) <= 3 || placed.piece.type() == G::PieceType::King) ? key : 0;
  }
};

/// A table indexed by a square.
template <Game G, class T>
using SquareTable = Table<typename G::Square, T, G::Square::kCount>;
/// A table indexed by the piece that moves, then by its target square.
template <Game G, class T>
using PieceToTable = Table<PieceTo<G>, T, PieceTo<G>::kCount>;

/// The continuation history of one move: what is known of the moves and positions that follow it.
template <Game G>
struct ContinuationHistory {
  PieceToTable<G, MoveHistoryEntry> quiets;
  PieceToTable<G, CorrectionEntry> pair_corrections;  ///< continuation correction history, by the reply
  std::uint16_t counter_move;
  CorrectionEntry correction;  ///< of the position right after the move

  CorrectionEntry& null_move_correction() { return pair_corrections[PieceTo<G>()]; }
};

/// The plies from the root that have a history of their own.
inline constexpr int kLowPlies = 4;

/// All the history tables of one thread. (`History` is something else: the positions of a game.)
template <Game G>
struct Histories {
  static constexpr int kCorrectionSlots = 1 << 14;

  /// Butterfly history: by side, origin, target, and whether each of the two squares is attacked.
  ByColor<SquareTable<G, SquareTable<G, std::array<MoveHistoryEntry, 4>>>> butterfly;
  /// Capture history: by piece, target and victim.
  PieceToTable<G, Table<typename G::PieceType, MoveHistoryEntry, 8>> captures;
  PieceToTable<G, ContinuationHistory<G>> continuations;
  /// Structure history: by `CorrectionKeys::structure`, piece and target.
  PieceToTable<G, MoveHistoryEntry> structures[256];
  /// Low-ply history: by the distance from the root, piece and target. Each search starts it anew.
  PieceToTable<G, MoveHistoryEntry> low_plies[kLowPlies];
  /// Correction history: by part of the position, its hash, and the side to move.
  ByColor<CorrectionEntry> corrections[CorrectionKeys::kParts][kCorrectionSlots];

  MoveHistoryEntry& capture(const Position<G>& pos, typename G::Move move) {
    return captures[PieceTo<G>(pos, move)][pos.captured(move).type()];
  }
  CorrectionEntry& correction(const CorrectionKeys& keys, int part, Color side) {
    return corrections[part][keys.parts[part] % kCorrectionSlots][side];
  }
  /// It also stands in for the moves before the start of the game.
  ContinuationHistory<G>& null_move_continuation() { return continuations[PieceTo<G>()]; }
};

/// One node's view of the histories that score a quiet move.
template <Game G>
struct QuietHistory {
  Histories<G>& histories;
  const Threats<G>& threats;
  ContinuationHistory<G>* continuations[3];  ///< of the moves 1, 2 and 4 plies ago
  ContinuationHistory<G>* far_continuation;  ///< of the move 6 plies ago
  int structure;
  int ply;

  MoveHistoryEntry& butterfly(const Position<G>& pos, typename G::Move move) const {
    const int attacked = 2 * int(threats.on(move.from())) + int(threats.on(move.to()));
    return histories.butterfly[pos.side_to_move()][move.from()][move.to()][attacked];
  }

  /// These start to load what `ordering_score` reads, much of which has left the core's caches.
  [[gnu::always_inline]] void prefetch(Color side) const {
    constexpr int kInCacheLine = 64 / sizeof(MoveHistoryEntry);
    for (const auto* table : {&continuations[0]->quiets, &continuations[1]->quiets, &continuations[2]->quiets,
                              &far_continuation->quiets, &histories.structures[structure]})
      for (int i = 0; i < PieceTo<G>::kCountOfSide; i += kInCacheLine)
        __builtin_prefetch(&table->items[PieceTo<G>::first_of(side) + i]);
  }
  [[gnu::always_inline]] void prefetch_butterfly(Color side, typename G::Move move) const {
    __builtin_prefetch(&histories.butterfly[side][move.from()][move.to()]);
  }

  /// What pruning and LMR go by.
  [[gnu::always_inline]] int score(const Position<G>& pos, typename G::Move move) const {
    const PieceTo<G> piece_to(pos, move);
    return butterfly(pos, move) + continuations[0]->quiets[piece_to] + continuations[1]->quiets[piece_to] +
           continuations[2]->quiets[piece_to] / 2;
  }

  /// Adds the histories that only order moves.
  [[gnu::always_inline]] int ordering_score(const Position<G>& pos, typename G::Move move) const {
    const PieceTo<G> piece_to(pos, move);
    const int low_ply = ply < kLowPlies ? histories.low_plies[ply][piece_to] * (kLowPlies - ply) : 0;
    return score(pos, move) + histories.structures[structure][piece_to] + far_continuation->quiets[piece_to] / 2 +
           low_ply;
  }

  /// What the policy network's output is added to. Those further histories say less about a move's chance.
  [[gnu::always_inline]] int policy_score(const Position<G>& pos, typename G::Move move) const {
    return (score(pos, move) + ordering_score(pos, move)) / 2;
  }

  void update(const Position<G>& pos, typename G::Move move, int bonus) const {
    const PieceTo<G> piece_to(pos, move);
    butterfly(pos, move).update(bonus);
    update_continuations(pos, move, bonus);
    far_continuation->quiets[piece_to].update(bonus);
    histories.structures[structure][piece_to].update(bonus);
    if (ply < kLowPlies) histories.low_plies[ply][piece_to].update(bonus);
  }

  void update_continuations(const Position<G>& pos, typename G::Move move, int bonus) const {
    const PieceTo<G> piece_to(pos, move);
    for (ContinuationHistory<G>* continuation : continuations) continuation->quiets[piece_to].update(bonus);
  }
};

}  // namespace chuhe::engine
