// ElephantEye's league file.

#include <filesystem>

#include "common/text/encoding.h"
#include "league/eleeye/settings.h"
#include "tests/league/fixture.h"
#include "tests/support/data.h"

namespace chuhe::league {
namespace {

class EleeyeLeague : public League {
 protected:
  void add_engine(std::string_view name, std::string_view arguments) const {
    folder.write_script(name, fmt::format("exec {} proto=ucci {}", client::shell_quoted(kMock), arguments));
  }
};
using EleeyeLeagueData = EleeyeLeague;

constexpr std::string_view kLeagueFile =
    "[League]\r\nevent=热身赛\r\nRoundrobins=2\r\nInitialTime=10(分钟)\r\nIncrementalTime=3\r\nStandardCpuTime=500\r\n"
    "Procesors=9\r\nHost=127.0.0.1\r\nPassword=x\r\n"
    "Position=r1bakabnr/9/1cn4c1/p3p1p1p/2p6/6P2/P1P1P3P/1C4NC1/9/RNBAKAB1R w - - 0 3  ;对兵\r\n"
    "Team=AAAA,甲队,2000,20,ENGINES\\Good.EXE,options.txt\r\nTeam=B/B,Beta,2100,10,engines\\weak.exe,,,depth 3\r\n";

TEST_F(EleeyeLeague, KeepsTheArithmeticAndWritesAFileForEachGame) {
  add_engine("setup/engines/good.exe", "");
  add_engine("setup/engines/weak.exe", "fault=resign at=2");
  folder.write("setup/options.txt", "setoption usebook false\r\n");
  folder.write("setup/UCCILEAG.INI", encode(kLeagueFile, Encoding::Gbk).bytes);
  const test::ProgramRun run = league(words("run setup/UCCILEAG.INI --log log -j 2"));
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.err, HasSubstr("UCCILEAG.INI:7: note: 'Procesors' is ignored"));
  EXPECT_THAT(run.err, HasSubstr("the upload keys are not used"));
  EXPECT_THAT(run.out, HasSubstr("第 1 轮：\n\n甲队       1-0   Beta     (AAA-B_B0.PGN)\n"));
  EXPECT_THAT(run.out,
              HasSubstr(" 1 AAA  甲队     2012 20   1   0   0   1\n 2 B_B  Beta     2094 10   0   0   1   0\n"));
  EXPECT_THAT(run.out,
              HasSubstr(" 1 AAA  甲队     2024 20   2   0   0   2\n 2 B_B  Beta     2088 10   0   0   2   0\n"));
  for (const char* line :
       {"甲队 > setoption usebook false\n", "甲队 > go time 300 increment 1 ", "Beta > go depth 3\n"})
    EXPECT_THAT(folder.read("log"), HasSubstr(line));

  const std::string second = decode(folder.read("B_B-AAA0.PGN"), Encoding::Gbk);
  for (const char* part : {"[Event \"热身赛\"]\r\n[Round \"2\"]", "[RedElo \"2094\"]", "[FEN \"r1bakabnr/", "红方认输"})
    EXPECT_THAT(second, HasSubstr(part));
  EXPECT_THAT(folder.read("AAA-B_B1.PGN"), HasSubstr("[ECCO "));

  folder.write("AAA-B_B0.PGN", "annotated");
  std::filesystem::remove(folder.path("B_B-AAA0.PGN"));
  EXPECT_EQ(league(words("run setup/UCCILEAG.INI --log again")).out, run.out);
  EXPECT_EQ(folder.read("AAA-B_B0.PGN"), "annotated");
  EXPECT_EQ(decode(folder.read("B_B-AAA0.PGN"), Encoding::Gbk), second);
  EXPECT_THAT(folder.read("again"), Not(HasSubstr("#1 ")));
  EXPECT_THAT(league(words("run setup/UCCILEAG.INI --db other.db")).err, HasSubstr("AAA-B_B0.PGN: it exists already"));
  folder.write("setup/UCCILEAG.INI", std::string(kLeagueFile) + "Roundrobins=3\n");
  EXPECT_THAT(league(words("run setup/UCCILEAG.INI")).out, testing::StartsWith("赛事：热身赛"));
  EXPECT_EQ(games("UCCILEAG.db").size(), 6U);
  folder.write("setup/UCCILEAG.INI", std::string(kLeagueFile) + "Roundrobins=3\nStoppingTime=7\n");
  EXPECT_THAT(league(words("run setup/UCCILEAG.INI")).err, HasSubstr("other settings"));
}

TEST_F(EleeyeLeague, ItsDatabaseKeepsItsConventions) {
  add_engine("e", "fault=none at=2");
  folder.write("x.ini", "InitialTime=1\nTeam=A,same,2000,20,e\nTeam=B,same,2100,10,e\n");
  const test::ProgramRun run = league(words("run x.ini"));
  ASSERT_EQ(run.status, 0) << run.err;
  {
    auto file = store::Database::open_unchecked(folder.path("x.db"), store::Access::Write).value();
    EXPECT_EQ(file.query_integer("SELECT count(*) FROM settings WHERE key = 'legacy' AND value = 'true'"), 1);
    file.execute("DELETE FROM moves WHERE game = 2; DELETE FROM games WHERE number = 2");
  }
  EXPECT_THAT(league(words("resume x.db --games 4")).err, HasSubstr("raise Roundrobins"));
  EXPECT_EQ(league(words("resume x.db")).out, run.out);
  EXPECT_EQ(games("x.db").at(1).ending.termination, Termination::Resignation);
  EXPECT_THAT(league(words("report x.db --json")).out, HasSubstr("\"league_elo\":2006"));  // 2000 - 7 + 13
  EXPECT_THAT(league(words("export x.db")).out, Not(HasSubstr("[Termination ")));
}

TEST_F(EleeyeLeague, SaysOnceWhatItsPgnCannotHold) {
  add_engine("e", "fault=resign at=2");
  folder.write("x.ini", "InitialTime=1\nTeam=A,Nguyễn,1,1,e\nTeam=B,b,1,1,e\n");
  const test::ProgramRun run = league(words("run x.ini --quiet"));
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, testing::MatchesRegex("warning: first in A-B0.PGN: [^\n]*cannot hold[^\n]*ễ[^\n]*\n"));
  EXPECT_THAT(league(words("export x.db --encoding gbk")).err, HasSubstr("ễ"));
}

TEST_F(EleeyeLeague, TakesSpacesAroundAKeyAndQuotesAroundAValue) {
  add_engine("e", "");
  const LeagueIni read =
      read_league_ini(folder.write("x.ini", "InitialTime = 2\n\tRoundrobins=3\nTeam = \"A,a,1,1,e\"\nTeam=B,b,1,1,e"))
          .value();
  EXPECT_EQ(read.settings.games, 6);
  EXPECT_EQ(read.settings.players.at(0).describe_limits(), "tc=120");
  EXPECT_THAT(read.notices, testing::IsEmpty());
}

TEST_F(EleeyeLeague, NamesTheLineAtFault) {
  add_engine("e", "");
  for (const auto& [line, message] : {std::pair("Team=C,c,1", "x.ini:4: Team: it needs"),
                                      {"Team=A,c,1,1,e", "x.ini:4: Team: an earlier one"},
                                      {"Team=C,c,1,1,gone", "x.ini:4: Team: "},
                                      {"Position=9/9 w", "x.ini:4: Position: "}}) {
    folder.write("x.ini", fmt::format("InitialTime=1\nTeam=A,a,1,1,e\nTeam=B,b,1,1,e\n{}\n", line));
    const test::ProgramRun run = league(words("run x.ini"));
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

TEST_F(EleeyeLeagueData, ReadsTheShippedFileUnchanged) {
  add_engine("ELEEYE.EXE", "");
  std::filesystem::copy_file(test::data_path("league/UCCILEAG.INI"), folder.path("UCCILEAG.INI"));
  const Settings settings = read_league_ini(folder.path("UCCILEAG.INI")).value().settings;
  EXPECT_EQ(settings.site, "上海");
  EXPECT_EQ(Schedule(settings).size(), 40);
  EXPECT_EQ(settings.concurrency, 2);
  EXPECT_EQ(settings.margin, milliseconds(200));
  EXPECT_EQ(settings.name_of(1), "相眼竞技");
  EXPECT_EQ(settings.players[1].describe_limits(), "tc=600+3");
}

}  // namespace
}  // namespace chuhe::league
