#include "engine/eval/wdl.h"

#include <algorithm>
#include <cmath>

#include "engine/eval/nnue/features.h"

namespace chuhe::engine {

WinRateCurve WdlModel::curve(int pieces) const {
  const double fullness = double(pieces - 2) / (kMaxPieces - 2);
  return {std::lerp(bare_kings.midpoint, full_board.midpoint, fullness),
          std::lerp(bare_kings.spread, full_board.spread, fullness)};
}

double WdlModel::win_rate(double score, int pieces) const {
  const auto [midpoint, spread] = curve(pieces);
  return 1 / (1 + std::exp((midpoint - score) / spread));
}

template <Game G>
Wdl wdl_at(const WdlModel& model, const Position<G>& pos, int score) {
  const auto permille = [&](int lead) { return int(std::lround(1000 * model.win_rate(lead, piece_count(pos)))); };
  const int win = permille(score);
  const int loss = std::min(permille(-score), 1000 - win);
  return {win, 1000 - win - loss, loss};
}

template <Game G>
int normalised_score(const WdlModel& model, const Position<G>& pos, int score) {
  constexpr double kMaxShown = 15'000;  // well below what the protocols show for a win by rule
  const double scaled = 100 * score / model.curve(piece_count(pos)).midpoint;
  return int(std::lround(std::clamp(scaled, -kMaxShown, kMaxShown)));
}

template Wdl wdl_at(const WdlModel&, const Position<Xiangqi>&, int);
template Wdl wdl_at(const WdlModel&, const Position<Chess>&, int);
template Wdl wdl_at(const WdlModel&, const Position<Promotion>&, int);
template int normalised_score(const WdlModel&, const Position<Xiangqi>&, int);
template int normalised_score(const WdlModel&, const Position<Chess>&, int);
template int normalised_score(const WdlModel&, const Position<Promotion>&, int);

}  // namespace chuhe::engine
