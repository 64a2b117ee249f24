#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "common/engine_interface/search.h"

// Scores the moves of a game by what they did to their player's winning chances. See docs/review.md.
namespace chuhe::review {

using protocol::Score;

/// The expected result of the side that has this score: 1 is a sure win, and 0.5 a draw or an even game.
double winning_chance(const Score& score);
/// The winning chance that a move gave away, from the mover's scores of the best move and of that one.
double lost_chance(const Score& best, const Score& played);
/// The score for the side to move, if the rules end the game here.
template <Game G>
std::optional<Score> score_by_rules(const History<G>& game, const typename G::Rules& rules);
/// The same score, for the other side.
Score opposite(const Score& score);
/// `0.35`, `-1.20`, or `#3` and `#-3` for a forced end in so many moves.
std::string score_text(const Score& score);

/// How bad a move is.
enum class Grade : std::uint8_t { Good, Inaccuracy, Mistake, Blunder };

Grade grade_of(double loss);

/// A position's score and best line.
template <Game G>
struct ScoredLine {
  std::optional<Score> score;  ///< for the side to move; none if the engine gave none
  std::vector<typename G::Move> line;
};

/// How well one side played.
struct PlayerSummary {
  int moves = 0;  ///< those that could be judged
  int inaccuracies = 0;
  int mistakes = 0;
  int blunders = 0;
  double accuracy = 100;  ///< in per cent
};

/// The score of each position of a game, and what each move lost.
template <Game G>
struct GameReview {
  Color first_mover = Color::White;
  std::vector<ScoredLine<G>> positions;       ///< by ply, from the start to the end
  std::vector<std::optional<double>> losses;  ///< the winning chance that the move from each ply gave away

  Color mover(int ply) const { return ply % 2 == 0 ? first_mover : ~first_mover; }
  Grade grade(int ply) const { return grade_of(losses[ply].value_or(0)); }
  /// The score after `ply` moves, from Red's or White's side.
  std::optional<Score> absolute_score(int ply) const;
  PlayerSummary summary(Color player) const;
};

/// The longest game that is reviewed.
inline constexpr int kMaxPlies = 10'000;

/// The default search of each position.
inline constexpr std::int64_t kUsualNodes = 200'000;

/// Scores a position that has a legal move. An error ends the review.
template <Game G>
using PositionScorer = std::function<Result<ScoredLine<G>>(const History<G>&)>;

/// Works from the last position to the first, so that an engine remembers what each move led to.
template <Game G>
Result<GameReview<G>> review_game(const History<G>& game, const PositionScorer<G>& score_position,
                                  const typename G::Rules& rules = {});

/// The score and best line of a search, in the tools' unit.
template <Game G>
ScoredLine<G> scored_line_of(const client::Answer<G>& answer);

}  // namespace chuhe::review
