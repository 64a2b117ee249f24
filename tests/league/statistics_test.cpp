#include <cmath>

#include "common/core/random.h"
#include "league/eleeye/conventions.h"
#include "tests/league/fixture.h"

namespace chuhe::league {
namespace {

Settings event_of(Format format, int players, std::int64_t games) {
  return {.format = format, .games = games, .players = std::vector<Player>(players)};
}

/// The points of a pair, in halves. Its opening favours one colour, as real ones do.
int play_pair(Random& random, double elo) {
  const auto chance = [&] { return double(random.below(1 << 30)) / (1 << 30); };
  const double bias = 0.3 * chance();
  int half_points = 0;
  for (const double sign : {1.0, -1.0}) {
    const double win = rating::expected_score(elo) + sign * bias - 0.15;
    const double roll = chance();
    half_points += roll < win ? 2 : roll < win + 0.3 ? 1 : 0;
  }
  return half_points;
}

rating::Results play_pairs(Random& random, double elo, int count) {
  rating::Results results;
  for (int pair = 0; pair < count; ++pair) {
    const int half_points = play_pair(random, elo);
    ++results.pairs[half_points];
    results.wins += half_points / 2;
    results.draws += half_points % 2;
    results.losses += (4 - half_points) / 2;
  }
  return results;
}

TEST(Sprt, ErrsAsOftenAsAlphaAndBetaSay) {
  constexpr int kRuns = 1000;
  const rating::Sprt test{.elo0 = 0, .elo1 = 25, .alpha = 0.05, .beta = 0.10};
  Random random(7);
  for (const double elo : {test.elo0, test.elo1}) {
    int errors = 0;
    for (int run = 0; run < kRuns; ++run) {
      std::array<std::int64_t, 5> pairs{};
      rating::Sprt::Decision decision = rating::Sprt::Decision::None;
      while (decision == rating::Sprt::Decision::None) {
        ++pairs[play_pair(random, elo)];
        decision = test.decide(test.log_likelihood_ratio(pairs));
      }
      errors += (decision == rating::Sprt::Decision::AcceptsH1) != (elo == test.elo1);
    }
    const double rate = elo == test.elo0 ? test.alpha : test.beta;
    std::cout << fmt::format("true Elo {}: {} wrong decisions of {}\n", elo, errors, kRuns);
    EXPECT_NEAR(errors, rate * kRuns, 3 * std::sqrt(rate * kRuns)) << elo;
  }
}

TEST(Estimate, EqualsFastchessOnTheSamePairs) {
  /// What fastchess 1.8.2 computes. The LLRs are for the bounds 0 and 2.
  struct Row {
    std::array<std::int64_t, 5> pairs;
    double elo, elo_margin, nelo, nelo_margin, logistic_llr, normalized_llr;
  };
  for (const Row& row : {Row{{0, 1, 9, 14, 29}, 281.562, 72.163, 399.956, 66.141, 0.304, 0.351},
                         {{223, 9863, 21279, 10037, 246}, 0.918, 1.206, 1.795, 2.359, -0.434, 1.097},
                         {{871, 26175, 55983, 26678, 821}, 0.633, 0.752, 1.220, 1.448, -4.980, 0.804},
                         {{12, 140, 410, 131, 7}, -4.715, 9.058, -9.478, 18.199, -0.536, -0.243}}) {
    const rating::NormalEstimate found = rating::normal_estimate(row.pairs);
    const auto llr = [&](rating::Sprt::Model model) {
      return rating::Sprt{.elo1 = 2, .model = model}.log_likelihood_ratio(row.pairs);
    };
    const std::vector ours{found.elo.value,
                           found.elo.margin,
                           found.nelo.value,
                           found.nelo.margin,
                           llr(rating::Sprt::Model::Logistic),
                           llr(rating::Sprt::Model::Normalized)};
    EXPECT_THAT(ours, testing::Pointwise(testing::DoubleNear(0.002),
                                         std::vector{row.elo, row.elo_margin, row.nelo, row.nelo_margin,
                                                     row.logistic_llr, row.normalized_llr}));
  }
  EXPECT_FALSE(rating::normalized_elo({.draws = 4, .pairs = {0, 0, 2, 0, 0}}));
}

TEST(Estimate, IntervalHoldsTheTrueEloNineteenTimesInTwenty) {
  Random random(8);
  for (const int pairs : {25, 200}) {
    int held = 0;
    for (int run = 0; run < 2000; ++run) {
      const rating::Estimate found = *rating::estimate(play_pairs(random, 30, pairs));
      held += found.low <= 30 && found.high >= 30;
    }
    EXPECT_NEAR(held, 1900, 45) << pairs;
  }
}

TEST(Estimate, StaysUncertainAfterAFewEqualResults) {
  const rating::Estimate sweep = *rating::estimate({.wins = 4, .pairs = {0, 0, 0, 0, 2}});
  EXPECT_TRUE(std::isinf(sweep.elo));
  EXPECT_LT(sweep.low, 0);
  EXPECT_LT(sweep.los, 0.95);
  EXPECT_EQ(rating::estimate({.draws = 4, .pairs = {0, 0, 2, 0, 0}})->los, 0.5);
  EXPECT_FALSE(rating::estimate({.wins = 1}));
  EXPECT_NEAR(rating::elo_of(0.64), 100, 0.1);
}

TEST(Ratings, AreThoseThatExplainTheScores) {
  const double truth[] = {150, 0, -30, -120};
  Crosstable table(4, std::vector<rating::Results>(4));
  for (int row = 0; row < 4; ++row)
    for (int column = 0; column < 4; ++column) {
      const std::int64_t wins = std::llround(10'000 * rating::expected_score(truth[row] - truth[column]));
      if (row != column && row + column != 3) table[row][column] = {.wins = wins, .losses = 10'000 - wins};
    }
  for (int row = 0; row < 4; ++row) EXPECT_NEAR(fit_ratings(table)[row].elo, truth[row], 0.1);
  const std::vector<Rating> sweep = fit_ratings({{{}, {.wins = 4}}, {{.losses = 4}, {}}});
  EXPECT_NEAR(sweep[0].elo - sweep[1].elo, rating::elo_of(4.5 / 5), 0.1);
}

TEST(Schedule, FollowsBergersTables) {
  for (const auto& [players, expected] : {std::pair(4, "1-4 2-3 / 4-3 1-2 / 2-4 3-1"),
                                          {5, "2-5 3-4 / 5-3 1-2 / 3-1 4-5 / 1-4 2-3 / 4-2 5-1"},
                                          {6, "1-6 2-5 3-4 / 6-4 5-3 1-2 / 2-6 3-1 4-5 / 6-5 1-4 2-3 / 3-6 4-2 5-1"}}) {
    const Schedule schedule(event_of(Format::RoundRobin, players, 2));
    std::string text;
    for (std::int64_t number = 0; number < schedule.size() / 2; ++number) {
      const Pairing game = schedule[number];
      const Pairing back = schedule[number + schedule.size() / 2];
      text += number == 0 ? "" : schedule[number - 1].round == game.round ? " " : " / ";
      text += fmt::format("{}-{}", game.players[Color::Red] + 1, game.players[Color::Black] + 1);
      EXPECT_EQ(back.pair, game.pair);
      EXPECT_EQ(back.players[Color::Red], game.players[Color::Black]);
    }
    EXPECT_EQ(text, expected);
  }
}

TEST(Schedule, ShardsShareOutEveryGameOnce) {
  for (const Format format : {Format::Gauntlet, Format::RoundRobin}) {
    Settings settings = event_of(format, 5, 7);
    std::vector<int> owners(Schedule(settings).size());
    for (int shard = 1; shard <= 3; ++shard) {
      settings.shard = {shard, 3};
      const Schedule schedule(settings);
      std::int64_t size = 0;
      for (std::int64_t number = 0; number < schedule.size(); ++number) {
        if (!schedule.in_shard(schedule[number])) continue;
        ++owners[number];
        ++size;
      }
      EXPECT_EQ(size, schedule.shard_size());
    }
    EXPECT_THAT(owners, testing::Each(1));
  }
}

TEST(Standings, MoveLeagueRatingsInTheOrderOfTheSchedule) {
  Settings settings = event_of(Format::RoundRobin, 2, 2);
  settings.conventions = &kEleeyeConventions;
  settings.players = {{.elo = 2000, .k_factor = 20}, {.elo = 2100, .k_factor = 10}};
  Standings standings(settings);
  standings.add({Schedule(settings)[1], {Outcome::BlackWins}});
  EXPECT_EQ(standings.running_elo(0), 2000);
  standings.add({Schedule(settings)[0], {Outcome::RedWins}});
  EXPECT_EQ(standings.running_elo(0), 2024);
  EXPECT_EQ(standings.running_elo(1), 2088);
}

TEST(TimeControl, ReadsBack) {
  for (const char* text : {"3+0.03", "40/60", "40/150+1", "0+1"}) EXPECT_EQ(to_string(*parse_time_control(text)), text);
  EXPECT_EQ(to_string(*parse_time_control("2:30+1")), "150+1");
  for (const char* text : {"", "0", "x", "1+", "-1", "0/5", "1+1+1", "nan"})
    EXPECT_FALSE(parse_time_control(text)) << text;
}

}  // namespace
}  // namespace chuhe::league
