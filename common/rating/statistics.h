#pragma once

#include <array>
#include <cstdint>
#include <optional>

// Two games from one opening are not independent, so all uncertainty here is taken from the results of pairs.
namespace chuhe::rating {

/// One player's results against another.
struct Results {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  /// The pentanomial counts, Ptnml(0-2): how many pairs gave 0, ½, 1, 1½ and 2 points.
  std::array<std::int64_t, 5> pairs{};

  std::int64_t games() const { return wins + draws + losses; }
  double points() const { return double(wins) + double(draws) / 2; }
  double score() const { return games() > 0 ? points() / double(games()) : 0.5; }
  std::int64_t pair_count() const { return pairs[0] + pairs[1] + pairs[2] + pairs[3] + pairs[4]; }
  Results& operator+=(const Results& more);
};

/// Logistic Elo, which is infinite for a score of 0 or 1.
double elo_of(double score);
double expected_score(double elo);

/// An Elo difference with its error bars.
struct Estimate {
  double elo = 0;
  double low = 0;  ///< of the 95 % interval
  double high = 0;
  double los = 0.5;  ///< LOS: the likelihood that the true Elo is above zero
};

/// A value and half the width of its 95 % interval.
struct WithMargin {
  double value = 0;
  double margin = 0;
};

/// The figures that fastchess and Fishtest print, by the normal approximation. They are infinite or not a number as
/// long as all pairs have had the same result.
struct NormalEstimate {
  WithMargin elo;
  WithMargin nelo;  ///< normalised Elo: the lead in units of the spread of a game's result
  double los = 0.5;
};

NormalEstimate normal_estimate(const std::array<std::int64_t, 5>& pairs);
/// None until two pairs have had different results.
std::optional<WithMargin> normalized_elo(const Results& results);

/// None until a pair of games is complete.
std::optional<Estimate> estimate(const Results& results);

/// A sequential probability ratio test (SPRT) of H1, "the first engine is `elo1` stronger", against H0, "it is `elo0`
/// stronger".
struct Sprt {
  /// Whether the test has stopped: `AcceptsH0` accepts H0, and `AcceptsH1` accepts H1.
  enum class Decision : std::uint8_t { None, AcceptsH0, AcceptsH1 };
  /// The unit of `elo0` and `elo1`. In normalised Elo, the length of a test does not depend on the share of draws.
  enum class Model : std::uint8_t { Logistic, Normalized };

  double elo0 = 0;
  double elo1 = 10;
  double alpha = 0.05;  ///< the chance of accepting H1 when H0 is true
  double beta = 0.05;   ///< the chance of accepting H0 when H1 is true
  Model model = Model::Logistic;

  /// The test accepts H0 once the LLR falls to the lower bound, and H1 once it reaches the upper.
  double lower_bound() const;
  double upper_bound() const;
  /// The LLR of the generalised SPRT: for each hypothesis, it takes the likeliest pentanomial distribution with that
  /// Elo.
  double log_likelihood_ratio(const std::array<std::int64_t, 5>& pairs) const;
  Decision decide(double log_likelihood_ratio) const;
};

}  // namespace chuhe::rating
