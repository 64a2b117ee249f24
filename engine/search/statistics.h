#pragma once

#include <algorithm>
#include <cstdlib>

#include "common/rules/game.h"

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
  static constexpr int kParts = 3;  // all soldiers or pawns, then each side's other pieces
  std::uint16_t parts[kParts] = {};

  template <Game G>
  void toggle(PlacedPiece<G> placed) {
    const int part = int(placed.piece.type()) == 1 ? 0 : 1 + int(placed.piece.color());
    parts[part] ^= std::uint16_t(kPieceKeys<G>[placed.piece][placed.square]);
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
    std::uint16_t counter_move;
    ErrorTally correction;
  };

  ByColor<BySquare<BySquare<MoveTally>>> butterfly;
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
  Sequel* sequels[3];  // of the moves 1, 2 and 4 plies ago

  int of(const Position<G>& pos, typename G::Move move) const {
    const auto piece = pos.piece_on(move.from());
    return statistics.butterfly[pos.side_to_move()][move.from()][move.to()] + sequels[0]->quiets[piece][move.to()] +
           sequels[1]->quiets[piece][move.to()] + sequels[2]->quiets[piece][move.to()] / 2;
  }

  void add(const Position<G>& pos, typename G::Move move, int bonus) const {
    statistics.butterfly[pos.side_to_move()][move.from()][move.to()].add(bonus);
    for (Sequel* sequel : sequels) sequel->quiets[pos.piece_on(move.from())][move.to()].add(bonus);
  }
};

}  // namespace chuhe::engine
