// `league games`, `league review`, and the folder of `league report --html`.

#include <boost/json/parse.hpp>

#include "common/notation/fen.h"
#include "league/games/losing_move.h"
#include "tests/league/fixture.h"

namespace chuhe::league {
namespace {

using testing::ContainsRegex;

class LeagueGames : public League {
 protected:
  boost::json::value json_output(std::string_view command) const {
    const test::ProgramRun run = league(words(command));
    EXPECT_EQ(run.status, 0) << run.err;
    return boost::json::parse(run.out);
  }
};

TEST_F(LeagueGames, EachFilterFindsItsGames) {
  ASSERT_EQ(
      league(words("round-robin --db r.db --each depth=1 --max-plies 6") + mock("", "name=a") + mock("", "name=b") +
             mock("proto=ucci fault=resign", "name=quits") + mock("fault=illegal at=2", "name=bad"))
          .status,
      0);
  const auto check = [&](std::string_view filter, std::size_t count, auto is_wanted) {
    std::vector<std::int64_t> wanted;
    std::vector<std::int64_t> found;
    for (const PlayedGame& game : games("r.db"))
      if (is_wanted(game.pairing.players, game.ending)) wanted.push_back(game.pairing.number + 1);
    const boost::json::value list = json_output(fmt::format("games r.db --json {}", filter));
    for (const auto& game : list.at("games").as_array()) found.push_back(game.at("number").as_int64());
    EXPECT_EQ(found, wanted) << filter;
    EXPECT_EQ(found.size(), count) << filter;
  };
  using Players = const ByColor<int>&;
  const auto is_decisive = [](const Ending& end) { return to_string(end.outcome) != "1/2-1/2"; };
  check("", 12, [](Players, const Ending&) { return true; });
  check("--engine b --side black", 3, [](Players players, const Ending&) { return players[Color::Black] == 1; });
  check("--engine 1 --opponent b", 2,
        [](Players players, const Ending&) { return players[Color::White] + players[Color::Black] == 1; });
  check("--outcome draw", 2, [&](Players, const Ending& end) { return !is_decisive(end); });
  check("--engine a --outcome win", 4,
        [&](Players players, const Ending& end) { return is_decisive(end) && players[~end.loser()] == 0; });
  check("--engine quits --outcome loss", 6,
        [&](Players players, const Ending& end) { return is_decisive(end) && players[end.loser()] == 2; });
  check("--ending fault", 4, [](Players, const Ending& end) { return is_fault(end.termination); });

  const test::ProgramRun table = league(words("games r.db --engine a --ending illegal-move"));
  EXPECT_THAT(table.out, ContainsRegex("\n +[0-9]+ +a +1-0 +bad .*illegal"));
  EXPECT_THAT(table.err, HasSubstr("2 of 12 games match"));
  EXPECT_THAT(league(words("export r.db --outcome draw")).out, testing::AllOf(HasSubstr("1/2"), Not(HasSubstr("bad"))));
}

TEST_F(LeagueGames, AReportSparesTheOtherFilesInItsFolder) {
  ASSERT_EQ(league(words("match --db m.db --each depth=1 --max-plies 2") + mock("") + mock("")).status, 0);
  folder.write("site/index.html", "My home page");
  const test::ProgramRun refused = league(words("report m.db --html -o site"));
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("index.html: it is not part of a report"));
  EXPECT_EQ(folder.read("site/index.html"), "My home page");

  ASSERT_EQ(league(words("report m.db --html -o site/index.html")).status, 0);
  const std::string page = folder.read("site/index.html");
  const std::string old_page = R"({"imports":{"chuhe/league/page/main.js":""}})";
  folder.write("site/games-2.html", page);
  folder.write("site/games-2030.html", old_page);
  ASSERT_EQ(league(words("report m.db --html -o site")).status, 0);
  EXPECT_TRUE(folder.read("site/games-2.html") == page);
  EXPECT_EQ(folder.read("site/games-2030.html"), old_page);
}

TEST_F(LeagueGames, AWrongFilterIsExplained) {
  match(mock("", "name=new") + mock("", "name=old"));
  for (const auto& [command, message] : {std::pair("games 1.db --engine nwe", "--engine: .*new"),
                                         {"games 1.db --outcome loss", "name it with --engine"},
                                         {"games 1.db --ending mate", "--ending: .*checkmate"},
                                         {"games 1.db --engine 1 --opponent new", "its own opponent"},
                                         {"review 1.db", "--engine"}}) {
    const test::ProgramRun run = league(words(command));
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, ContainsRegex(message));
  }
  EXPECT_THAT(league(words("review 1.db --engine new")).out, HasSubstr("new has no loss to review."));
}

TEST_F(LeagueGames, ReviewFindsTheMoveThatLost) {
  // Fool's mate. Its loser has Black in the second game, and forfeits that in an even position.
  match(mock("game=chess 'line=f2f3 a1a1 g2g4'", "name=fool") + mock("game=chess 'line=e2e4 e7e5 a1a1 d8h4'"),
        "--game chess --each depth=1");
  const std::string review = "review 1.db --engine fool --nodes 2000";
  const boost::json::value report = json_output(review + " --json");
  EXPECT_EQ(report.at_pointer("/losses/0/move/played"), "g2g4");
  EXPECT_EQ(report.at_pointer("/losses/0/move/ply"), 3);
  EXPECT_EQ(report.at_pointer("/losses/1/cause"), "not-lost");
  EXPECT_EQ(report.at("phases"), boost::json::parse(R"({"opening":1,"middlegame":0,"endgame":0})"));
  EXPECT_THAT(league(words(review)).out, ContainsRegex("opening +2\\. g4 .*\nopening +1 +50 %"));

  EXPECT_EQ(league(words(review + " --epd -o lost.epd")).status, 0);
  EXPECT_THAT(folder.read("lost.epd"), HasSubstr(" am g2g4; id \"game 1 ply 3\";"));
  EXPECT_EQ(league(words("suite lost.epd --game chess --engine nodes=2000")).status, 0);
  EXPECT_THAT(league(words(review + " --with ./absent")).err, HasSubstr("absent"));
}

/// Red loses a game with these scores for Red, one for each position.
LosingMove losing_move_of(const std::vector<int>& centipawns, int book_plies = 0) {
  review::GameReview<Xiangqi> game;
  for (int ply = 0; ply < std::ssize(centipawns); ++ply) {
    const int sign = ply % 2 == 0 ? 1 : -1;
    game.positions.push_back({review::Score{.value = sign * centipawns[ply]}, {}});
    if (ply > 0)
      game.losses.emplace_back(
          review::lost_chance(*game.positions[ply - 1].score, review::opposite(*game.positions[ply].score)));
  }
  return find_losing_move(game, Color::White, book_plies);
}

TEST(LosingMove, IsTheCostliestSinceTheGameWasLastEven) {
  const LosingMove after_a_reprieve = losing_move_of({0, -900, 0, -20, -20, -400, -400, -600, -600});
  EXPECT_EQ(after_a_reprieve.cause, LossCause::Move);
  EXPECT_EQ(after_a_reprieve.ply, 4);

  std::vector<int> slope(200);
  for (int ply = 0; ply < 200; ++ply) slope[ply] = -5 * ply;
  EXPECT_EQ(losing_move_of(slope).cause, LossCause::Drift);
  EXPECT_EQ(losing_move_of({0, -900, -900, -950, -950}, 2).cause, LossCause::Book);
  EXPECT_EQ(losing_move_of({0, -900, 0}).cause, LossCause::NotLost);
}

TEST(LosingMove, PhasesGoByMaterialAndMoveNumber) {
  const auto phase = [](std::string_view fen) { return phase_of(parse_position<Xiangqi>(fen).value()); };
  EXPECT_EQ(phase("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 12"), Phase::Opening);
  EXPECT_EQ(phase("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 13"), Phase::Middlegame);
  EXPECT_EQ(phase("rnbakab2/9/9/p1p1p1p1p/9/9/P1P1P1P1P/9/9/RNBAKAB2 w - - 0 1"), Phase::Endgame);
}

}  // namespace
}  // namespace chuhe::league
