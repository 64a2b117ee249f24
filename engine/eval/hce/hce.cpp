#include "engine/eval/hce/hce.h"

#include "engine/eval/hce/chess_weights.h"
#include "engine/eval/hce/xiangqi_weights.h"

namespace chuhe::engine {
namespace {

/// The tapered sum of the terms that `counts` accepts, for the first mover.
template <Game G>
int sum_terms(const Position<G>& pos, const hand::Weight* weights, HceDetail detail, auto counts) {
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
int sum_for_mover(const Position<G>& pos, const hand::Weight* weights, HceDetail detail) {
  const int sum = sum_terms(pos, weights, detail, [](int) { return true; });
  return pos.side_to_move() == Color::White ? sum : -sum;
}

template <Game G>
std::vector<HcePart> sum_by_group(const Position<G>& pos, const hand::Weight* weights) {
  std::vector<HcePart> parts;
  for (const hand::Group& group : hand::Terms<G>::kGroups)
    parts.push_back({group.subject(), sum_terms(pos, weights, HceDetail::Full,
                                                [&](int term) { return term >= group.first && term < group.end(); })});
  return parts;
}

}  // namespace

int evaluate_hce(const Position<Xiangqi>& pos, HceDetail detail) {
  return sum_for_mover(pos, hand::kXiangqiWeights, detail);
}

int evaluate_hce(const Position<Chess>& pos, HceDetail detail) {
  return sum_for_mover(pos, hand::kChessWeights, detail);
}

std::vector<HcePart> hce_parts(const Position<Xiangqi>& pos) { return sum_by_group(pos, hand::kXiangqiWeights); }
std::vector<HcePart> hce_parts(const Position<Chess>& pos) { return sum_by_group(pos, hand::kChessWeights); }

}  // namespace chuhe::engine
