#include "engine/eval/chances.h"

#include <cmath>

#include "engine/eval/inputs.h"

namespace chuhe::engine {
namespace {

// From `chuhe-train chances`. The Promotion variant borrows Xiangqi's.
template <Game G>
constexpr ChanceModel kChanceModel{{152, 133}, {401, 96}};
template <>
constexpr ChanceModel kChanceModel<Chess>{{79, 117}, {353, 86}};

}  // namespace

double ChanceModel::chance(double score, int pieces) const {
  const double fullness = double(pieces - 2) / (kMostPieces - 2);
  const double even_score = std::lerp(bare_kings.even_score, full_board.even_score, fullness);
  return 1 / (1 + std::exp((even_score - score) / std::lerp(bare_kings.spread, full_board.spread, fullness)));
}

template <Game G>
Chances chances_at(const Position<G>& pos, int score) {
  const auto permille = [&](int lead) {
    return int(std::lround(1000 * kChanceModel<G>.chance(lead, piece_count(pos))));
  };
  const int win = permille(score);
  const int loss = std::min(permille(-score), 1000 - win);
  return {win, 1000 - win - loss, loss};
}

template Chances chances_at(const Position<Xiangqi>&, int);
template Chances chances_at(const Position<Chess>&, int);
template Chances chances_at(const Position<Promotion>&, int);

}  // namespace chuhe::engine
