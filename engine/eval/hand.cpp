#include "engine/eval/hand.h"

#include "engine/eval/hand/chess_weights.h"
#include "engine/eval/hand/xiangqi_weights.h"

namespace chuhe::engine {
namespace {

/// The tapered sum of the terms that `counts` accepts, for the first mover.
template <Game G>
int sum_terms(const Position<G>& pos, const hand::Weight* weights, HandDetail detail, auto counts) {
  using Terms = hand::Terms<G>;
  int opening = 0;
  int ending = 0;
  Terms::find(pos, detail, [&](int term, int times) {
    if (!counts(term)) return;
    opening += weights[term].opening * times;
    ending += weights[term].ending * times;
  });
  const int phase = Terms::phase(pos);
  return (opening * phase + ending * (Terms::kFullPhase - phase)) / Terms::kFullPhase;
}

template <Game G>
int sum_for_mover(const Position<G>& pos, const hand::Weight* weights, HandDetail detail) {
  const int sum = sum_terms(pos, weights, detail, [](int) { return true; });
  return pos.side_to_move() == Color::White ? sum : -sum;
}

template <Game G>
std::vector<HandPart> sum_by_group(const Position<G>& pos, const hand::Weight* weights) {
  std::vector<HandPart> parts;
  for (const hand::Group& group : hand::Terms<G>::kGroups)
    parts.push_back({group.subject(), sum_terms(pos, weights, HandDetail::Full,
                                                [&](int term) { return term >= group.first && term < group.end(); })});
  return parts;
}

}  // namespace

int evaluate_by_hand(const Position<Xiangqi>& pos, HandDetail detail) {
  return sum_for_mover(pos, hand::kXiangqiWeights, detail);
}

int evaluate_by_hand(const Position<Chess>& pos, HandDetail detail) {
  return sum_for_mover(pos, hand::kChessWeights, detail);
}

std::vector<HandPart> hand_parts(const Position<Xiangqi>& pos) { return sum_by_group(pos, hand::kXiangqiWeights); }
std::vector<HandPart> hand_parts(const Position<Chess>& pos) { return sum_by_group(pos, hand::kChessWeights); }

}  // namespace chuhe::engine
