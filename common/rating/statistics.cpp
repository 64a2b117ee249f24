#include "common/rating/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace chuhe::rating {
namespace {

using PairCounts = std::array<std::int64_t, 5>;
/// A number for each result of a pair.
using ByPairResult = std::array<double, 5>;

constexpr double kZ95 = 1.959963984540054;
/// The normalised Elo of a lead that equals the standard deviation of a pair's score.
constexpr double kNeloPerDeviation = 800 / std::numbers::ln10 / std::numbers::sqrt2;

constexpr double pair_score(int index) { return index / 4.0; }

/// Of a pair's score.
struct Moments {
  double mean = 0;
  double variance = 0;
};

template <class Weight>
Moments moments_of(const std::array<Weight, 5>& weights) {
  const auto total = double(std::reduce(weights.begin(), weights.end()));
  Moments moments;
  for (int i = 0; i < 5; ++i) moments.mean += double(weights[i]) * pair_score(i);
  moments.mean /= total;
  for (int i = 0; i < 5; ++i) moments.variance += double(weights[i]) * std::pow(pair_score(i) - moments.mean, 2);
  moments.variance /= total;
  return moments;
}

double normal_probability(double z_score) { return std::erfc(-z_score / std::numbers::sqrt2) / 2; }

/// Of the distributions under which `term` has the mean zero, the likeliest has the weights count / (1 + lambda *
/// term). This gives those divisors.
ByPairResult likeliest_divisors(const ByPairResult& counts, const ByPairResult& term) {
  // Newton's method finds the Lagrange multiplier, with bisection where a step would leave the interval.
  double low = -1 / std::ranges::max(term);
  double high = -1 / std::ranges::min(term);
  double lambda = 0;
  for (int iteration = 0; iteration < 100; ++iteration) {
    double slope = 0;
    double curvature = 0;
    for (int i = 0; i < 5; ++i) {
      const double weighted = term[i] / (1 + lambda * term[i]);
      slope += counts[i] * weighted;
      curvature += counts[i] * weighted * weighted;
    }
    if (slope * slope < 1e-14 * curvature) break;
    (slope > 0 ? low : high) = lambda;
    lambda += slope / curvature;
    if (!(lambda > low && lambda < high)) lambda = (low + high) / 2;
  }
  ByPairResult divisors{};
  for (int i = 0; i < 5; ++i) divisors[i] = 1 + lambda * term[i];
  return divisors;
}

ByPairResult divisors_for_elo(const ByPairResult& counts, double elo) {
  ByPairResult term{};
  for (int i = 0; i < 5; ++i) term[i] = pair_score(i) - expected_score(elo);
  return likeliest_divisors(counts, term);
}

/// The condition on the normalised Elo is not linear in the distribution, so it is linearised at the latest solution,
/// again and again. See Van den Bergh, "Comments on normalized Elo", section 4.1.
ByPairResult divisors_for_nelo(const ByPairResult& counts, double nelo) {
  const double lead = nelo / kNeloPerDeviation;
  ByPairResult divisors{};
  ByPairResult weights{1, 1, 1, 1, 1};
  Moments before;
  for (int iteration = 0; iteration < 50; ++iteration) {
    const Moments moments = moments_of(weights);
    if (std::abs(moments.mean - before.mean) + std::abs(moments.variance - before.variance) < 1e-10) break;
    before = moments;
    const double deviation = std::sqrt(moments.variance);
    ByPairResult term{};
    for (int i = 0; i < 5; ++i)
      term[i] = pair_score(i) - 0.5 - lead * (deviation + std::pow(pair_score(i) - moments.mean, 2) / deviation) / 2;
    divisors = likeliest_divisors(counts, term);
    for (int i = 0; i < 5; ++i) weights[i] = counts[i] / divisors[i];
  }
  return divisors;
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
                  normal_probability(z_score)};
}

NormalEstimate normal_estimate(const PairCounts& pairs) {
  const auto [score, variance] = moments_of(pairs);
  const double error = std::sqrt(variance / double(std::reduce(pairs.begin(), pairs.end())));
  const double nelo_per_score = kNeloPerDeviation / std::sqrt(variance);
  return {.elo = {elo_of(score), (elo_of(score + kZ95 * error) - elo_of(score - kZ95 * error)) / 2},
          .nelo = {(score - 0.5) * nelo_per_score, kZ95 * error * nelo_per_score},
          .los = normal_probability((score - 0.5) / error)};
}

std::optional<WithMargin> normalized_elo(const Results& results) {
  if (std::ranges::max(results.pairs) == results.pair_count()) return std::nullopt;
  return normal_estimate(results.pairs).nelo;
}

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }
double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

double Sprt::log_likelihood_ratio(const PairCounts& pairs) const {
  ByPairResult counts{};
  // A result that has not occurred must stay possible.
  for (int i = 0; i < 5; ++i) counts[i] = std::max(double(pairs[i]), 1e-3);
  const auto divisors_for = model == Model::Normalized ? divisors_for_nelo : divisors_for_elo;
  const ByPairResult under_h0 = divisors_for(counts, elo0);
  const ByPairResult under_h1 = divisors_for(counts, elo1);
  double ratio = 0;
  for (int i = 0; i < 5; ++i) ratio += counts[i] * std::log(under_h0[i] / under_h1[i]);
  return ratio;
}

Sprt::Decision Sprt::decide(double log_likelihood_ratio) const {
  if (log_likelihood_ratio >= upper_bound()) return Decision::AcceptsH1;
  return log_likelihood_ratio <= lower_bound() ? Decision::AcceptsH0 : Decision::None;
}

}  // namespace chuhe::rating
