#include <set>

#include "common/rules/judge.h"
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

TEST(Console, PlaysChessInSan) {
  const Lines lines = console("game chess\nhelp\nmanual\nf3\ne7e5\ng4\ndepth 3\ngo\nhistory");
  EXPECT_EQ(containing(lines, "such as e4, Nf3").size(), 1U);
  EXPECT_EQ(containing(lines, "Chuhe plays d8h4 Qh4# (Black mates in 1").size(), 1U);
  EXPECT_EQ(containing(lines, "4  .  .  .  .  .  .  P  q").size(), 1U);
  EXPECT_EQ(containing(lines, "0-1 Black wins by checkmate.").size(), 1U);
  EXPECT_EQ(lines.back(), "2.  g2g4 g4  d8h4 Qh4#");
}

TEST(Console, NamesChessmenInChineseOnRequest) {
  const Lines lines = console("game chess\nmanual\npieces chinese\n马f3\n兵e5\n马f4\nhistory");
  EXPECT_EQ(containing(lines, "no such white knight can move to f4").size(), 1U);
  EXPECT_EQ(containing(lines, "8 [车][马][象][后][王][象][马][车]").size(), 2U);
  EXPECT_EQ(lines.back(), "1.  g1f3 马f3  e7e5 e5");
}

TEST(Console, PlaysThePromotionVariant) {
  const Lines lines = console("game promotion\nmanual\nfen 3k5/9/9/9/9/9/9/9/9/2B1K4 w\n相七变兵\nhistory\nfen");
  EXPECT_EQ(containing(lines, "1.  c0c0 相七变兵").size(), 1U);
  EXPECT_TRUE(lines.back().starts_with("3k5/9/9/9/9/9/9/9/9/2P1K4 b"));
}

TEST(Console, BreaksTheEvaluationDown) {
  for (const std::string_view setting : {"position fen 4k4/9/9/9/9/9/9/9/9/R2K5 w", "game chess\nposition move e4"}) {
    const Lines terms = console(fmt::format("{}\neval", setting));
    EXPECT_NE(terms.at(terms.size() - 2).find("the hand-crafted evaluation"), std::string::npos);
    EXPECT_TRUE(terms.back().starts_with("Final evaluation ")) << terms.back();
    EXPECT_EQ(containing(console(fmt::format("{}\neval pieces", setting)), " on a0").size(),
              setting.starts_with("game") ? 0U : 1U);
  }
}

Lines chess_script(std::string_view input) {
  Child program({kEngine, "--game", "chess"});
  program.send(input);
  return program.finish();
}

TEST(Scripts, SetAndShowPositionsWithoutAReply) {
  EXPECT_EQ(console("position move h2e2\nposition move 马8进7\nengine perft 1"),
            Lines{std::to_string(game("", "h2e2 h9g7").current().count_legal_moves())});
  EXPECT_EQ(chess_script("position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\nposition move e1g1\nposition show").back(),
            "Fen: 4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
  EXPECT_EQ(chess_script("engine perft 3\nengine perft 0"), (Lines{"8902", "1"}));
}

TEST(Scripts, EvaluateForTheSideThatMovesFirst) {
  for (const std::string_view side : {"w", "b"})
    for (const std::string& score :
         chess_script(fmt::format("position fen 4k3/8/8/8/8/8/8/Q3K3 {}\nengine eval 0\nengine eval 4", side)))
      EXPECT_GT(std::stoi(score), 500);
  EXPECT_EQ(console("position fen 4k4/R8/9/9/9/9/9/9/9/1R1K5 w\nengine eval 3\nposition move b0b9\nengine eval 3"),
            (Lines{"31999", "32000"}));
  const Lines twice = console("engine eval 6\nengine eval 6");
  EXPECT_EQ(twice.at(0), twice.at(1));
}

TEST(Scripts, ShareADistributionAmongAllMoves) {
  const Lines lines = chess_script("position fen 4k3/8/8/3r4/4Q3/8/8/K7 b\nposition move e8d8\nengine moves_eval 3");
  ASSERT_EQ(std::ssize(lines), game<Chess>("4k3/8/8/3r4/4Q3/8/8/K7 b", "e8d8").current().count_legal_moves());
  EXPECT_TRUE(lines.front().starts_with("e4d5 "));
  double total = 0;
  double last = 1;
  for (const std::string& line : lines) {
    const double share = std::stod(std::string(split_words(line).at(2)));
    EXPECT_LE(share, std::exchange(last, share));
    total += share;
  }
  EXPECT_NEAR(total, 1, 1e-4);
}

TEST(Scripts, PlayAGameToItsResult) {
  std::string commands;
  for (int ply = 0; ply < 100; ++ply) commands += "engine play_best 4\n";
  const Lines lines = chess_script("position fen 4k3/8/8/8/8/8/8/RR2K3 w\n" + commands);
  History<Chess> played = game<Chess>("4k3/8/8/8/8/8/8/RR2K3 w");
  for (const std::string& line : lines)
    if (!judge(played).over())
      played.push(move<Chess>(line));
    else
      EXPECT_EQ(line, "1-0");
  EXPECT_EQ(judge(played).reason, Reason::Checkmate);
}

TEST(Scripts, ErrorsAreMarked) {
  const Lines lines = console("engine eval x\nengine dance 2\nposition move a0a5\nposition fen x\nengine eval 1");
  EXPECT_EQ(lines.size(), 5U);
  for (const std::string& line : lines) EXPECT_TRUE(line.starts_with("error: ")) << line;
}

TEST(CommandLine, PerftEndsWithTheCount) {
  EXPECT_EQ(run({"perft", "3"}).back(), "79666");
  EXPECT_EQ(run({"perft", "0"}), Lines{"1"});
  EXPECT_EQ(run({"perft", "1", "--game", "chess", "--fen", "4k3/8/8/8/8/8/8/4K2R w K - 0 1"}).back(), "15");
}

TEST(CommandLine, WrongUsageIsNamed) {
  EXPECT_EQ(run({"perft", "x"}, 2), Lines{"chuhe: the depth 'x' is not a whole number"});
  EXPECT_EQ(run({"perft", "1", "--fen"}, 2), Lines{"chuhe: --fen needs a value"});
  EXPECT_EQ(run({"--game=go"}, 2), Lines{"chuhe: --game: 'go' is not a game; choose one of xiangqi, chess, promotion"});
  EXPECT_EQ(run({"--fast"}, 2), Lines{"chuhe: there is no option '--fast'; see --help"});
  EXPECT_EQ(containing(run({"--help"}), "Examples:").size(), 1U);
}

TEST(CommandLine, EveryGameHasItsBench) {
  std::set<std::string> counts;
  for (const std::string game : {"xiangqi", "chess", "promotion"})
    counts.emplace(split_words(run({"bench", "3", "--game", game}).back()).front());
  EXPECT_EQ(counts.size(), 3U);
}

TEST(CommandLine, BenchTakesADepthOrPikafishsArguments) {
  const std::string count = containing(run({"bench", "3"}), "Nodes searched").at(0);
  EXPECT_EQ(containing(run({"bench", "16", "1", "3", "default", "depth"}), "Nodes searched"), Lines{count});
  EXPECT_EQ(containing(console("bench 16 1 3"), "Nodes searched"), Lines{count});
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
