#include <gtest/gtest.h>

#include "common/notation/fen.h"
#include "common/rules/xiangqi/symmetry.h"
#include "engine/eval/hce/chess_weights.h"
#include "engine/eval/hce/xiangqi_weights.h"
#include "engine/train/data/samples.h"
#include "engine/train/data/selfplay.h"
#include "engine/train/data/shard.h"
#include "engine/train/data/start_positions.h"
#include "engine/train/hce/texel_tuner.h"
#include "engine/train/nnue/wdl_fit.h"
#include "tests/support/positions.h"
#include "tests/support/scratch.h"

namespace chuhe::train {
namespace {

Result<SelfPlayProgress> play(const std::string& folder, std::uint64_t games, int threads = 1,
                              std::uint64_t nodes = 50) {
  const SelfPlayPlan<Xiangqi> plan{
      .folder = folder, .seed = 9, .games = games, .games_per_shard = 3, .nodes = nodes, .threads = threads};
  return self_play(plan, [](const SelfPlayProgress&) {});
}

constexpr std::string_view kFirstShard = "seed9-000000.shard";

TEST(SelfPlay, GivesTheSameShardsAfterAKillAndOnMoreThreads) {
  const test::Scratch unbroken, resumed;
  ASSERT_EQ(play(unbroken.path(), 7).value().games, 7U);
  const std::string whole = unbroken.read(kFirstShard);
  for (const std::size_t kept :
       {std::size_t{0}, std::size_t{10}, std::size_t{35}, whole.size() / 2, whole.size() - 1}) {
    resumed.write(kFirstShard, whole.substr(0, kept));
    ASSERT_EQ(play(resumed.path(), 7, 3).value().games, 7U);
    ASSERT_EQ(resumed.files(), unbroken.files());
    for (const std::string& name : unbroken.files())
      EXPECT_TRUE(resumed.read(name) == unbroken.read(name)) << kept << ' ' << name;
  }
}

TEST(SelfPlay, GoesOnAfterAPowerCutLeftZeros) {
  const test::Scratch scratch;
  ASSERT_TRUE(play(scratch.path(), 2));
  scratch.write(kFirstShard, scratch.read(kFirstShard) + std::string(4096, '\0'));
  EXPECT_EQ(play(scratch.path(), 3).value().games, 3U);
  const std::vector<std::string> twice{scratch.path(), scratch.path(".")};
  EXPECT_EQ(read_samples<Xiangqi>(twice).games, 3U);
}

/// The chariots go to and fro, and each move has this score for Red.
ScoredGame<Xiangqi> shuffled_game(int plies, int score, Outcome outcome) {
  const History<Xiangqi> cycle = test::game("", "a0a1 a9a8 a1a0 a8a9");
  ScoredGame<Xiangqi> game{Position<Xiangqi>::start(), outcome};
  for (int ply = 0; ply < plies; ++ply)
    game.moves.push_back({cycle.at(ply % 4 + 1).last_move(), std::int16_t(ply % 2 == 0 ? score : -score)});
  return game;
}

TEST(Samples, SmoothTheResultWithTheLaterScores) {
  for (const int plies : {40, 41}) {
    const std::vector<float> results = smoothed_results(shuffled_game(plies, 0, win_for(Color::Red)));
    ASSERT_EQ(std::ssize(results), plies);
    for (int ply = 0; ply < plies; ++ply)
      EXPECT_NEAR(results[ply], 0.5 + (ply % 2 == 0 ? 0.5 : -0.5) * std::pow(0.97, plies - ply), 1e-5) << ply;
  }
  // A lead that comes to nothing counts for less and less.
  const std::vector<float> drawn = smoothed_results(shuffled_game(200, 250, Outcome::Draw));
  EXPECT_NEAR(drawn[0], 0.731, 0.002);
  EXPECT_NEAR(drawn[1], 0.269, 0.002);
  EXPECT_NEAR(drawn[198], 0.514, 0.002);
  EXPECT_TRUE(smoothed_results(shuffled_game(4, 0, Outcome::Ongoing)).empty());
}

TEST(Samples, LeaveOutPositionsLongAfterTheLastCapture) {
  const test::Scratch scratch;
  ASSERT_TRUE(
      ShardWriter<Xiangqi>::open(scratch.path(kFirstShard), 1).value().append(shuffled_game(40, 0, Outcome::Draw)));
  const Samples<Xiangqi> samples = read_samples<Xiangqi>(std::vector{scratch.path()});
  EXPECT_EQ(samples.training.size() + samples.held_out.size(), 24U);
}

TEST(SelfPlay, FindsAStartEvenIfEveryMasterGameIsOver) {
  const PlayedGame<Xiangqi> dead{test::position("3k5/9/9/9/9/9/9/9/9/4K4 w"), Outcome::Draw};
  Random random(1);
  EXPECT_FALSE(random_start<Xiangqi>({&dead, 1}, random).insufficient_material());
}

TEST(SelfPlay, LeavesAloneWhatItCannotContinue) {
  const test::Scratch scratch;
  ASSERT_TRUE(play(scratch.path(), 2));
  const std::string before = scratch.read(kFirstShard);
  EXPECT_NE(play(scratch.path(), 3, 1, 60).error().message.find("made with other settings"), std::string::npos);
  EXPECT_TRUE(scratch.read(kFirstShard) == before);

  const test::Scratch busy;
  const auto writer = ShardWriter<Xiangqi>::open(busy.path(kFirstShard), 1);
  EXPECT_NE(play(busy.path(), 3).error().message.find("another process is writing it"), std::string::npos);
}

TEST(SelfPlay, GoesOnInAShardOfVersionOne) {
  const test::Scratch scratch;
  ASSERT_TRUE(play(scratch.path(), 2));
  scratch.write(kFirstShard, scratch.read(kFirstShard).replace(8, 1, 1, 1));
  EXPECT_EQ(play(scratch.path(), 3).value().games, 3U);
}

TEST(Distillation, GivesAPositionAndItsMirrorImageOneScoreAndNoResult) {
  const test::Scratch scratch;
  const auto teacher = engine::embedded_network<Xiangqi>();
  const SelfPlayPlan<Xiangqi> plan{.folder = scratch.path(), .games = 30, .distils = true, .evaluation = {teacher}};
  ASSERT_TRUE(self_play(plan, [](const SelfPlayProgress&) {}));
  int compared = 0;
  read_shards<Xiangqi>({&plan.folder, 1}, [&](const ScoredGame<Xiangqi>& line) {
    EXPECT_EQ(line.outcome, Outcome::Ongoing);
    Position<Xiangqi> pos = line.start;
    for (const auto [move, score] : line.moves) {
      const auto image = Position<Xiangqi>::from_setup(mirrored(pos.setup())).value();
      EXPECT_EQ(score, (engine::evaluate(pos, {teacher}) + engine::evaluate(image, {teacher})) / 2) << to_fen(pos);
      pos = pos.after(move);
      ++compared;
    }
  });
  EXPECT_GT(compared, 250);
}

TEST(Shard, ADamagedGameCostsOneGame) {
  const test::Scratch scratch;
  ASSERT_TRUE(play(scratch.path(), 3));
  std::string bytes = scratch.read(kFirstShard);
  bytes[45] ^= 1;
  const std::string path = scratch.write("damaged", bytes);
  const ShardSummary summary = read_shard<Xiangqi>(path, [](const auto&) {}).value();
  EXPECT_EQ(summary.games, 2U);
  EXPECT_EQ(summary.damage.at(0).message, path + ": the game at byte 32 is damaged: its checksum is wrong");

  bytes[8] = 3;
  EXPECT_EQ(read_shard<Xiangqi>(scratch.write("damaged", bytes), [](const auto&) {}).error().message,
            path + ": the shard has version 3, and this program reads up to 2; it needs a newer Chuhe");
}

TEST(ShardWriter, FailsOnceItsFileIsDeleted) {
  const test::Scratch scratch;
  auto writer = ShardWriter<Xiangqi>::open(scratch.path("a.shard"), 1).value();
  const ScoredGame<Xiangqi> game{Position<Xiangqi>::start(), Outcome::Draw};
  EXPECT_TRUE(writer.append(game));
  std::remove(scratch.path("a.shard").c_str());
  EXPECT_FALSE(writer.append(game));
}

TEST(TexelTuner, LearnsWhatDecidesTheGames) {
  // Material is level throughout, and Red wins whenever it has advanced the middle soldier.
  std::vector<PlayedGame<Xiangqi>> games;
  for (int i = 0; i < 60; ++i) {
    const bool advanced = i % 3 != 0;
    games.push_back({test::game("", advanced ? "e3e4" : "a3a4").current(),
                     advanced ? Outcome::RedWins : Outcome::Draw,
                     {test::move("a6a5")}});
  }
  const TunedWeights tuned = tune_hce_weights<Xiangqi>(games, 600).value();
  EXPECT_LT(tuned.held_out_loss, tuned.held_out_loss_before / 2);
  EXPECT_GT(tuned.weights[engine::hce::xiangqi_terms::kPsqt[4 * 5 + 4]].midgame, 20);
}

TEST(TexelTuner, WritesTheHeadersThatTheEngineIsBuiltWith) {
  const auto shipped = [](const std::string& name) {
    return read_file(CHUHE_SOURCE_DIR "/engine/eval/hce/" + name, 1 << 20).value();
  };
  EXPECT_EQ(to_header<Xiangqi>(engine::hce::kXiangqiWeights), shipped("xiangqi_weights.h"));
  EXPECT_EQ(to_header<Chess>(engine::hce::kChessWeights), shipped("chess_weights.h"));
}

TEST(WdlFit, FindsTheModelThatMadeTheGames) {
  const engine::WdlModel truth{{300, 120}, {300, 120}};
  WdlFit fit;
  Random random(1);
  for (int game = 0; game < 40'000; ++game) {
    const int score = 50 * random.between(-12, 12);
    const double luck = random.fraction();
    const Outcome outcome = luck < truth.win_rate(score, 32)        ? Outcome::WhiteWins
                            : luck > 1 - truth.win_rate(-score, 32) ? Outcome::BlackWins
                                                                    : Outcome::Draw;
    fit.add(ScoredGame<Xiangqi>{Position<Xiangqi>::start(), outcome, {{test::move("h2e2"), std::int16_t(score)}}});
  }
  EXPECT_NEAR(fit.model().full_board.midpoint, 300, 10);
  EXPECT_NEAR(fit.model().full_board.spread, 120, 10);
}

}  // namespace
}  // namespace chuhe::train
