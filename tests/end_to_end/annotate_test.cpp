#include <gmock/gmock.h>

#include "common/client/scale.h"
#include "tests/support/run_program.h"
#include "tests/support/scaled_engine.h"
#include "tests/support/scratch.h"

namespace chuhe {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Red's fifth move gives a chariot away.
constexpr const char* kGame =
    "[Red \"甲\"]\n1. h2e2 {中炮} (1. g3g4) h9g7 2. h0g2 i9h9 3. i0i1 c6c5 4. i1h1 h7i7 5. a3a4 h9h1 0-1\n";

test::ProgramRun annotate(std::vector<std::string> words, std::string_view input) {
  words.insert(words.begin(), {CHUHE_BIN_DIR "/xqftools", "annotate", "--nodes", "2000"});
  return test::run_program(words, input);
}

TEST(XqftoolsAnnotate, MarksTheLossOfAChariot) {
  const test::ProgramRun run = annotate({}, kGame);
  EXPECT_EQ(run.status, 0) << run.err;
  for (const char* part : {"A3-A4 $4", "Better was h1h9", "{中炮\n[%eval", "G3-G4"})
    EXPECT_THAT(run.out, HasSubstr(part));
  EXPECT_THAT(run.err, HasSubstr("game 1: Red (甲): accuracy"));
}

TEST(XqftoolsAnnotate, MarksAMoveLateInAGameThatIsSentInPart) {
  // Only the end of so long a game is sent. The capture at ply 303 makes the draw by the move limit void.
  std::string game = "[Red \"a\"]\n";
  for (int round = 0; round < 75; ++round) game += "b0c2 b9c7 c2b0 c7b9 ";
  const test::ProgramRun run = annotate({}, game + "e3e4 e6e5 e4e5 h7i7 i0i1 h9g7 i1h1 i9h9 h2i2 a6a5 a3a4 h9h1 *");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("156. A3-A4 $4"));
}

TEST(XqftoolsAnnotate, WritesProseWhereReadersKnowNoCommands) {
  const std::string reviewed = annotate({}, kGame).out;
  const auto convert = [](std::string_view option, std::string_view input) {
    return test::run_program({CHUHE_BIN_DIR "/xqftools", "convert", "-", std::string(option)}, input).out;
  };
  for (const char* option : {"--to=xqf", "--to=cbr", "--to=cbl", "--to=dhtmlxq", "--classic"})
    EXPECT_THAT(
        convert("--to=json", convert(option, reviewed)),
        testing::AllOf(HasSubstr("Engine score: Black leads by"), HasSubstr("Better was h1h9"), Not(HasSubstr("[%"))))
        << option;
}

TEST(XqftoolsAnnotate, ReviewsChessBesideXiangqi) {
  const std::string chess =
      "[White \"A\"]\n1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=Q O-O 6. Bd3 Rxb8 7. Nf3 Qxd3 *\n\n";
  const test::ProgramRun run = annotate({}, chess + kGame);
  EXPECT_EQ(run.status, 0) << run.err;
  for (const char* part : {"White (A): accuracy", "O-O ", "Be7 $4", "A3-A4 $4"}) EXPECT_THAT(run.out, HasSubstr(part));
}

TEST(XqftoolsAnnotate, WritesNothingWithoutAnEngine) {
  const test::Scratch scratch;
  const test::ProgramRun run = annotate({"--engine", scratch.path("none"), "-o", scratch.path("out.pgn")}, kGame);
  EXPECT_EQ(run.status, 2);
  EXPECT_TRUE(scratch.files().empty());
}

TEST(XqftoolsAnnotate, TrustsNoEngineThatPlaysAnotherGame) {
  const test::Scratch scratch;
  const std::pair<std::string, std::string> cases[] = {
      {"echo info depth 1 score cp 30; echo bestmove e2e4", "the engine gave the illegal move"},
      {"echo bestmove 0000", "not reviewed: the engine gave no scores"}};
  for (const auto& [on_go, message] : cases) {
    const std::string script = scratch.write(
        "engine.sh", "while read -r word _; do case $word in uci) echo uciok;; isready) echo readyok;; go) " + on_go +
                         ";; esac; done");
    const test::ProgramRun run = annotate({"--engine", "sh", "--engine", "arg=" + script}, kGame);
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_THAT(run.out, Not(HasSubstr("%review")));
  }
}

TEST(XqftoolsAnnotate, MarksAStalemateThatThrowsAWinAway) {
  const test::Scratch scratch;
  const std::string script = scratch.write("engine.sh",
                                           "while read -r word _; do case $word in uci) echo uciok;; isready) echo "
                                           "readyok;; go) echo info score mate 1; echo bestmove g1g7;; esac; done");
  const test::ProgramRun run = annotate({"--engine", "sh", "--engine", "arg=" + script},
                                        "[FEN \"7k/5K2/8/8/8/8/8/6Q1 w - - 0 1\"]\n1. Qg6 1/2-1/2\n");
  EXPECT_THAT(run.out, HasSubstr("Qg6 $4")) << run.err;
}

TEST(XqftoolsAnnotate, KeepsTheGamesThatItCannotReview) {
  const test::Scratch scratch;
  const std::string dies = scratch.write(
      "dies.sh",
      "while read -r word _; do case $word in uci) echo uciok;; isready) echo readyok;; go) exit 3;; esac; done");
  const test::ProgramRun run = annotate({"--engine", "sh", "--engine", "arg=" + dies},
                                        kGame + std::string("[FEN \"9/9/9/9/9/9/9/9/9/R8 w\"]\n1. a0a1 *\n"));
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("game 1: not reviewed: the engine exited with status 3"));
  EXPECT_THAT(run.err, HasSubstr("game 2: not reviewed"));
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr("{中炮}"), HasSubstr("A0-A1"), Not(HasSubstr("%eval"))));
}

TEST(XqftoolsAnnotate, AnEnginesUnitChangesNoMark) {
  const test::Scratch scratch;
  const std::string games = kGame + std::string("\n[White \"A\"]\n1. e4 e5 2. f4 f6 3. fxe5 fxe5 4. Qh5+ g6 *\n");
  const test::ProgramRun once = annotate({"--engine", test::scaled_engine(scratch, 1)}, games);
  EXPECT_THAT(once.out, HasSubstr("A3-A4 $4")) << once.err;
  const std::string tripled = test::scaled_engine(scratch, 3);
  EXPECT_EQ(annotate({"--engine", tripled}, games).out, once.out);
  EXPECT_NE(annotate({"--engine", tripled, "--engine", "scale=1"}, games).out, once.out);
}

TEST(EngineScale, ChuhesOwnIsOne) {
  const test::Scratch scratch;
  const client::EngineSettings chuhe{.launch = {test::scaled_engine(scratch, 1)}};
  const char* const advice = "divide the sum in common/client/scale.cpp by the measured scale";
  EXPECT_NEAR(client::measure_scale<Xiangqi>(chuhe).value(), 1, 0.02) << advice;
  EXPECT_NEAR(client::measure_scale<Chess>(chuhe).value(), 1, 0.02) << advice;
  for (const int senseless : {0, -1})
    EXPECT_EQ(client::measure_scale<Xiangqi>({.launch = {test::scaled_engine(scratch, senseless)}}), std::nullopt);
}

}  // namespace
}  // namespace chuhe
