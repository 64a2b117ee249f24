#include "tests/end_to_end/host.h"
#include "tests/support/data.h"

namespace chuhe::test {
namespace {

constexpr std::string_view kBackRankMate = "setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// The lines that a host acts on.
Lines without_remarks(Lines lines) {
  std::erase_if(lines, [](const std::string& line) { return line.starts_with('#'); });
  return lines;
}

TEST(XBoard, DeclaresItsFeaturesAndOptions) {
  Host engine("xboard");
  for (const std::string_view part :
       {R"(variants="normal,xiangqi")", R"(egt="syzygy")", "sigint=0", R"(option="MultiPV -spin 1 1 )",
        R"(option="Style -combo solid /// *normal /// risky")", R"(option="OwnBook -check 1")",
        R"(option="Clear Hash -button")", R"(option="Resign -check 0")"})
    EXPECT_EQ(containing(engine.greeting, part).size(), 1U) << part;
  EXPECT_EQ(engine.until_pong("accepted ping\nmemory 2\ncores 2\noption Style=risky\noption Clear Hash\nnew\nrandom\n"
                              "level 40 0:30 0\nlevel 0 25+5 0.5\nname A B\nrating 0 0\notim 5\ntime -3\r"),
            Lines{});
}

TEST(XBoard, RepliesInEitherGameAndTakesMovesBack) {
  Host engine("xboard");
  EXPECT_EQ(game<Chess>("", "e2e4 " + field(engine.until_pong("new\nsd 3\ne2e4"), "move")).plies(), 2);
  const std::string reply = field(engine.until_pong("new\nvariant xiangqi\nsd 3\nusermove h2e2"), "move");
  EXPECT_EQ(game("", "h2e2 " + reply).plies(), 2);
  EXPECT_EQ(containing(engine.until_pong("remove\nusermove h2e2"), "move ").size(), 1U);
  EXPECT_EQ(engine.until_pong("force\nundo\nundo\nundo"), Lines{"Error (no move to take back): undo"});
  EXPECT_EQ(engine.until_pong("h2e2\nplayother").size(), 0U);
  EXPECT_EQ(containing(engine.until_pong("h9g7"), "move ").size(), 1U);
}

TEST(XBoard, PostsMatesAndClaimsThem) {
  Host engine("xboard");
  Lines lines = engine.until_pong(fmt::format("new\nforce\n{}\npost\nsd 2\ngo", kBackRankMate));
  EXPECT_EQ(containing(lines, "2 100001 ").size(), 1U);
  EXPECT_EQ(Lines(lines.end() - 2, lines.end()), (Lines{"move a1a8", "1-0 {White wins by checkmate}"}));
  EXPECT_EQ(engine.until_pong("go"), Lines{"1-0 {White wins by checkmate}"});
  lines = engine.until_pong("new\nvariant xiangqi\nforce\nsetboard 3k5/9/9/9/9/9/9/9/r7r/4K1E2 w 0 1\nsd 4\ngo");
  EXPECT_NE(containing(lines, " -10000"), Lines{});
  EXPECT_EQ(containing(lines, "move ").size(), 1U);
}

TEST(XBoard, ClaimsADrawBeforeAndAfterTheMoveThatMakesIt) {
  Host engine("xboard");
  EXPECT_EQ(engine.until_pong("new\nforce\nsetboard 4k3/8/8/8/8/8/8/Q3K3 w - - 0 1\nsd 4\n"
                              "a1b1\ne8f8\nb1a1\nf8e8\na1b1\ne8f8\nb1a1\ngo"),
            (Lines{"offer draw", "move f8e8", "1/2-1/2 {draw by repetition}"}));
}

TEST(XBoard, LeavesPerpetualsBetweenEnginesToTheReferee) {
  Host engine("xboard");
  const std::string checks =
      "force\nsetboard 4k4/R8/9/9/9/9/9/9/9/3K5 w 0 1\nsd 4\na8a9\ne9e8\na9a8\ne8e9\na8a9\ne9e8\na9a8\ngo";
  EXPECT_TRUE(
      engine.until_pong("new\nvariant xiangqi\n" + checks).back().starts_with("0-1 {Red loses by perpetual check"));
  EXPECT_EQ(engine.until_pong("new\nvariant xiangqi\ncomputer\n" + checks), Lines{"move e8e9"});
}

TEST(XBoard, AcceptsDrawsAndResignsOnlyWhenLost) {
  Host engine("xboard");
  const auto play = [&](char side, std::string_view commands) {
    return engine.until_pong(fmt::format(
        "new\nvariant xiangqi\nforce\nsetboard 2eakae2/9/9/9/9/9/9/9/9/RRHK1CC2 {}\nsd 8\n{}", side, commands));
  };
  EXPECT_EQ(containing(play('w', "draw\ngo"), "draw"), Lines{});
  EXPECT_EQ(play('b', "draw\ngo").at(0), "offer draw");
  EXPECT_EQ(play('b', "go").size(), 1U);
  EXPECT_EQ(engine.until_pong("draw"), Lines{"offer draw"});
  EXPECT_EQ(play('b', "option Resign=1\ngo"), Lines{"resign"});
}

TEST(XBoard, EditsABoard) {
  Host engine("xboard");
  EXPECT_EQ(engine.until_pong("new\nforce\na2a3\nedit\n#\nKe1\nPd2\nc\nKe8\nRh8\nRa8\nxa8\n.\ne8g8"), Lines{});
  EXPECT_EQ(
      engine.until_pong("new\nvariant xiangqi\nforce\nblack\nforce\nedit\n#\nKd0\nHb0\nc\nKe9\nEc9\n.\nc9e7\nb0c2"),
      Lines{});
  EXPECT_EQ(engine.until_pong("edit\nPz4\n."),
            Lines{"tellusererror Illegal position: 'pz4' is not a piece and its square"});
}

TEST(XBoard, AnswersBadInputAndStaysAlive) {
  Host engine("xboard");
  EXPECT_EQ(without_remarks(engine.until_pong("new\nsd 1\nusermove e2e5\ndance\nlevel 1\nsd x\noption Wings=2")),
            (Lines{"Illegal move: e2e5", "Error (unknown command): dance",
                   "Error (moves, minutes and increment are needed): level 1",
                   "Error ('x' is not a whole number): sd x", "tellusererror there is no option 'Wings'"}));
  const Lines lines = without_remarks(engine.until_pong("setboard 8/8/8/8/8/8/8/8 w - - 0 1\ne2e4\ngo"));
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_TRUE(lines[0].starts_with("tellusererror Illegal position: "));
  EXPECT_EQ(lines[1], "Illegal move: e2e4");
  EXPECT_EQ(lines[2], lines[0]);
  EXPECT_EQ(without_remarks(engine.until_pong("new\nvariant shogi\ne2e4")),
            (Lines{"Error (unknown variant): variant shogi", "Illegal move: e2e4"}));
  EXPECT_EQ(containing(engine.until_pong("new\nsd 1\ne2e4"), "move ").size(), 1U);
}

TEST(XBoard, ReportsMissingTablesOnceChessIsPlayed) {
  Host engine("xboard");
  EXPECT_EQ(containing(engine.until_pong("egtpath syzygy /EGT/Syzygy\nnew"), "tellusererror"), Lines{});
  const std::string path = "egtpath syzygy /no such folder\nnew";
  EXPECT_NE(containing(containing(engine.until_pong(path), "tellusererror "), "/no such folder"), Lines{});
  EXPECT_EQ(engine.until_pong(path), Lines{});
}

TEST(XBoardData, WinsByTheTables) {
  Host engine("xboard");
  const Lines lines = engine.until_pong("egtpath syzygy " + data_path("syzygy") +
                                        "\nnew\nforce\npost\nsd 4\nsetboard 8/8/3k4/8/8/2r5/8/Q3K3 w - - 0 1\ngo");
  EXPECT_EQ(containing(lines, "tellusererror"), Lines{});
  EXPECT_EQ(containing(lines, "# White wins by the endgame tables").size(), 1U);
  EXPECT_NE(containing(lines, "\t"), Lines{});
}

TEST(XBoard, MovesNowOrNotAtAll) {
  Host engine("xboard");
  EXPECT_EQ(engine.until_pong("new\nst 10000\ngo\nforce"), Lines{});
  const Lines lines = engine.ask("go\nping 1\n?", "pong 1");
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_TRUE(lines[0].starts_with("move "));
  engine.send("go");
  EXPECT_EQ(containing(engine.finish(), "move ").size(), 1U);
}

TEST(XBoard, CountsNodesAsTime) {
  Host engine("xboard");
  const Lines lines = engine.until_pong("new\npost\nst 2\nnps 10000\ngo");
  EXPECT_EQ(split_words(lines.at(lines.size() - 2)).at(3), "20000");
}

TEST(XBoard, AnalysesEachPositionWithoutMoving) {
  Host engine("xboard");
  engine.ask(fmt::format("new\nforce\n{}\nanalyze", kBackRankMate), "3 100001 ");
  EXPECT_EQ(engine.ask("hint", "Hint").back(), "Hint: a1a8");
  EXPECT_EQ(split_words(engine.ask(".", "stat01: ").back()).at(5), "15");
  engine.ask("exclude all", "0 0 0 0 (every move is excluded)");
  EXPECT_EQ(split_words(engine.ask("include a1a2", "4 ").back()).at(4), "a1a2");
  EXPECT_EQ(engine.ask("usermove a1a8", "0 0 0 0").back(), "0 0 0 0 (White wins by checkmate)");
  engine.ask("undo", "3 100001 ");
  EXPECT_EQ(containing(engine.until_pong("exit"), "move"), Lines{});
  EXPECT_EQ(engine.until_pong("a1a2"), Lines{});
}

TEST(XBoard, PondersAndUsesAHit) {
  Host engine("xboard");
  const std::string first = field(engine.ask("new\nhard\npost\nsd 5\ne2e4", "move"), "move");
  const std::string expected = field(engine.ask("", "Hint: "), "Hint:");
  engine.read_until("5 ");
  EXPECT_EQ(containing(engine.until_pong(""), "move"), Lines{});
  // The search is done, so the move comes without a new one.
  const Lines hit = engine.ask("usermove " + expected, "move");
  EXPECT_LE(hit.size(), 2U);
  const History<Chess> played = game<Chess>("", fmt::format("e2e4 {} {} {}", first, expected, field(hit, "move")));

  const std::string next = field(engine.ask("", "Hint: "), "Hint:");
  const auto legal = played.current().legal_moves();
  const Chess::Move other = legal[int(legal[0].name() == next)];
  const std::string reply = field(engine.ask("usermove " + other.name(), "move"), "move");
  EXPECT_TRUE(played.current().after(other).is_legal(move<Chess>(reply)));
}

}  // namespace
}  // namespace chuhe::test
