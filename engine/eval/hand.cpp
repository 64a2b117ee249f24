#include "engine/eval/hand.h"

#include "engine/eval/hand_terms.h"
#include "engine/eval/hand_weights.h"

namespace chuhe::engine {
namespace {

using xiangqi::Board;

constexpr int kWhole = 16;

/// In sixteenths, how much of its lead a side can hope to use. A lone attacker seldom gets past enough defenders.
int winning_share(const Board& board, Color leader) {
  using enum xiangqi::PieceType;
  const auto attackers = [&](Color color) {
    return (board.strong_pieces() | board.pieces(Soldier)) & board.pieces(color);
  };
  const xiangqi::Bitboard ours = attackers(leader);
  if (!ours) return 0;
  if (ours.count() > 1) return kWhole;

  const int defenders = board.pieces(~leader).count() - 1;
  const bool only_advisors = defenders == board.pieces(~leader, Advisor).count();
  bool wins = false;
  switch (board.piece_on(ours.first()).type()) {
    case Chariot: wins = defenders + 2 * (board.strong_pieces() & board.pieces(~leader)).count() < 4; break;
    case Cannon: wins = board.pieces(leader, Advisor) && (only_advisors || defenders == 1); break;
    case Horse: wins = only_advisors && defenders <= 1; break;
    default: wins = defenders == 0; break;
  }
  return wins ? kWhole : 2;
}

}  // namespace

int evaluate_by_hand(const Position<Xiangqi>& pos, HandDetail detail) {
  int opening = 0;
  int ending = 0;
  hand::TermFinder(pos.board(), [&](int term, int times) {
    opening += hand::kWeights[term].opening * times;
    ending += hand::kWeights[term].ending * times;
  }).find(pos.side_to_move(), detail);

  const int phase = hand::phase(pos.board());
  int for_red = (opening * phase + ending * (hand::kFullPhase - phase)) / hand::kFullPhase;
  if (detail == HandDetail::Full)
    for_red = for_red * winning_share(pos.board(), for_red > 0 ? Color::Red : Color::Black) / kWhole;
  return pos.side_to_move() == Color::Red ? for_red : -for_red;
}

int evaluate_by_hand(const Position<Chess>& pos, HandDetail /*detail*/) {
  int score = 0;
  for (const auto square : chess::Squares{pos.occupied()}) {
    const Chess::Piece piece = pos.piece_on(square);
    score += Chess::exchange_value(piece.type()) * (piece.color() == pos.side_to_move() ? 1 : -1);
  }
  return score;
}

}  // namespace chuhe::engine
