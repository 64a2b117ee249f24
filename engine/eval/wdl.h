#pragma once

#include "common/rules/games.h"

namespace chuhe::engine {

/// A score s expects the result 1 / (1 + exp(-s / kScorePerLogit)).
inline constexpr int kScorePerLogit = 250;

/// In thousandths, which add up to 1000.
struct Wdl {
  int win = 0;
  int draw = 0;
  int loss = 0;

  bool operator==(const Wdl&) const = default;
};

/// The chance of a win is a logistic curve of the score, and that of a loss its mirror image.
struct WinRateCurve {
  double even_score;  ///< at which half the games are won
  double spread;
};

/// Its two ends, between which it follows the number of pieces.
struct WdlModel {
  WinRateCurve full_board;
  WinRateCurve bare_kings;

  WinRateCurve curve(int pieces) const;
  /// Of a win.
  double chance(double score, int pieces) const;
};

/// How games between equals go on from a search's score, for the side to move. It takes decisive scores too.
template <Game G>
Wdl wdl_at(const Position<G>& pos, int score);

/// The score in units of which 100 win half the games, whatever is left on the board. It must not be decisive.
template <Game G>
int normalised_score(const Position<G>& pos, int score);

}  // namespace chuhe::engine
