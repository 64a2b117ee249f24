#include "league/results/ratings.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace chuhe::league {
namespace {

constexpr double kEloPerLogit = 400 / std::numbers::ln10;

/// The ratings are finite if every engine that has played has scored, through some chain, against its opponents.
bool has_finite_ratings(const Crosstable& table) {
  const std::size_t size = table.size();
  std::vector<std::vector<char>> reaches(size, std::vector<char>(size));
  for (std::size_t i = 0; i < size; ++i)
    for (std::size_t j = 0; j < size; ++j) reaches[i][j] = char(table[i][j].points() > 0);
  for (std::size_t via = 0; via < size; ++via)
    for (std::size_t i = 0; i < size; ++i)
      for (std::size_t j = 0; j < size; ++j)
        reaches[i][j] = char(reaches[i][j] || (reaches[i][via] && reaches[via][j]));
  for (std::size_t i = 0; i < size; ++i)
    for (std::size_t j = 0; j < size; ++j)
      if (table[i][j].games() > 0 && !reaches[i][j]) return false;
  return true;
}

/// How well one engine's rating explains its results: the terms of a Newton step, and of its error.
struct Fit {
  double surplus = 0;      ///< points above those expected
  double information = 0;  ///< how fast the expected points grow with the rating, per logit
  double pair_information = 0;
  double pair_variance = 0;  ///< of the points of all whole pairs
};

Fit fit_of(const Crosstable& table, const std::vector<double>& elo, std::size_t engine, double extra_draws) {
  Fit fit;
  for (std::size_t other = 0; other < table.size(); ++other) {
    const rating::Results& results = table[engine][other];
    if (results.games() == 0) continue;
    const double expected = rating::expected_score(elo[engine] - elo[other]);
    const double games = double(results.games()) + extra_draws;
    fit.surplus += results.points() + extra_draws / 2 - games * expected;
    fit.information += games * expected * (1 - expected);
    fit.pair_information += 2 * double(results.pair_count()) * expected * (1 - expected);
    for (int half_points = 0; half_points < 5; ++half_points)
      fit.pair_variance += double(results.pairs[half_points]) * std::pow(half_points / 2.0 - 2 * expected, 2);
  }
  return fit;
}

}  // namespace

std::vector<Rating> fit_ratings(const Crosstable& table) {
  const double extra_draws = has_finite_ratings(table) ? 0 : 1;
  std::vector<double> elo(table.size());
  for (int sweep = 0; sweep < 20'000; ++sweep) {
    double largest_step = 0;
    for (std::size_t engine = 0; engine < table.size(); ++engine) {
      const Fit fit = fit_of(table, elo, engine, extra_draws);
      const double step = fit.information > 0 ? std::clamp(fit.surplus / fit.information, -1.0, 1.0) * kEloPerLogit : 0;
      elo[engine] += step;
      largest_step = std::max(largest_step, std::abs(step));
    }
    if (largest_step < 1e-4) break;
  }
  const double mean = std::accumulate(elo.begin(), elo.end(), 0.0) / double(elo.size());
  std::vector<Rating> ratings;
  for (std::size_t engine = 0; engine < table.size(); ++engine) {
    const Fit fit = fit_of(table, elo, engine, extra_draws);
    Rating& rating = ratings.emplace_back(Rating{elo[engine] - mean});
    // One more pair of independent games keeps a few equal results from looking certain.
    if (fit.pair_information > 0)
      rating.margin = 1.96 * kEloPerLogit * std::sqrt(fit.pair_variance + 0.5) / fit.pair_information;
  }
  return ratings;
}

}  // namespace chuhe::league
