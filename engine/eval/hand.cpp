#include "engine/eval/hand.h"

#include "engine/eval/hand_terms.h"
#include "engine/eval/hand_weights.h"

namespace chuhe::engine {

int evaluate_by_hand(const Position<Xiangqi>& pos, HandDetail detail) {
  int opening = 0;
  int ending = 0;
  hand::TermFinder(pos.board(), [&](int term, int times) {
    opening += hand::kWeights[term].opening * times;
    ending += hand::kWeights[term].ending * times;
  }).find(pos.side_to_move(), detail);

  const int phase = hand::phase(pos.board());
  const int for_red = (opening * phase + ending * (hand::kFullPhase - phase)) / hand::kFullPhase;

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
