#include "engine/eval/chances.h"

#include <algorithm>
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

ChanceCurve ChanceModel::curve(int pieces) const {
  const double fullness = double(pieces - 2) / (kMostPieces - 2);
  return {std::lerp(bare_kings.even_score, full_board.even_score, fullness),
          std::lerp(bare_kings.spread, full_board.spread, fullness)};
}

double ChanceModel::chance(double score, int pieces) const {
  const auto [even_score, spread] = curve(pieces);
  return 1 / (1 + std::exp((even_score - score) / spread));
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

template <Game G>
int scaled_by_chances(const Position<G>& pos, int score) {
  constexpr double kLargest = 15'000;  // well below what the protocols show for a win by rule
  const double scaled = 100 * score / kChanceModel<G>.curve(piece_count(pos)).even_score;
  return int(std::lround(std::clamp(scaled, -kLargest, kLargest)));
}

template Chances chances_at(const Position<Xiangqi>&, int);
template Chances chances_at(const Position<Chess>&, int);
template Chances chances_at(const Position<Promotion>&, int);
template int scaled_by_chances(const Position<Xiangqi>&, int);
template int scaled_by_chances(const Position<Chess>&, int);
template int scaled_by_chances(const Position<Promotion>&, int);

}  // namespace chuhe::engine
