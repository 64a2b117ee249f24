#include "tests/league/fixture.h"

namespace chuhe::league {
namespace {

constexpr std::string_view kStartFen = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";

TEST_F(League, ScoresASuiteAndReportsItsBrokenLines) {
  folder.write("s.epd", fmt::format("{0} - - bm b2e2 炮二平五; id \"a;b\";\n"
                                    "{0} - - 0 1 ; bm c3c4 ; dm 4 ; id sooner\n"
                                    "{0} - - dm 2;\n"
                                    "{0} - - am h2e2;\n"
                                    "; remark\nh2e2 {0}\n"
                                    "{0}\n"
                                    "{0} - - bm a0a5;\n",
                                    kStartFen));
  const test::ProgramRun run = league(Words{"suite"} + mock("line=h2e2 'score=mate 3'", "depth=1") + Words{"s.epd"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, testing::StartsWith("s.epd:8: bm: "));
  EXPECT_THAT(run.out,
              testing::ContainsRegex("Hit[^\n]*a;b\n[^\n]*Hit[^\n]*\n[^\n]*Miss[^\n]*\n[^\n]*Miss[^\n]*\n[^\n]*Hit"));
  EXPECT_THAT(run.out, HasSubstr("Solved 3 of 5 (60.0 %); 1 more have no answer, with 462 nodes"));
}

TEST_F(League, PlaysTheMovesAfterASuitesFen) {
  folder.write("s.txt", fmt::format("h2e2\t{0} moves b0c2 b9c7\nposition startpos moves b0c2 b9c7; bm h2e2\n"
                                    "h2e2 {0} moves a0a5\nh2e2 9/9/9/9/9/9/9/9/9/8 w\nhello\n",
                                    kStartFen));
  const test::ProgramRun run = league(words("suite s.txt") + mock("line=h2e2", "depth=1"));
  EXPECT_THAT(run.out, testing::ContainsRegex("(Hit[^\n]* r1bakabnr/[^\n]*\n[^\n]*){2}Solved 2 of 2"));
  EXPECT_THAT(run.err,
              testing::ContainsRegex("s.txt:3: [^\n]*a0a5.*s.txt:4: [^\n]*rank.*s.txt:5: the line has no FEN"));
}

TEST_F(League, GoesOnWithASuiteAfterACrash) {
  folder.write("s.txt", fmt::format("h2e2 {0}\nh2e2 {0}\nh2e2 {0}\n", kStartFen));
  const test::ProgramRun run = league(words("suite s.txt") + mock("line=h2e2 fault=crash at=2"));
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("s.txt:2: the engine "));
  EXPECT_THAT(run.out, HasSubstr("Solved 2 of 3"));
}

TEST_F(League, MakesAndRunsSuitesAsElephantEyesToolsDo) {
  folder.write("games/a.PGN",
               "[Red \"甲\"]\n[Black \"乙\"]\n[Result \"0-1\"]\n1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 0-1\n");
  folder.write("MAKETEST.INI", "Folder=GAMES\nOutput=test.txt\nWinMove=On\nSkipHead=2\nSkipTail=1\n");
  EXPECT_EQ(league(words("make-suite MAKETEST.INI")).status, 0);
  const std::string fen = "rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R b";
  EXPECT_EQ(folder.read("test.txt"), fmt::format("; a.PGN: 甲 0-1 乙 <-\ni9h9 {}\n", fen));
  EXPECT_EQ(league(words("make-suite games --by 乙 --skip-head 2 --skip-tail 1")).out,
            fen + " - - bm i9h9; id \"a.PGN game 1 ply 4\";\n");
  folder.write("b.pgn", "[Red \"許 銀川\"]\n1. h2e2 h9g7 *");
  EXPECT_THAT(league(words("make-suite b.pgn --by 许银")).out,
              testing::EndsWith("bm h2e2; id \"b.pgn game 1 ply 1\";\n"));
  EXPECT_EQ(league(words("make-suite games --moves-of draw")).status, 2);

  folder.write("UCCITEST.INI", "Positions=test.txt\nEngine=" CHUHE_BIN_DIR
                               "/chuhe\nCommand=go depth 2\nNodes=On\n"
                               "Init=setoption usebook false\n");
  const test::ProgramRun run = league(words("suite UCCITEST.INI"));
  EXPECT_THAT(run.out, testing::ContainsRegex("\n     1 i9h9 [a-i0-9]{4} (Hit |Miss) +[1-9][0-9]* " + fen +
                                              "\n=+\n Total +[01] Hits"))
      << run.err;
}

}  // namespace
}  // namespace chuhe::league
