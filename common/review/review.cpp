#include "common/review/review.h"

#include <cmath>

#include "common/rules/judge.h"

namespace chuhe::review {
namespace {

/// The scale on which the network is trained to predict results.
constexpr double kCentipawnsPerLogit = 250;
/// A move's accuracy halves each time that it loses this much winning chance.
constexpr double kAccuracyHalfLife = 0.1;

/// A move's weight in its player's accuracy. It is 1 if the move starts from, passes or reaches an even game. It is
/// small in a decided game, where no move can lose much.
double accuracy_weight(double chance, double loss) {
  const double closest_to_even = std::max(chance - loss, std::min(chance, 0.5));
  return std::max(4 * closest_to_even * (1 - closest_to_even), 0.02);
}

/// Turns the score after a move into the mover's score before it.
Score before_move(const Score& after) {
  if (after.kind == Score::Kind::Centipawns) return opposite(after);
  return {after.kind, after.value > 0 ? -after.value - 1 : 1 - after.value};
}

/// Walks through one game from its end, and compares each move with the best one.
template <Game G>
class Reviewer {
 public:
  Reviewer(const History<G>& game, const PositionScorer<G>& score_position, const typename G::Rules& rules)
      : history_(game), score_position_(score_position), rules_(rules) {}

  Result<GameReview<G>> run() {
    GameReview<G> review{history_.at(0).side_to_move()};
    review.positions.resize(history_.plies() + 1);
    review.losses.resize(history_.plies());
    const Result<ScoredLine<G>> last = score_unless_over();
    if (!last) return fail(last.error());
    review.positions.back() = *last;
    for (int ply = history_.plies() - 1; ply >= 0; --ply) {
      const typename G::Move move = history_.current().last_move();
      history_.pop();
      ScoredLine<G> played = review.positions[ply + 1];
      played.score = played.score ? std::optional(before_move(*played.score)) : std::nullopt;
      played.line.insert(played.line.begin(), move);
      played.line.resize(std::min<std::size_t>(played.line.size(), 32));
      const Result<ScoredLine<G>> best = find_best(played);
      if (!best) return fail("ply {}: {}", ply + 1, best.error().message);
      review.positions[ply] = *best;
      if (best->score && played.score) review.losses[ply] = loss(*best, played);
    }
    return review;
  }

 private:
  static double loss(const ScoredLine<G>& best, const ScoredLine<G>& played) {
    if (!best.score || !played.score || best.line.empty() || best.line[0] == played.line[0]) return 0;
    return lost_chance(*best.score, *played.score);
  }

  /// Takes the score from the rules if they end the game here. That is not asked in the middle of a game: players who
  /// went on were playing by other rules.
  Result<ScoredLine<G>> score_unless_over() {
    if (const std::optional<Score> score = score_by_rules(history_, rules_)) return ScoredLine<G>{score};
    return score_position_(history_);
  }

  /// The played move has been searched one ply deeper than the others. So before it is marked, the engine's move is
  /// played and searched too. If that refutes the engine's move, the engine chooses once more.
  Result<ScoredLine<G>> find_best(const ScoredLine<G>& played) {
    if (history_.current().count_legal_moves() == 1) return played;
    for (int attempt = 1;; ++attempt) {
      Result<ScoredLine<G>> best = score_position_(history_);
      if (!best) return best;
      if (played.score && !best->line.empty() && best->line[0] == played.line[0]) return played;
      const Grade suspected = grade_of(loss(*best, played));
      if (suspected == Grade::Good) return best;

      history_.push(best->line[0]);
      Result<ScoredLine<G>> reply = score_unless_over();
      history_.pop();
      if (!reply) return reply;
      if (!reply->score) return best;
      best->score = before_move(*reply->score);
      best->line.resize(1);
      best->line.insert(best->line.end(), reply->line.begin(), reply->line.end());
      if (attempt == 2 || grade_of(loss(*best, played)) >= suspected) return loss(*best, played) > 0 ? *best : played;
    }
  }

  History<G> history_;
  const PositionScorer<G>& score_position_;
  const typename G::Rules& rules_;
};

}  // namespace

double winning_chance(const Score& score) {
  if (score.kind != Score::Kind::Centipawns) return score.value > 0 ? 1 : 0;
  return 1 / (1 + std::exp(-score.value / kCentipawnsPerLogit));
}

double lost_chance(const Score& best, const Score& played) {
  return std::max(0.0, winning_chance(best) - winning_chance(played));
}

template <Game G>
std::optional<Score> score_by_rules(const History<G>& game, const typename G::Rules& rules) {
  const Ruling ruling = judge(game, rules);
  if (!ruling.over()) return std::nullopt;
  if (ruling.outcome == Outcome::Draw) return Score{};
  const bool by_rule = ruling.reason == Reason::PerpetualCheck || ruling.reason == Reason::PerpetualChase;
  // A win counts as one ply away, since mate in 0 means a loss.
  return Score{by_rule ? Score::Kind::RuleWin : Score::Kind::Mate,
               ruling.outcome == win_for(game.current().side_to_move()) ? 1 : 0};
}

Score opposite(const Score& score) {
  const bool over = score.kind != Score::Kind::Centipawns && score.value == 0;
  return {score.kind, over ? 1 : -score.value};
}

std::string score_text(const Score& score) {
  if (score.kind == Score::Kind::Centipawns) return fmt::format("{:.2f}", score.value / 100.0);
  return fmt::format("#{}{}", score.value > 0 ? "" : "-", (std::abs(score.value) + 1) / 2);
}

Grade grade_of(double loss) {
  if (loss >= 0.15) return Grade::Blunder;
  if (loss >= 0.10) return Grade::Mistake;
  return loss >= 0.05 ? Grade::Inaccuracy : Grade::Good;
}

template <Game G>
std::optional<Score> GameReview<G>::absolute_score(int ply) const {
  const std::optional<Score>& score = positions[ply].score;
  return score && mover(ply) == Color::Black ? opposite(*score) : score;
}

template <Game G>
PlayerSummary GameReview<G>::summary(Color player) const {
  PlayerSummary summary;
  double total = 0;
  double weights = 0;
  for (int ply = 0; ply < std::ssize(losses); ++ply) {
    if (mover(ply) != player || !losses[ply]) continue;
    ++summary.moves;
    summary.inaccuracies += grade(ply) == Grade::Inaccuracy;
    summary.mistakes += grade(ply) == Grade::Mistake;
    summary.blunders += grade(ply) == Grade::Blunder;
    const double weight = accuracy_weight(winning_chance(*positions[ply].score), *losses[ply]);
    total += weight * std::exp2(-*losses[ply] / kAccuracyHalfLife);
    weights += weight;
  }
  if (summary.moves > 0) summary.accuracy = 100 * (total / weights);
  return summary;
}

template <Game G>
Result<GameReview<G>> review_game(const History<G>& game, const PositionScorer<G>& score_position,
                                  const typename G::Rules& rules) {
  if (game.plies() > kMaxPlies) return fail("the game is longer than {} plies", kMaxPlies);
  return Reviewer<G>(game, score_position, rules).run();
}

template <Game G>
ScoredLine<G> scored_line_of(const client::Answer<G>& answer) {
  ScoredLine<G> assessment{answer.lines[0].scaled_score(), answer.lines[0].moves};
  if (answer.move && (assessment.line.empty() || assessment.line[0] != answer.move)) assessment.line = {answer.move};
  return assessment;
}

template std::optional<Score> score_by_rules(const History<Xiangqi>&, const Xiangqi::Rules&);
template std::optional<Score> score_by_rules(const History<Chess>&, const Chess::Rules&);
template struct GameReview<Xiangqi>;
template struct GameReview<Chess>;
template Result<GameReview<Xiangqi>> review_game(const History<Xiangqi>&, const PositionScorer<Xiangqi>&,
                                                 const Xiangqi::Rules&);
template Result<GameReview<Chess>> review_game(const History<Chess>&, const PositionScorer<Chess>&,
                                               const Chess::Rules&);
template ScoredLine<Xiangqi> scored_line_of(const client::Answer<Xiangqi>&);
template ScoredLine<Chess> scored_line_of(const client::Answer<Chess>&);

}  // namespace chuhe::review
