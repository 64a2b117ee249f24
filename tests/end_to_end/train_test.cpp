#include "tests/end_to_end/host.h"
#include "tests/support/scratch.h"

namespace chuhe::test {
namespace {

Lines train(Lines arguments, int expected_status = 0) {
  arguments.insert(arguments.begin(), CHUHE_BIN_DIR "/chuhe-train");
  Child program(arguments);
  Lines lines = program.finish();
  EXPECT_EQ(program.exit_status(), expected_status) << testing::PrintToString(lines);
  return lines;
}

TEST(TrainProgram, MakesANetworkThatTheEnginePlaysWith) {
  const Scratch scratch;
  const std::string data = scratch.path("data");
  const std::string network = scratch.path("new.net");
  EXPECT_TRUE(train({"selfplay", "-o", data, "--games", "150", "--nodes", "1", "--shard-games", "75"})
                  .back()
                  .starts_with("150 games"));
  EXPECT_EQ(train({"selfplay", "-o", data, "--games", "150", "--nodes", "1", "--shard-games", "75"}).back(),
            "150 games, 0 new positions");
  EXPECT_EQ(
      containing(train({"train", data, "--from", "embedded", "--epochs", "1", "-o", network}), "held-out loss").size(),
      2U);

  Host engine("uci");
  EXPECT_EQ(engine.replies_to("setoption name EvalFile value " + network), Lines{});
  EXPECT_TRUE(answers_legally(engine.ask("go depth 3"), ""));

  EXPECT_EQ(containing(train({"train", data, "--from", network, "-o", network}, 2), "would overwrite").size(), 1U);
  const std::string foreign = scratch.write("data/foreign.shard", "some text");
  EXPECT_EQ(train({"train", data, "--epochs", "0"}, 1).front(), foreign + ": not a Chuhe shard");
}

}  // namespace
}  // namespace chuhe::test
