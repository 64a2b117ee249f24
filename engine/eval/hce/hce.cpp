#include "engine/eval/hce/hce.h"

#include "engine/eval/hce/chess_weights.h"
#include "engine/eval/hce/xiangqi_weights.h"

namespace chuhe::engine {
namespace {

/// The tapered sum of the terms that `is_included` accepts, from Red's or White's side.
template <Game G>
int sum_terms(const Position<G>& pos, const hce::Weight* weights, HceDetail detail, auto is_included) {
  using Terms = hce::Terms<G>;
  int midgame = 0;
  int endgame = 0;
  Terms::find(pos, detail, [&](int term, int times) {
    if (!is_included(term)) return;
    midgame += weights[term].midgame * times;
    endgame += weights[term].endgame * times;
  });
  const int phase = Terms::phase(pos);
  return (midgame * phase + endgame * (Terms::kMaxPhase - phase)) / Terms::kMaxPhase;
}

template <Game G>
int sum_for_side_to_move(const Position<G>& pos, const hce::Weight* weights, HceDetail detail) {
  const int sum = sum_terms(pos, weights, detail, [](int) { return true; });
  return pos.side_to_move() == Color::White ? sum : -sum;
}

template <Game G>
std::vector<HcePart> sum_by_group(const Position<G>& pos, const hce::Weight* weights) {
  std::vector<HcePart> parts;
  for (const hce::TermGroup& group : hce::Terms<G>::kGroups)
    parts.push_back({group.name, sum_terms(pos, weights, HceDetail::Full,
                                           [&](int term) { return term >= group.first && term < group.end(); })});
  return parts;
}

}  // namespace

int evaluate_hce(const Position<Xiangqi>& pos, HceDetail detail) {
  return sum_for_side_to_move(pos, hce::kXiangqiWeights, detail);
}

int evaluate_hce(const Position<Chess>& pos, HceDetail detail) {
  return sum_for_side_to_move(pos, hce::kChessWeights, detail);
}

std::vector<HcePart> hce_parts(const Position<Xiangqi>& pos) { return sum_by_group(pos, hce::kXiangqiWeights); }
std::vector<HcePart> hce_parts(const Position<Chess>& pos) { return sum_by_group(pos, hce::kChessWeights); }

}  // namespace chuhe::engine
