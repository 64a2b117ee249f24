// The GPU's source, run on an emulated warp.

#include <set>

#include <gmock/gmock.h>

#include "common/core/strings.h"
#include "engine/train/data/samples.h"
#include "engine/train/data/selfplay.h"
#include "engine/train/gpu/device.h"
#include "tests/support/positions.h"
#include "tests/support/scratch.h"

namespace chuhe::gpu {
namespace {

using testing::HasSubstr;

const SharedLibrary& emulator() {
  static const SharedLibrary library = SharedLibrary::open_file(CHUHE_EMULATED_GPU).value();
  return library;
}

const Api& emulated_api() { return *emulator().find<const Api>("chuhe_gpu"); }

std::shared_ptr<const engine::Network> small_network() {
  return std::make_shared<const engine::Network>(
      engine::load_network<Xiangqi>(CHUHE_SOURCE_DIR "/tests/stored/0.1/xiangqi.net").value());
}

TEST(GpuSelfPlay, PassesItsSelfCheckAndFillsAShardThatCanBeResumed) {
  const test::Scratch scratch;
  Device device(emulator(), emulated_api());
  train::SelfPlayPlan<Xiangqi> plan{.folder = scratch.path(),
                                    .games = 2,
                                    .nodes = 1,
                                    .evaluation = {engine::embedded_network<Xiangqi>()},
                                    .device = &device};
  const auto play = [&] { return train::self_play(plan, [](const train::SelfPlayProgress&) {}); };
  const auto first = play();
  ASSERT_TRUE(first) << first.error().message;
  plan.games = 4;
  EXPECT_EQ(play().value().games, 4U);
  std::set<Key> starts;
  std::size_t positions = 0;
  const auto note = [&](const train::ScoredGame<Xiangqi>& game) {
    starts.insert(game.start.key());
    positions += game.moves.size();
  };
  EXPECT_TRUE(train::read_shards<Xiangqi>({&plan.folder, 1}, note).empty());
  EXPECT_EQ(starts.size(), 4U);
  EXPECT_GT(positions, 40U);
}

/// The emulator with a perft of depth 1 where 2 is asked for, which is also quick.
const char* shallow_probe(const Start* starts, Probe* probes, std::size_t count, int /*depth*/) {
  return emulated_api().probe(starts, probes, count, 1);
}

TEST(GpuSelfPlay, IsRefusedIfItDisagreesWithTheEngine) {
  Api api = emulated_api();
  api.probe = shallow_probe;
  EXPECT_THAT(Device(emulator(), api).load(*small_network()).error().message, HasSubstr("its perft count of "));

  api = emulated_api();
  api.load = [](const Tables& tables, const Weights& weights) {
    Weights wrong = weights;
    wrong.output_scale += 25;
    return emulated_api().load(tables, wrong);
  };
  EXPECT_THAT(Device(emulator(), api).load(*small_network()).error().message, HasSubstr("its static score of "));
  api.max_width = 256;
  EXPECT_THAT(Device(emulator(), api).load(*engine::embedded_network<Xiangqi>()).error().message,
              HasSubstr("run scripts/build-gpu 1024"));
}

TEST(GpuSelfPlay, IsReplayedByTheRules) {
  static std::vector<std::string_view> moves;
  Api api = emulated_api();
  api.play = [](const Start*, Record* records, std::size_t, int, bool (*)(const void*), const void*) -> const char* {
    for (const std::string_view move : moves) records->moves[records->plies++] = 100 << 16 | test::move(move).bits();
    return nullptr;
  };
  Device device(emulator(), api);
  const auto replayed = [&](std::string_view fen, std::string_view line) {
    moves = split_words(line);
    const train::GameStart<Xiangqi> starts[] = {{test::position(fen)}, {test::position(fen)}};
    return device.play(starts, 1, [] { return false; });
  };
  const std::string_view checks = "4k4/9/9/9/9/9/9/9/9/R2K5 w";
  EXPECT_THAT(replayed(checks, "a0b1").error().message, HasSubstr("illegal move"));

  // The second game is not played, and the first goes on past its end by perpetual check.
  const auto games = replayed(checks, "a0a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9").value();
  ASSERT_EQ(games.size(), 1U);
  EXPECT_EQ(games[0].outcome, Outcome::BlackWins);
  EXPECT_EQ(games[0].moves.size(), 9U);

  const auto chased = replayed("4k4/9/c8/9/9/9/9/9/9/1R1K5 w", "b0a0 a7b7 a0b0 b7a7 b0a0 a7b7 a0b0 b7a7 b0a0").value();
  EXPECT_EQ(chased.at(0).outcome, Outcome::Ongoing);
  EXPECT_EQ(chased.at(0).moves.size(), 8U);
}

}  // namespace
}  // namespace chuhe::gpu
