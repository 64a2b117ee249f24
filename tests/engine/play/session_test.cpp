#include <gmock/gmock.h>

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/rules/repetition_loss.h"
#include "engine/play/session/shared_state.h"

namespace chuhe::web_play {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using XiangqiSession = Session<Xiangqi>;

const std::string kStartFen = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";

XiangqiSession session_of(std::string_view position) {
  return {std::get<Record<Xiangqi>>(record_from_fen(position).value()), {}};
}

XiangqiSession match_on(const MatchSettings& settings, std::string_view position = kStartFen) {
  XiangqiSession session = session_of(position);
  EXPECT_TRUE(session.start_match(settings, "Engine", "Player"));
  return session;
}

/// Makes the moves for whoever has the turn.
void make(XiangqiSession& session, std::string_view moves) {
  for (const std::string_view move : split_words(moves)) {
    if (session.current_job_id().task == Task::Move)
      session.engine_moved({.move = parse_legal_move(session.current_job().history.current(), move).value()});
    else
      ASSERT_TRUE(session.move(move)) << move;
  }
}

std::string main_line(const XiangqiSession& session) {
  std::string line;
  for (const auto move : session.cursor().record().tree.main_line()) line += move.name() + ' ';
  return std::string(trim(line));
}

constexpr std::string_view kShortMate = "b2e2 b7e7 h2h4 a6a5 e2e6 e7e3 h4e4";

TEST(PlaySession, AMateEndsTheMatchAndUndoResumesIt) {
  XiangqiSession session = match_on({});
  make(session, kShortMate);
  EXPECT_EQ(session.match()->ending, MatchEnd::Rules);
  EXPECT_EQ(session.finished_record().result, Outcome::WhiteWins);
  session.undo();
  EXPECT_TRUE(session.is_playing());
  EXPECT_EQ(main_line(session), kShortMate.substr(0, kShortMate.rfind(' ')));
  EXPECT_EQ(session.finished_record().result, Outcome::Ongoing);
}

TEST(PlaySession, NobodyMovesOutOfTurnOrInThePast) {
  XiangqiSession session = match_on({});
  make(session, "h2e2");
  EXPECT_FALSE(session.move("h9g7"));
  const JobId asked = session.current_job_id();
  session.undo();
  make(session, "b2e2");
  EXPECT_NE(session.current_job_id(), asked) << "an answer to the first move would be taken for one to the second";
  session.go_to_ply(0);
  make(session, "b9c7");
  session.go_to_ply(0);
  EXPECT_FALSE(session.move("h2e2"));
  EXPECT_EQ(main_line(session), "b2e2 b9c7");
}

TEST(PlaySession, TheClockStartsAfterTheFirstMoveAndAFlagLoses) {
  XiangqiSession session = match_on({.time = 1h, .increment = 30min});
  EXPECT_FALSE(session.check_clock(steady_clock::now() + 2h));
  make(session, "h2e2 h9g7 h0g2 i9h9");
  EXPECT_FALSE(session.check_clock(steady_clock::now() + 80min));
  EXPECT_TRUE(session.check_clock(steady_clock::now() + 91min));
  EXPECT_EQ(session.match()->ending, MatchEnd::Time);
  EXPECT_EQ(session.cursor().record().result, Outcome::BlackWins);
}

TEST(PlaySession, TheEngineTakesADrawEarlyOnlyIfItStandsWorse) {
  for (const int humans_score : {-300, 0, 300}) {
    XiangqiSession session = match_on({});
    session.offer_draw();
    ASSERT_EQ(session.current_job_id().task, Task::Draw);
    session.engine_scored_draw_offer(review::Score{.value = humans_score});
    EXPECT_EQ(session.cursor().record().result, humans_score > 0 ? Outcome::Draw : Outcome::Ongoing);
    EXPECT_EQ(session.engine_output().draw_declined, humans_score <= 0);
  }
}

TEST(PlaySession, MovesTriedAfterTheEndLeaveTheResult) {
  XiangqiSession session = match_on({});
  make(session, "h2e2 h9g7");
  session.resign();
  make(session, "h0g2");
  EXPECT_FALSE(session.is_at_end());
  session.undo();
  EXPECT_TRUE(session.is_at_end());
  EXPECT_EQ(session.match()->ending, MatchEnd::Resignation);

  session.go_to_ply(1);
  make(session, "b9c7");
  EXPECT_EQ(session.cursor().record().result, Outcome::BlackWins);
  session.promote();
  EXPECT_EQ(main_line(session), "h2e2 b9c7");
  EXPECT_EQ(session.cursor().record().result, Outcome::Ongoing);
}

TEST(PlaySession, EditsKeepTheOtherVariationsAndComments) {
  XiangqiSession session = session_of(kStartFen + " moves h2e2 h9g7");
  EXPECT_TRUE(session.set_comment(2, "屏风马"));
  EXPECT_FALSE(session.set_comment(3, "no such move"));
  session.go_to_ply(0);
  make(session, "c3c4 g6g5");
  session.promote();
  EXPECT_EQ(main_line(session), "c3c4 g6g5");
  session.go_to_ply(1);
  session.remove_move();
  EXPECT_EQ(main_line(session), "h2e2 h9g7");
  session.go_to_ply(2);
  EXPECT_EQ(session.cursor().record().tree.annotation(session.cursor().node()).comment, "屏风马");
}

/// A move is warned of exactly if the referee can then rule against its player, at once or after the reply.
TEST(PlayRepetitionWarnings, ComeBeforeThePerpetualLosesAndOnlyToTheOffender) {
  const std::tuple<std::string, const char*, Reason> cases[] = {
      {"4k4/R8/9/9/9/9/9/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9", Reason::PerpetualCheck},
      {"4k4/9/c8/9/9/1R7/9/9/9/3K5 w", "b4a4 a7b7 a4b4 b7a7", Reason::PerpetualChase},
      {kStartFen, "b0c2 b9c7 c2b0 c7b9", Reason::None}};
  for (const auto& [position, cycle, reason] : cases) {
    XiangqiSession session = match_on({}, position);
    std::vector<std::pair<int, Reason>> warnings;
    for (int ply = 0; session.is_playing(); ++ply) {
      const std::string_view move = split_words(cycle)[ply % 4];
      History<Xiangqi> game = *session.cursor().history();
      for (const auto& loss : moves_losing_by_repetition(game, {})) {
        EXPECT_EQ(loss.move.name(), move);
        warnings.emplace_back(ply, loss.reason);
      }
      make(session, move);
    }
    EXPECT_EQ(session.cursor().record().result, reason == Reason::None ? Outcome::Draw : Outcome::BlackWins);
    if (reason == Reason::None)
      EXPECT_THAT(warnings, IsEmpty());
    else
      EXPECT_THAT(warnings, ElementsAre(std::pair(session.cursor().ply() - 2, reason))) << position;
  }
}

}  // namespace
}  // namespace chuhe::web_play
