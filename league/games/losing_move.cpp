#include "league/games/losing_move.h"

namespace chuhe::league {
namespace {

// The loser's winning chances.
constexpr double kEvenChance = 0.45;
constexpr double kLostChance = 0.25;

constexpr int kOpeningMoves = 12;

int phase_weight(Xiangqi::PieceType type) {
  using enum Xiangqi::PieceType;
  return type == Chariot ? 2 : int(type == Horse || type == Cannon);
}

int phase_weight(Chess::PieceType type) {
  using enum Chess::PieceType;
  return type == Queen ? 4 : type == Rook ? 2 : int(type == Knight || type == Bishop);
}

template <Game G>
int strong_material(const Position<G>& position) {
  int sum = 0;
  for (int rank = 0; rank < G::Square::kRanks; ++rank)
    for (int file = 0; file < G::Square::kFiles; ++file)
      if (const auto piece = position.piece_on(G::Square::at(file, rank))) sum += phase_weight(piece.type());
  return sum;
}

}  // namespace

template <Game G>
Phase phase_of(const Position<G>& position) {
  const double left = double(strong_material(position)) / strong_material(Position<G>::start());
  if (left <= 0.375) return Phase::Endgame;
  return left >= 0.75 && position.fullmove_number() <= kOpeningMoves ? Phase::Opening : Phase::Middlegame;
}

template <Game G>
LosingMove find_losing_move(const review::GameReview<G>& review, Color loser, int book_plies) {
  std::optional<int> costliest;
  std::optional<double> final_chance;
  double best_chance = 0;
  for (int ply = int(review.losses.size()); ply >= book_plies && best_chance < kEvenChance; --ply) {
    const std::optional<review::Score>& score = review.positions[ply].score;
    if (!score) continue;
    const bool is_losers_turn = review.mover(ply) == loser;
    const double chance = review::winning_chance(is_losers_turn ? *score : review::opposite(*score));
    final_chance = final_chance.value_or(chance);
    best_chance = std::max(best_chance, chance);
    const bool is_judged = is_losers_turn && ply < std::ssize(review.losses) && review.losses[ply];
    if (is_judged && (!costliest || *review.losses[ply] >= *review.losses[*costliest])) costliest = ply;
  }
  if (final_chance.value_or(1) >= kLostChance) return {LossCause::NotLost};
  if (best_chance < kLostChance || !costliest) return {LossCause::Book};
  return {review.grade(*costliest) == review::Grade::Good ? LossCause::Drift : LossCause::Move, costliest};
}

template Phase phase_of(const Position<Xiangqi>&);
template Phase phase_of(const Position<Chess>&);
template LosingMove find_losing_move(const review::GameReview<Xiangqi>&, Color, int);
template LosingMove find_losing_move(const review::GameReview<Chess>&, Color, int);

}  // namespace chuhe::league
