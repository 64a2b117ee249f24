#include <cmath>
#include <filesystem>

#include "common/core/random.h"
#include "league/tune/spsa.h"
#include "tests/league/fixture.h"

namespace chuhe::league {
namespace {

TEST(Spsa, FindsTheBestValuesThroughTheNoiseOfGames) {
  // Each of the first two costs 100 Elo at its start. The third is best at its edge.
  std::vector<TunedOption> options = {{"a", 20, 0, 100, 20}, {"b", 9, 0, 10, 9}, {"c", 0, -50, 50, 0}};
  const auto elo = [](const std::vector<std::int64_t>& values) {
    return -100 * std::pow(double(values[0] - 70) / 50, 2) - 100 * std::pow(double(values[1] - 4) / 5, 2) +
           2 * double(values[2]);
  };
  const SpsaPlan plan{.pairs = 10'000, .rate = 0.004};
  Random random(5);
  for (std::int64_t pair = 0; pair < plan.pairs; ++pair) {
    const Perturbation perturbation = perturb(options, plan, pair);
    ASSERT_LE(std::max(perturbation.values[0][2], perturbation.values[1][2]), 50);
    const double chance = rating::expected_score(elo(perturbation.values[0]) - elo(perturbation.values[1]));
    update_values(options, plan, perturbation,
                  (random.fraction() < chance ? 1 : -1) + (random.fraction() < chance ? 1 : -1));
  }
  EXPECT_NEAR(options[0].value, 70, 12);
  EXPECT_NEAR(options[1].value, 4, 1.2);
  EXPECT_GT(options[2].value, 35);
}

TEST_F(League, TuningRaisesALevelAndIsKept) {
  const Words command = words(
                            "tune --engine depth=2 option.Hash=1 --games 40 --step 0.5 --db t.db --resign score=400 "
                            "moves=1 --max-plies 60 -j 2") +
                        Words{"--vary", "skill level=10,0,20"};
  const test::ProgramRun run = league(command);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::ContainsRegex("^40 of 40 games.*Skill Level +10 +(1[1-9]|20) +[+]"));
  EXPECT_EQ(league(command).out, run.out);

  EXPECT_THAT(league(command + words("--seed 2")).err, HasSubstr("other settings (seed)"));
  EXPECT_THAT(league(command + words("--vary Ponder")).err, HasSubstr("no numeric option 'Ponder'"));
  EXPECT_THAT(league(command + words("--vary Hash=9,1,4")).err, HasSubstr("with the start inside a range"));
  const Result<FileHandle> lock = lock_file(folder.path("t.db"), "r+b");
  EXPECT_THAT(league(command).err, HasSubstr("another league is writing it"));
}

TEST_F(League, TuningRetriesAnEngineThatFailsToStart) {
  // The database appears after the engine has been checked, so only the starts for games fail.
  const auto tune_with_failed_starts = [&](int count) {
    const std::string script = fmt::format(
        "if [ -e {0}.db ]; then echo >>{0}.starts; [ $(wc -l <{0}.starts) -gt {0} ] || exit 7; fi\nexec {1}", count,
        client::shell_quoted(kMock));
    folder.write_script("flaky", script);
    return league(words(fmt::format(
        "tune --engine cmd=./flaky proto=uci depth=1 --vary Hash --games 3 --max-plies 2 --db {}.db", count)));
  };
  const test::ProgramRun recovered = tune_with_failed_starts(2);
  EXPECT_EQ(recovered.status, 0) << recovered.err;
  EXPECT_THAT(recovered.out, testing::StartsWith("4 of 4 games"));
  EXPECT_EQ(folder.read("2.starts"), "\n\n\n\n");

  const test::ProgramRun stopped = tune_with_failed_starts(3);
  EXPECT_EQ(stopped.status, 2);
  EXPECT_THAT(stopped.err, HasSubstr("could not be started in 3 attempts"));
}

TEST_F(League, TuningStartsFromTheGivenValue) {
  EXPECT_THAT(
      league(words("tune --engine depth=1 option.Contempt=50 --vary Contempt --games 2 --max-plies 2 --db t")).out,
      testing::ContainsRegex("Contempt +50 "));
}

}  // namespace
}  // namespace chuhe::league
