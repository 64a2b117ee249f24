#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/search/ordering/threats.h"

// What one thread has learnt about moves and evaluations in earlier nodes.
namespace chuhe::engine {

/// A running opinion between -Limit and Limit. The nearer it is to a limit, the less a bonus moves it that way.
template <int Limit>
struct Tally {
  std::int16_t value;

  constexpr operator int() const { return value; }
  void add(int bonus) {
    bonus = std::clamp(bonus, -Limit, Limit);
    value = std::int16_t(value + bonus - value * std::abs(bonus) / Limit);
  }
};

/// Hashes of parts of the position: positions that share one tend to share the evaluation's error.
struct StructureKeys {
  static constexpr int kParts = 4;  // soldiers or pawns; each side's other pieces; kings with their cheapest guards
  std::uint16_t parts[kParts] = {};

  template <Game G>
  void toggle(PlacedPiece<G> placed) {
    const int part = int(placed.piece.type()) == 1 ? 0 : 1 + int(placed.piece.color());
    const auto key = std::uint16_t(kPieceKeys<G>[placed.piece][placed.square]);
    parts[part] ^= key;
    parts[3] ^= part != 0 && (int(placed.piece.type()) <= 3 || placed.piece.type() == G::PieceType::King) ? key : 0;
  }
};

template <Game G>
struct Statistics {
  template <class T>
  using BySquare = Table<typename G::Square, T, G::Square::kCount>;
  /// By the piece that moves, and its target.
  template <class T>
  using ByArrival = Table<typename G::Piece, BySquare<T>, G::Piece::kCount>;

  using MoveTally = Tally<8192>;
  using ErrorTally = Tally<1024>;
  static constexpr int kCorrectionSlots = 1 << 14;

  /// What is known of the moves and positions that follow one move.
  struct Sequel {
    ByArrival<MoveTally> quiets;
    ByArrival<ErrorTally> pair_corrections;  // by the reply
    std::uint16_t counter_move;
    ErrorTally correction;
  };

  ByColor<BySquare<BySquare<std::array<MoveTally, 4>>>> butterfly;  // by whether origin and target are attacked
  ByArrival<Table<typename G::PieceType, MoveTally, 8>> captures;
  ByArrival<Sequel> sequels;  // those of "no piece" stand in where there was no move
  ByColor<ErrorTally> corrections[StructureKeys::kParts][kCorrectionSlots];

  MoveTally& capture(const Position<G>& pos, typename G::Move move) {
    return captures[pos.piece_on(move.from())][move.to()][pos.captured(move).type()];
  }
  ErrorTally& correction(const StructureKeys& keys, int part, Color side) {
    return corrections[part][keys.parts[part] % kCorrectionSlots][side];
  }
};

/// The tallies that speak for a quiet move at one node.
template <Game G>
struct QuietTallies {
  using Sequel = typename Statistics<G>::Sequel;

  Statistics<G>& statistics;
  const Threats<G>& threats;
  Sequel* sequels[3];  // of the moves 1, 2 and 4 plies ago

  auto& butterfly(const Position<G>& pos, typename G::Move move) const {
    const int attacked = 2 * int(threats.on(move.from())) + int(threats.on(move.to()));
    return statistics.butterfly[pos.side_to_move()][move.from()][move.to()][attacked];
  }

  int of(const Position<G>& pos, typename G::Move move) const {
    const auto piece = pos.piece_on(move.from());
    return butterfly(pos, move) + sequels[0]->quiets[piece][move.to()] + sequels[1]->quiets[piece][move.to()] +
           sequels[2]->quiets[piece][move.to()] / 2;
  }

  void add(const Position<G>& pos, typename G::Move move, int bonus) const {
    butterfly(pos, move).add(bonus);
    add_to_sequels(pos, move, bonus);
  }

  void add_to_sequels(const Position<G>& pos, typename G::Move move, int bonus) const {
    for (Sequel* sequel : sequels) sequel->quiets[pos.piece_on(move.from())][move.to()].add(bonus);
  }
};

}  // namespace chuhe::engine
