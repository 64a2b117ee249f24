#include <gmock/gmock.h>

#include "tests/support/run_program.h"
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
  for (const char* part : {"a3a4 $4", "h1h9", "{中炮\n[%eval", "g3g4"}) EXPECT_THAT(run.out, HasSubstr(part));
  EXPECT_THAT(run.err, HasSubstr("game 1: Red (甲): accuracy"));
}

TEST(XqftoolsAnnotate, ReviewsChessBesideXiangqi) {
  const std::string chess =
      "[White \"A\"]\n1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=Q O-O 6. Bd3 Rxb8 7. Nf3 Qxd3 *\n\n";
  const test::ProgramRun run = annotate({}, chess + kGame);
  EXPECT_EQ(run.status, 0) << run.err;
  for (const char* part : {"White (A): accuracy", "O-O ", "Be7 $4", "a3a4 $4"}) EXPECT_THAT(run.out, HasSubstr(part));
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
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr("{中炮}"), HasSubstr("a0a1"), Not(HasSubstr("%eval"))));
}

}  // namespace
}  // namespace chuhe
