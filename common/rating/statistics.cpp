#include "common/rating/statistics.h"

#include <algorithm>
#include <cmath>

namespace chuhe::rating {
namespace {

constexpr double kZ95 = 1.959964;

constexpr double pair_score(int index) { return index / 4.0; }

/// How much less likely the results are under the best distribution with this mean than under the best of all.
/// That distribution has the weights count / (1 + lambda * (score - mean)).
double log_likelihood_deficit(const std::array<std::int64_t, 5>& pairs, double mean) {
  // A result that has not occurred must stay possible.
  const auto count = [&](int index) { return std::max(double(pairs[index]), 1e-3); };
  // Newton's method finds the Lagrange multiplier, with bisection where a step would leave the interval.
  double low = -1 / (1 - mean);
  double high = 1 / mean;
  double lambda = 0;
  for (int iteration = 0; iteration < 100; ++iteration) {
    double slope = 0;
    double curvature = 0;
    for (int i = 0; i < 5; ++i) {
      const double term = (pair_score(i) - mean) / (1 + lambda * (pair_score(i) - mean));
      slope += count(i) * term;
      curvature += count(i) * term * term;
    }
    if (slope * slope < 1e-14 * curvature) break;
    (slope > 0 ? low : high) = lambda;
    lambda += slope / curvature;
    if (!(lambda > low && lambda < high)) lambda = (low + high) / 2;
  }
  double deficit = 0;
  for (int i = 0; i < 5; ++i) deficit += count(i) * std::log1p(lambda * (pair_score(i) - mean));
  return deficit;
}

}  // namespace

Results& Results::operator+=(const Results& more) {
  wins += more.wins;
  draws += more.draws;
  losses += more.losses;
  for (int i = 0; i < 5; ++i) pairs[i] += more.pairs[i];
  return *this;
}

double elo_of(double score) { return 400 * std::log10(score / (1 - score)); }
double expected_score(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

std::optional<Estimate> estimate(const Results& results) {
  const auto pairs = double(results.pair_count());
  if (pairs == 0) return std::nullopt;
  const double score = results.score();
  double variance = 0;
  for (int i = 0; i < 5; ++i) variance += double(results.pairs[i]) * std::pow(pair_score(i) - score, 2) / pairs;
  // Equal results do not prove that there is no spread: take the largest that the score allows.
  const bool uniform = std::ranges::max(results.pairs) == results.pair_count();
  const double variance_ratio = uniform ? 1 : variance / (score * (1 - score));
  // Wilson's interval, which stays within the possible scores, for the sample size that the spread implies.
  const double k = kZ95 * kZ95 * variance_ratio / pairs;
  const double centre = (score + k / 2) / (1 + k);
  const double half = std::sqrt(k * score * (1 - score) + k * k / 4) / (1 + k);
  const double z_score = (score - 0.5) / std::sqrt((uniform ? 0.25 : variance) / pairs);
  return Estimate{elo_of(score), elo_of(score > 0 ? centre - half : 0), elo_of(score < 1 ? centre + half : 1),
                  std::erfc(-z_score / std::sqrt(2.0)) / 2};
}

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }
double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

double Sprt::log_likelihood_ratio(const std::array<std::int64_t, 5>& pairs) const {
  return log_likelihood_deficit(pairs, expected_score(elo0)) - log_likelihood_deficit(pairs, expected_score(elo1));
}

Sprt::Decision Sprt::decide(double log_likelihood_ratio) const {
  if (log_likelihood_ratio >= upper_bound()) return Decision::AcceptsH1;
  return log_likelihood_ratio <= lower_bound() ? Decision::AcceptsH0 : Decision::None;
}

}  // namespace chuhe::rating
