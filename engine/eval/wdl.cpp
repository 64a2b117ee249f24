#include "engine/eval/wdl.h"

#include <algorithm>
#include <cmath>

#include "engine/eval/nnue/features.h"

namespace chuhe::engine {
namespace {

// Fitted by `chuhe-train chances`. The Promotion variant borrows Xiangqi's.
template <Game G>
constexpr WdlModel kWdlModel{{152, 133}, {401, 96}};
template <>
constexpr WdlModel kWdlModel<Chess>{{79, 117}, {353, 86}};

}  // namespace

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
Wdl wdl_at(const Position<G>& pos, int score) {
  const auto permille = [&](int lead) {
    return int(std::lround(1000 * kWdlModel<G>.win_rate(lead, piece_count(pos))));
  };
  const int win = permille(score);
  const int loss = std::min(permille(-score), 1000 - win);
  return {win, 1000 - win - loss, loss};
}

template <Game G>
int normalised_score(const Position<G>& pos, int score) {
  constexpr double kMaxShown = 15'000;  // well below what the protocols show for a win by rule
  const double scaled = 100 * score / kWdlModel<G>.curve(piece_count(pos)).midpoint;
  return int(std::lround(std::clamp(scaled, -kMaxShown, kMaxShown)));
}

template Wdl wdl_at(const Position<Xiangqi>&, int);
template Wdl wdl_at(const Position<Chess>&, int);
template Wdl wdl_at(const Position<Promotion>&, int);
template int normalised_score(const Position<Xiangqi>&, int);
template int normalised_score(const Position<Chess>&, int);
template int normalised_score(const Position<Promotion>&, int);

}  // namespace chuhe::engine
