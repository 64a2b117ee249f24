// The Promotion variant.

#include <filesystem>

#include "common/text/encoding.h"
#include "league/report/json.h"
#include "tests/league/fixture.h"

namespace chuhe::league {
namespace {

using PromotionLeague = League;

constexpr std::string_view kSparseStart = "3aka3/9/9/9/9/9/4P4/9/4A4/4K1B2 w";
/// Red's soldier on c0 can only have been promoted.
constexpr std::string_view kPromotedStart = "3aka3/9/9/9/9/9/9/9/4A4/2P1K1B2 w";

TEST_F(PromotionLeague, PlaysStoresAndExportsPromotions) {
  folder.write("start.txt", fmt::format("{} moves 相三变兵\n{}\n", kSparseStart, kPromotedStart));
  const Words engine = mock("game=promotion proto=ucci");
  const std::vector<PlayedGame> played =
      match(engine + mock("game=promotion seed=2"),
            "--each depth=1 --promotion on --openings start.txt --order file --max-plies 60 --log log");
  EXPECT_THAT(last.out, HasSubstr("Xiangqi with promotion"));
  EXPECT_THAT(last.err, HasSubstr("'Mock' has no option `promotion`"));
  EXPECT_THAT(folder.read("log"), HasSubstr("#1 Mock > setoption promotion true\n"));
  EXPECT_THAT(folder.read("log"), HasSubstr("#1 Mock (2) > setoption name promotion value true\n"));
  ASSERT_EQ(played.size(), 2U);
  for (const PlayedGame& game : played) EXPECT_FALSE(is_fault(game.ending.termination)) << game.ending.reason;

  const std::string pgn = league(words("export 1.db --notation chinese --bare")).out;
  for (const char* part : {"[Promotion \"On\"]", "1. 相三变兵 ", "变卒"}) EXPECT_THAT(pgn, HasSubstr(part));
  EXPECT_THAT(json_game(Store::read(folder.path("1.db"))->settings(), played[0]).value(),
              HasSubstr(R"("text":"相三变兵","fen":"3aka3/9/9/9/9/9/4P4/9/4A4/4K1P2 b)"));

  EXPECT_EQ(league(words("resume 1.db --games 4")).status, 0);
  EXPECT_FALSE(is_fault(games("1.db").at(3).ending.termination));
  EXPECT_THAT(league(words("export 1.db")).out, HasSubstr(kPromotedStart));
}

TEST_F(PromotionLeague, IsRefusedUnlessAskedFor) {
  folder.write("start.txt", "3aka3/9/9/9/9/9/4P4/9/9/2B1K4 w\n");
  const auto played = match(mock("line=c0c0") + mock(), "--each depth=1 --openings start.txt --games 1");
  EXPECT_THAT(played.at(0).ending.reason, HasSubstr("only in the Promotion variant"));

  folder.write("start.txt", kPromotedStart);
  const Words command = words("match --each depth=1") + mock() + mock();
  EXPECT_THAT(league(command + words("--openings start.txt")).err, HasSubstr("start.txt:1: "));
  EXPECT_THAT(league(command + words("--promotion on --game chess")).err, HasSubstr("--promotion is for Xiangqi"));
}

TEST_F(PromotionLeague, IsChosenInElephantEyesFile) {
  folder.write_script("e", fmt::format("exec {} proto=ucci game=promotion", client::shell_quoted(kMock)));
  folder.write("x.ini",
               fmt::format("InitialTime=1\nPromotion=On\nPosition={}\nTeam=A,a,1,1,e\nTeam=B,b,1,1,e\n", kSparseStart));
  const test::ProgramRun run = league(words("run x.ini"));
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(decode(folder.read("A-B0.PGN"), Encoding::Gbk), HasSubstr("变卒"));
}

}  // namespace
}  // namespace chuhe::league
