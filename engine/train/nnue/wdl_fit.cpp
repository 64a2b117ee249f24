#include "engine/train/nnue/wdl_fit.h"

#include <cmath>

namespace chuhe::train {

void WdlFit::count(int score, int pieces, End end) {
  constexpr int kLargestScore = 800;  // beyond it, games are stopped early
  constexpr double kStep = 10;
  if (std::abs(score) > kLargestScore) return;
  ends_[{int(std::round(score / kStep) * kStep), pieces}][end] += 1;
  ++positions_;
}

double WdlFit::loss(const engine::WdlModel& model) const {
  double sum = 0;
  for (const auto& [place, ends] : ends_) {
    const double win = model.chance(place.first, place.second);
    const double lose = model.chance(-place.first, place.second);
    const double chances[] = {win, 1 - win - lose, lose};
    for (const End end : {kWin, kDraw, kLoss}) sum -= ends[end] * std::log(std::max(chances[end], 1e-9));
  }
  return sum / double(positions_);
}

engine::WdlModel WdlFit::model() const {
  constexpr double kLargestValue = 2000;
  engine::WdlModel best{{200, 200}, {200, 200}};
  double least = loss(best);
  const auto improve = [&](double& value, double step) {
    const double before = std::exchange(value, std::clamp(value + step, 1.0, kLargestValue));
    const double tried = loss(best);
    if (tried >= least) value = before;
    return std::exchange(least, std::min(least, tried)) > tried;
  };
  for (int step = 64; step > 0;) {
    bool improved = false;
    for (engine::WinRateCurve* curve : {&best.full_board, &best.bare_kings})
      for (double* value : {&curve->even_score, &curve->spread})
        improved |= improve(*value, step) || improve(*value, -step);
    if (!improved) step /= 2;
  }
  return best;
}

}  // namespace chuhe::train
