#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/run_program.h"
#include "tests/support/scratch.h"

namespace chuhe::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kGames = R"([Red "胡荣华"][Black "Lee"][Event "全国赛"][Date "1986.01.02"]
1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 {屏风马} 1-0

[Red "=1+1"][Black "胡榮華"][Event "a \"b\", c"][Date "1979"]
1. h2e2 h9g7 2. h0g2 g6g5 0-1

[Red "许银川"][Black "胡荣华"]
1. g0e2 h7d7 1/2-1/2
)";

class Search : public testing::Test {
 protected:
  Search() {
    scratch.write("games/a.pgn", kGames);
    done("xqftools index games -o g.db");
  }

  ProgramRun shell(const std::string& line) const {
    return run_program({"bash", "-c", "PATH=$0:$PATH; " + line, CHUHE_BIN_DIR}, "", scratch.path());
  }
  /// What a line that has to succeed prints: its results, then its messages.
  std::string done(const std::string& line) const {
    const ProgramRun ran = shell(line);
    EXPECT_EQ(ran.status, 0) << line << '\n' << ran.err;
    return ran.out + ran.err;
  }
  std::string refusal(const std::string& line) const {
    const ProgramRun ran = shell(line);
    EXPECT_EQ(ran.status, 2) << line;
    return ran.err;
  }

  Scratch scratch;
};

TEST_F(Search, FindListsTheSameFromFilesAndDatabase) {
  for (const std::string source : {"g.db", "games/a.pgn", "<games/a.pgn"}) {
    EXPECT_EQ(done("xqftools find --player 胡荣华 --pieces Ce2,ng7 --sort date " + source),
              "number  red     black   event     date        result  opening           ply\n"
              "     2  =1+1    胡榮華  a \"b\", c  1979        0-1     B05 中炮对进左马    2\n"
              "     1  胡荣华  Lee     全国赛    1986.01.02  1-0     C00 中炮对屏风马    2\n"
              "2 of 3 games match; Red won 1, drew 0 and lost 1 (50.0%)\n"
              "胡荣华 won 2, drew 0 and lost 0 (100.0%)\n");
    EXPECT_THAT(done("xqftools find --reverse --limit 1 " + source),
                AllOf(HasSubstr("许银川"), Not(HasSubstr("Lee")), HasSubstr("3 of 3"), HasSubstr("only the first is")));
    EXPECT_EQ(done("xqftools find --date 2000 " + source),
              "0 of 3 games match\n--date left out 1 game without a date\nno game matches the filters\n");
  }
}

TEST_F(Search, FindWritesJsonCsvAndGames) {
  EXPECT_EQ(
      done("xqftools find g.db --comment 屏風 --json -q"),
      R"({"version":1,"number":1,"game":"xiangqi","red":"胡荣华","black":"Lee","event":"全国赛","date":"1986.01.02",)"
      R"("result":"1-0","ecco":"C00","opening":"中炮对屏风马","ply":6,"plies":6,"title":"","file":"a.pgn"})"
      "\n");
  done("xqftools find g.db --loser = -o hits.csv");
  EXPECT_EQ(scratch.read("hits.csv"),
            "\xEF\xBB\xBFnumber,red,black,event,date,result,ecco,opening,ply,plies,title,file\r\n"
            "2,\"'=1+1\",胡榮華,\"a \"\"b\"\", c\",1979,0-1,B05,中炮对进左马,,4,,a.pgn\r\n");
  done("xqftools find g.db --opening 中炮 --sort date -o hits.pgn");
  EXPECT_EQ(scratch.read("hits.pgn"), done("for n in 2 1; do xqftools convert games --index $n -q; done"));
  EXPECT_THAT(refusal("xqftools find g.db --sort date -o out/"), HasSubstr("names one file"));
  EXPECT_THAT(refusal("xqftools find g.db --csv -o g.db"), HasSubstr("an input too"));
  for (const std::string filter : {"material", "pieces", "opening", "index", "sort"})
    EXPECT_THAT(refusal("xqftools find g.db --" + filter + " 什么"), HasSubstr("--" + filter + ": '什么' is n"));
}

TEST_F(Search, EveryToolTakesTheDatabase) {
  EXPECT_EQ(done("xqftools convert g.db"), done("xqftools convert games"));
  EXPECT_THAT(done("xqftools convert g.db --winner 胡 --index 2-"), HasSubstr("1 of 3 games match"));
  EXPECT_THAT(done("xqftools judge g.db --event 世界"), HasSubstr("no game matches"));
  EXPECT_EQ(done("xqftools show g.db --index 3"), done("xqftools show games/a.pgn --index 3"));
  EXPECT_THAT(refusal("xqftools show g.db --index 4"), HasSubstr("the file has 3 games"));
  done("bookmaker build g.db -o a.dat && bookmaker build games -o b.dat && cmp a.dat b.dat");
  EXPECT_THAT(done("bookmaker explore g.db --moves g0e2"), HasSubstr("许银川 1/2-1/2 胡荣华 (game 3)"));
  EXPECT_THAT(refusal("xqftools check <g.db"), HasSubstr("name its file"));
  EXPECT_THAT(done("cp g.db games; xqftools check games"), HasSubstr("3 games"));
}

TEST_F(Search, ExploreShowsARepertoire) {
  for (const std::string source : {"g.db", "games"}) {
    EXPECT_EQ(done("xqftools explore --player 胡荣华 --side black --levels 2 " + source),
              "胡荣华 as Black: 2 games; results are Black's\n"
              "move             games   share  won  drawn  lost   score  opening\n"
              "1. 炮二平五          1   50.0%    1      0     0  100.0%  B00 中炮局\n"
              "  1... 马８进７      1  100.0%    1      0     0  100.0%  B05 中炮对进左马\n"
              "1. 相三进五          1   50.0%    0      1     0   50.0%  A10 飞相局\n"
              "  1... 炮８平４      1  100.0%    0      1     0   50.0%  A30 飞相对左过宫炮\n");
    EXPECT_THAT(done("xqftools explore --player 胡 " + source),
                AllOf(HasSubstr("as Red: 1"), HasSubstr("as Black: 2")));
    EXPECT_THAT(
        done("xqftools explore --moves 炮八平五 --json " + source),
        HasSubstr(
            R"("line":["b9c7"],"text":"马２进３","side":"black","games":2,"won":1,"drawn":0,"lost":1,"mirrored":2)"));
    EXPECT_THAT(done("xqftools explore --moves a0a1 " + source), HasSubstr("no move was played"));
    EXPECT_THAT(refusal("xqftools explore --moves a0a5 " + source), HasSubstr("--moves: ply 1"));
  }
  EXPECT_THAT(done("echo '1. e4 c5 0-1' | xqftools index -o c.db; xqftools explore c.db --moves e4"),
              HasSubstr("1... c5"));
}

TEST_F(Search, AnnotateMarksTheNoveltyOnce) {
  scratch.write("new.pgn", "1. b2e2 b9c7 2. b0c2 h9g7 3. a0b0 *");
  const std::string annotate = "xqftools annotate --reference g.db --no-engine --notation iccs ";
  EXPECT_THAT(done(annotate + "new.pgn -o 1.pgn"), HasSubstr("theory ends with 2... h9g7"));
  EXPECT_THAT(
      done("xqftools convert 1.pgn --to json"),
      AllOf(HasSubstr(R"("move":"h9g7","comment":"Novelty: theory ends here. Played before: a9b9 (1 game, 0.0%), )"
                      R"(c6c5 (1 game, 100.0%).","glyphs":[146])"),
            HasSubstr(R"("move":"h9g7","comment":"Played before in: 胡荣华 1-0 Lee, 全国赛, 1986.01.02")")));
  done(annotate + "1.pgn -o 2.pgn && cmp 1.pgn 2.pgn");
  // A game is not its own theory.
  EXPECT_THAT(done(annotate + "g.db --index 2 --language zh"), HasSubstr("新着：定式到此为止。此前走过：i9h9（1局"));
  EXPECT_THAT(refusal("xqftools annotate new.pgn --reference new.pgn"), HasSubstr("'xqftools index' makes one"));
}

TEST_F(Search, ABrokenGameCostsThatGame) {
  scratch.write("b.pgn", "[FEN \"x\"]\n1. h2e2 *\n\n[Red \"r\"]\n1. a0a1 a9a8 *\n\n");
  const ProgramRun ran = shell("xqftools index b.pgn g.db games -o g.db");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.err,
              AllOf(HasSubstr("b.pgn:1: error"), HasSubstr("added 1 game and merged 3 duplicates; g.db holds 4")));
  EXPECT_THAT(refusal("xqftools index missing.pgn -o new.db"), HasSubstr("no game to add"));
  EXPECT_THAT(refusal("xqftools index games -o b.pgn"), HasSubstr("PGN"));
  EXPECT_THAT(scratch.files(), ElementsAre("b.pgn", "g.db", "games/a.pgn"));
}

TEST_F(Search, AKilledOrConcurrentIndexLeavesTheDatabaseWhole) {
  // The pipe stays open, so the run is within its transaction when the journal appears.
  const std::string start_slow_run =
      "mkfifo slow; xqftools index -j1 -q slow -o g.db & slow=$!; exec 3>slow; "
      "for i in {1..3000}; do printf '[Event \"%100s\"]\\n1. a0a1 *\\n\\n' e; done >&3; "
      "timeout 60 sh -c 'until test -e g.db-journal; do sleep 0.01; done'; ";
  const std::string before = done("xqftools convert g.db");
  shell(start_slow_run + "kill -9 $slow; wait; rm slow");
  EXPECT_EQ(done("xqftools convert g.db"), before);

  done(start_slow_run +
       "echo '1. e3e4 *' >e.pgn; xqftools index e.pgn -o g.db 3>&- & other=$!; sleep 0.1; exec 3>&-; "
       "wait $slow && wait $other");
  EXPECT_THAT(done("xqftools find g.db --pieces Ke0"), HasSubstr("5 of 5 games match"));
}

}  // namespace
}  // namespace chuhe::test
