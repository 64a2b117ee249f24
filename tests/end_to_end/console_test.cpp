#include "tests/end_to_end/host.h"

namespace chuhe::test {
namespace {

Lines console(std::string_view input) {
  Child program({kEngine});
  program.send(input);
  Lines lines = program.finish();
  EXPECT_EQ(program.exit_status(), 0);
  return lines;
}

Lines run(Lines arguments, int expected_status = 0) {
  arguments.insert(arguments.begin(), kEngine);
  Child program(arguments);
  Lines lines = program.finish();
  EXPECT_EQ(program.exit_status(), expected_status);
  return lines;
}

TEST(Console, RepliesToAMoveAndTakesBothBack) {
  const Lines lines = console("depth 3\nH2-E2\nfen\nundo\nfen");
  EXPECT_EQ(containing(lines, "Chuhe plays").size(), 1U);
  EXPECT_EQ(containing(lines, "/1C2C4/9/RNBAKABNR w").size(), 1U);
  EXPECT_EQ(lines.back(), "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1");
}

TEST(Console, HintsAndSaysWhyTheGameEnded) {
  const Lines lines = console("fen 4k4/R8/9/9/9/9/9/9/9/1R1K5 w\nhint\nb0b9\ngo");
  EXPECT_EQ(containing(lines, "Red mates in 1").size(), 1U);
  EXPECT_EQ(containing(lines, "1-0 Red wins by checkmate.").size(), 1U);
  EXPECT_EQ(lines.back(), "The game is over; type `new` or `undo`.");
}

TEST(Console, TakesAndShowsEveryNotation) {
  const Lines lines =
      console("manual\n炮二平五\n馬8進7\nN2+3\nRh9\nc3-c4\nhistory\nnotation wxf\nhistory\nnotation san\nhistory");
  EXPECT_EQ(containing(lines, "1.  h2e2"),
            (Lines{"1.  h2e2 炮二平五  h9g7 马８进７", "1.  h2e2 C2.5  h9g7 N8+7", "1.  h2e2 Che2  h9g7 Hg7"}));
  EXPECT_EQ(containing(lines, "3.  c3c4").size(), 3U);
}

TEST(Console, OpensAsRedWhenTheUserTakesBlack) {
  const Lines lines = console("depth 2\nnew black");
  EXPECT_TRUE(lines.front().starts_with("Chuhe plays"));
  EXPECT_TRUE(lines.back().ends_with("b    a"));
}

TEST(Console, NamesWhatItRefuses) {
  const Lines lines = console("a0a5\ndance\nundo\nfen x\ngo");
  ASSERT_EQ(lines.size(), 5U);
  EXPECT_NE(lines[0].find("the chariot cannot move"), std::string::npos);
  EXPECT_EQ(lines[1], "'dance' is neither a move nor a command; try `help`.");
  EXPECT_EQ(lines[2], "There is no move to take back.");
  EXPECT_EQ(lines[3], "Position refused: the FEN 'x' has 1 rank instead of 10.");
  EXPECT_TRUE(lines[4].starts_with("The last position was refused"));
}

TEST(Console, GivesWayToALateHandshake) {
  EXPECT_EQ(console("help uci\n\nucci").back(), "ucciok");
  EXPECT_EQ(console("position fen x\nucci\ngo depth 1").back(), "nobestmove");
}

TEST(CommandLine, PerftEndsWithTheCount) {
  EXPECT_EQ(run({"perft", "3"}).back(), "79666");
  EXPECT_EQ(run({"perft", "0"}), Lines{"1"});
  EXPECT_EQ(run({"perft", "1", "--game", "chess", "--fen", "4k3/8/8/8/8/8/8/4K2R w K - 0 1"}).back(), "15");
}

TEST(CommandLine, WrongUsageIsNamed) {
  EXPECT_EQ(run({"perft", "x"}, 2), Lines{"chuhe: the depth 'x' is not a whole number"});
  EXPECT_EQ(run({"perft", "1", "--fen"}, 2), Lines{"chuhe: --fen needs a value"});
  EXPECT_EQ(run({"--game=go"}, 2), Lines{"chuhe: --game: 'go' is neither xiangqi nor chess"});
  EXPECT_EQ(run({"--fast"}, 2), Lines{"chuhe: there is no option '--fast'; see --help"});
  EXPECT_EQ(containing(run({"--help"}), "Examples:").size(), 1U);
}

TEST(CommandLine, BenchCountsTheSameOnEveryKernel) {
  const std::string declaration = containing(Host("uci").greeting, "name Kernel").at(0);
  const auto words = split_words(declaration);
  const auto count = [](std::string_view kernel) {
    return std::string(split_words(run({"bench", "7", "--option", fmt::format("Kernel={}", kernel)}).back()).front());
  };
  const std::string expected = count("scalar");
  for (std::size_t i = 1; i < words.size(); ++i)
    if (words[i - 1] == "var") {
      EXPECT_EQ(count(words[i]), expected) << words[i];
    }
}

}  // namespace
}  // namespace chuhe::test
