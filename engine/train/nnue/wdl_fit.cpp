#include "engine/train/nnue/wdl_fit.h"

#include <cmath>

namespace chuhe::train {

void WdlFit::count(int score, int pieces, WdlIndex result) {
  constexpr int kMaxScore = 800;  // beyond it, games are adjudicated
  constexpr double kStep = 10;
  if (std::abs(score) > kMaxScore) return;
  counts_[{int(std::round(score / kStep) * kStep), pieces}][result] += 1;
  ++positions_;
}

double WdlFit::loss(const engine::WdlModel& model) const {
  double sum = 0;
  for (const auto& [place, counts] : counts_) {
    const double win = model.win_rate(place.first, place.second);
    const double lose = model.win_rate(-place.first, place.second);
    const double rates[] = {win, 1 - win - lose, lose};
    for (const WdlIndex result : {kWin, kDraw, kLoss}) sum -= counts[result] * std::log(std::max(rates[result], 1e-9));
  }
  return sum / double(positions_);
}

engine::WdlModel WdlFit::model() const {
  constexpr double kMaxValue = 2000;
  engine::WdlModel best{{200, 200}, {200, 200}};
  double least = loss(best);
  const auto improve = [&](double& value, double step) {
    const double before = std::exchange(value, std::clamp(value + step, 1.0, kMaxValue));
    const double tried = loss(best);
    const bool is_better = tried < least;
    if (is_better)
      least = tried;
    else
      value = before;
    return is_better;
  };
  for (int step = 64; step > 0;) {
    bool improved = false;
    for (engine::WinRateCurve* curve : {&best.full_board, &best.bare_kings})
      for (double* value : {&curve->midpoint, &curve->spread})
        improved |= improve(*value, step) || improve(*value, -step);
    if (!improved) step /= 2;
  }
  return best;
}

}  // namespace chuhe::train
