#pragma once

#include "common/rules/games.h"

// The WDL model: the probabilities of a win, a draw and a loss at a given score.
namespace chuhe::engine {

/// The sigmoid's scale in training: at a score s, the expected result is 1 / (1 + exp(-s / kScorePerLogit)).
inline constexpr int kScorePerLogit = 250;

/// Win, draw and loss probabilities in thousandths, which add up to 1000.
struct Wdl {
  int win = 0;
  int draw = 0;
  int loss = 0;

  bool operator==(const Wdl&) const = default;
};

/// The win rate as a logistic function of the score. The loss rate is the win rate of the negated score.
struct WinRateCurve {
  double midpoint;  ///< the score at which half the games are won
  double spread;

  bool operator==(const WinRateCurve&) const = default;
};

/// A win rate curve for each number of pieces, interpolated linearly between two extremes.
struct WdlModel {
  WinRateCurve full_board;
  WinRateCurve bare_kings;

  WinRateCurve curve(int pieces) const;
  double win_rate(double score, int pieces) const;
  bool operator==(const WdlModel&) const = default;
};

/// The model for evaluations that bring none: the HCE, plug-ins and networks of version 1. The Promotion variant
/// borrows Xiangqi's.
template <Game G>
inline constexpr WdlModel kDefaultWdlModel{{152, 133}, {401, 96}};
template <>
inline constexpr WdlModel kDefaultWdlModel<Chess>{{79, 117}, {353, 86}};

/// The WDL of the side to move against an equal opponent, from a search score. Mate scores are allowed.
template <Game G>
Wdl wdl_at(const WdlModel& model, const Position<G>& pos, int score);

/// Rescales a score so that 100 wins half the games, whatever the material. The score must not be decisive.
template <Game G>
int normalised_score(const WdlModel& model, const Position<G>& pos, int score);

}  // namespace chuhe::engine
