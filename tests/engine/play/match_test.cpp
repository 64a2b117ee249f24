// Games against the engine, and between two people.
#include "common/notation/fen.h"
#include "common/rules/time_forfeit.h"
#include "engine/play/game/session.h"
#include "tests/engine/play/page_driver.h"

namespace chuhe::web_play {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using PlayMatch = PlayPage;

/// Two people play these moves with an hour each, and half an hour for each move.
template <Game G>
Session<G> timed_match(const std::string& fen, std::string_view moves) {
  Session<G> session({RecordCursor(Record<G>{.start = parse_setup<G>(fen).value()})}, {});
  EXPECT_TRUE(session.start_match({.human = std::nullopt, .time = 1h, .increment = 30min}, ""));
  for (const std::string_view move : split_words(moves)) EXPECT_TRUE(session.move(move)) << move;
  return session;
}

TEST_F(PlayMatch, AMateEndsItAndUndoResumesIt) {
  page_.new_game("0");
  page_.make(kShortMate);
  EXPECT_EQ(page_["/outcome/reason"], "checkmate");
  EXPECT_EQ(page_["/result"], "1-0");
  page_.must("undo");
  EXPECT_EQ(page_["/playing"], "true");
  EXPECT_EQ(page_.main_line(), kShortMate.substr(0, kShortMate.rfind(' ')));
  EXPECT_EQ(page_["/result"], "*");
  page_.must("redo");
  EXPECT_EQ(page_.main_line(), kShortMate);
  EXPECT_EQ(page_["/playing"], "false");
}

TEST_F(PlayMatch, NobodyMovesOutOfTurnOrInThePast) {
  page_.new_game("0");
  page_.make("h2e2");
  EXPECT_EQ(page_.refusal("move", {{"move", "h9g7"}}), "it is not your move");
  const std::uint32_t asked = page_.tab.job_number();
  page_.must("undo");
  page_.make("b2e2");
  page_.tab.report({.number = asked, .move = "h9g7"});
  page_.must("goto-main", {{"ply", "0"}});
  page_.make("b9c7");
  page_.must("goto-main", {{"ply", "0"}});
  EXPECT_NE(page_.refusal("move", {{"move", "h2e2"}}), "");
  EXPECT_EQ(page_.main_line(), "b2e2 b9c7");
}

TEST(PlayClock, StartsAfterTheFirstMoveAndAFlagLoses) {
  const std::string start = to_fen(Position<Xiangqi>::start());
  EXPECT_FALSE(timed_match<Xiangqi>(start, "h2e2").check_clock(steady_clock::now() + 2h));
  Session<Xiangqi> session = timed_match<Xiangqi>(start, "h2e2 h9g7 h0g2 i9h9");
  EXPECT_FALSE(session.check_clock(steady_clock::now() + 80min));
  EXPECT_TRUE(session.check_clock(steady_clock::now() + 91min));
  EXPECT_EQ(session.match()->ending, MatchEnd::Time);
  EXPECT_EQ(session.record().result, Outcome::BlackWins);
}

TEST(PlayClock, InChessAFlagDrawsIfTheOtherSideCannotMate) {
  Session<Chess> session = timed_match<Chess>("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1", "a1a2 e8e7");
  EXPECT_TRUE(session.check_clock(steady_clock::now() + 2h));
  EXPECT_EQ(session.record().result, Outcome::Draw);

  const std::pair<const char*, bool> cases[] = {
      {"4k3/p7/8/8/8/8/8/Q3K3", true},  {"4k3/n7/8/8/8/8/8/Q3K3", false},  {"4k3/n7/8/8/8/8/8/R3K3", true},
      {"4k3/nn6/8/8/8/8/8/Q3K3", true}, {"4k3/b7/8/8/8/8/8/R3K3", false},  {"4k3/b7/8/8/8/8/P7/4K3", true},
      {"4k3/b7/8/8/8/8/8/RB2K3", true}, {"4k3/b7/8/8/8/8/8/BR2K3", false}, {"4k3/bn6/8/8/8/8/8/Q3K3", true}};
  for (const auto& [placement, black_wins] : cases)
    EXPECT_EQ(outcome_on_time(parse_position<Chess>(std::string(placement) + " w").value()),
              black_wins ? Outcome::BlackWins : Outcome::Draw)
        << placement;
}

TEST_F(PlayMatch, TheEngineTakesADrawEarlyOnlyIfItStandsWorse) {
  for (const int humans_score : {-300, 0, 300}) {
    page_.new_game("0");
    page_.must("draw");
    ASSERT_EQ(page_["/task"], "draw");
    page_.tab.report({.number = page_.tab.job_number(), .lines = {{.score = review::Score{.value = humans_score}}}});
    EXPECT_EQ(page_["/result"], humans_score > 0 ? "1/2-1/2" : "*");
    EXPECT_EQ(page_["/drawDeclined"], humans_score > 0 ? "false" : "true");
  }
}

TEST_F(PlayMatch, NoMoveJoinsAGameThatIsOver) {
  page_.new_game("0");
  page_.make("h2e2 h9g7");
  page_.must("resign");
  EXPECT_EQ(page_.refusal("move", {{"move", "h0g2"}, {"playing", "true"}}), "the game is over");
  page_.make("h0g2 i9h9");
  EXPECT_EQ(page_["/ply"], "4");
  EXPECT_EQ(page_.main_line(), "h2e2 h9g7");
  EXPECT_EQ(page_["/outcome/reason"], "resignation");
  EXPECT_THAT(page_.file(), HasSubstr("H9-G7 (1... H9-G7 2. H0-G2 I9-H9) 0-1"));
}

TEST_F(PlayMatch, LeavingARunningClockNeedsConsent) {
  page_.new_game("0", "600");
  page_.make("h2e2 h9g7");
  const std::pair<const char*, Query> ways[] = {
      {"new", {{"side", "0"}}}, {"rematch", {}}, {"study", {}}, {"open", {}}, {"setup", {{"fen", page_["/fen"]}}}};
  for (const auto& [action, query] : ways) {
    EXPECT_EQ(page_.act(action, query, bundle_of("", "1. c3c4 *")).at("confirm"), "clock") << action;
    EXPECT_EQ(page_["/match/running"], "true");
  }
  page_.must("rematch", {{"leave", "true"}});
  EXPECT_EQ(page_["/match/human"], "1");
  EXPECT_EQ(page_["/match/time"], "600");
  EXPECT_EQ(page_["/ply"], "0");
}

TEST_F(PlayMatch, TwoPeopleShareTheBoardAndTheClock) {
  page_.new_game("both", "600");
  page_.make("h2e2 h9g7 h0g2");
  EXPECT_EQ(page_["/task"], "");
  EXPECT_EQ(page_["/match/running"], "true");
  page_.must("undo");
  EXPECT_EQ(page_["/match/turn"], "0");
  page_.must("resign");
  EXPECT_EQ(page_["/result"], "0-1");
}

TEST_F(PlayMatch, PremovesIncludeARecaptureAndTheKingCastlesOntoItsRook) {
  page_.must("setup", {{"fen", "r3k3/8/8/3q4/3P4/2P5/8/R3K2R b KQq - 0 1"}});
  EXPECT_EQ(page_["/aliases"], R"({"e8a8":"e8c8"})");
  page_.must("new", {{"game", "here"}, {"side", "0"}});
  EXPECT_THAT(page_["/premoves"], HasSubstr("c3d4"));
  page_.make("d5d4 c3d4");
  EXPECT_EQ(page_["/captured"], R"(["q","P"])");
}

/// A move is warned of exactly if the referee can then rule against its player, at once or after the reply.
TEST_F(PlayMatch, AWarningComesBeforeThePerpetualLosesAndOnlyToTheOffender) {
  const std::tuple<std::string, const char*, std::string> cases[] = {
      {"4k4/R8/9/9/9/9/9/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9", R"({"a9a8":"perpetualCheck"})"},
      {"4k4/9/c8/9/9/1R7/9/9/9/3K5 w", "b4a4 a7b7 a4b4 b7a7", R"({"a4b4":"perpetualChase"})"},
      {page_["/startFens/xiangqi"], "b0c2 b9c7 c2b0 c7b9", ""}};
  for (const auto& [position, cycle, warning] : cases) {
    page_.must("setup", {{"fen", position}});
    page_.must("new", {{"game", "here"}, {"side", "both"}});
    std::string warnings;
    int warned_ply = 0;
    for (int ply = 0; page_["/playing"] == "true"; ++ply) {
      if (page_["/forfeits"] != "{}") {
        warnings += page_["/forfeits"];
        warned_ply = ply;
      }
      page_.make(split_words(cycle)[ply % 4]);
    }
    EXPECT_EQ(page_["/result"], warning.empty() ? "1/2-1/2" : "0-1");
    EXPECT_EQ(warnings, warning);
    EXPECT_EQ(warned_ply, warning.empty() ? 0 : std::stoi(page_["/ply"]) - 2);
  }
}

}  // namespace
}  // namespace chuhe::web_play
