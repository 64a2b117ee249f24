#include <thread>

#include <gmock/gmock.h>

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "engine/play/server/routes.h"
#include "engine/play/session/thinker.h"
#include "tests/support/run_program.h"
#include "tests/support/scratch.h"

namespace chuhe::web_play {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using XiangqiSession = Session<Xiangqi>;

XiangqiSession session_of(std::string_view position = "startpos") {
  return {std::get<Record<Xiangqi>>(record_from_fen(position).value()), {}};
}

XiangqiSession match_on(const Terms& terms, std::string_view position = "startpos") {
  XiangqiSession session = session_of(position);
  EXPECT_TRUE(session.start_match(terms, "Engine", "Player"));
  return session;
}

/// Makes the moves for whoever has the turn.
void make(XiangqiSession& session, std::string_view moves) {
  for (const std::string_view move : split_words(moves)) {
    if (session.ticket().task == Task::Move)
      session.engine_moved({.move = parse_legal_move(session.job().history.current(), move).value()});
    else
      ASSERT_TRUE(session.move(move)) << move;
  }
}

std::string main_line(const XiangqiSession& session) {
  std::string line;
  for (const auto move : session.sheet().record().tree.main_line()) line += move.name() + ' ';
  return std::string(trim(line));
}

constexpr std::string_view kShortMate = "b2e2 b7e7 h2h4 a6a5 e2e6 e7e3 h4e4";

TEST(PlaySession, AMateEndsTheMatchAndUndoResumesIt) {
  XiangqiSession session = match_on({});
  make(session, kShortMate);
  EXPECT_EQ(session.match()->ending, Ending::Rules);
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
  const Ticket asked = session.ticket();
  session.undo();
  make(session, "b2e2");
  EXPECT_NE(session.ticket(), asked) << "an answer to the first move would be taken for one to the second";
  session.go_to_ply(0);
  make(session, "b9c7");
  session.go_to_ply(0);
  EXPECT_FALSE(session.move("h2e2"));
  EXPECT_EQ(main_line(session), "b2e2 b9c7");
}

TEST(PlaySession, TheClockStartsAfterTheFirstMoveAndAFlagLoses) {
  XiangqiSession session = match_on({.time = 1h, .increment = 30min});
  EXPECT_FALSE(session.check_clock(now() + 2h));
  make(session, "h2e2 h9g7 h0g2 i9h9");
  EXPECT_FALSE(session.check_clock(now() + 80min));
  EXPECT_TRUE(session.check_clock(now() + 91min));
  EXPECT_EQ(session.match()->ending, Ending::Time);
  EXPECT_EQ(session.sheet().record().result, Outcome::BlackWins);
}

TEST(PlaySession, TheEngineTakesADrawEarlyOnlyIfItStandsWorse) {
  for (const int humans_score : {-300, 0, 300}) {
    XiangqiSession session = match_on({});
    session.offer_draw();
    ASSERT_EQ(session.ticket().task, Task::Draw);
    session.engine_weighed_draw({review::Score{.value = humans_score}});
    EXPECT_EQ(session.sheet().record().result, humans_score > 0 ? Outcome::Draw : Outcome::Ongoing);
    EXPECT_EQ(session.advice().draw_declined, humans_score <= 0);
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
  EXPECT_EQ(session.match()->ending, Ending::Resignation);

  session.go_to_ply(1);
  make(session, "b9c7");
  EXPECT_EQ(session.sheet().record().result, Outcome::BlackWins);
  session.promote();
  EXPECT_EQ(main_line(session), "h2e2 b9c7");
  EXPECT_EQ(session.sheet().record().result, Outcome::Ongoing);
}

TEST(PlaySession, EditsKeepTheOtherVariationsAndComments) {
  XiangqiSession session = session_of("startpos moves h2e2 h9g7");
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
  EXPECT_EQ(session.sheet().record().tree.annotation(session.sheet().node()).comment, "屏风马");
}

/// A move is warned of exactly if the referee can then rule against its player, at once or after the reply.
TEST(PlayForfeits, ComeBeforeThePerpetualLosesAndOnlyToTheOffender) {
  const std::tuple<const char*, const char*, Reason> cases[] = {
      {"4k4/R8/9/9/9/9/9/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9", Reason::PerpetualCheck},
      {"4k4/9/c8/9/9/1R7/9/9/9/3K5 w", "b4a4 a7b7 a4b4 b7a7", Reason::PerpetualChase},
      {"startpos", "b0c2 b9c7 c2b0 c7b9", Reason::None}};
  for (const auto& [position, cycle, reason] : cases) {
    XiangqiSession session = match_on({}, position);
    std::vector<std::pair<int, Reason>> warnings;
    for (int ply = 0; session.is_playing(); ++ply) {
      const std::string_view move = split_words(cycle)[ply % 4];
      for (const auto& forfeit : forfeits(*session.sheet().history(), {})) {
        EXPECT_EQ(forfeit.move.name(), move);
        warnings.emplace_back(ply, forfeit.reason);
      }
      make(session, move);
    }
    EXPECT_EQ(session.sheet().record().result, reason == Reason::None ? Outcome::Draw : Outcome::BlackWins);
    if (reason == Reason::None)
      EXPECT_THAT(warnings, IsEmpty());
    else
      EXPECT_THAT(warnings, ElementsAre(std::pair(session.sheet().ply() - 2, reason))) << position;
  }
}

/// The routes and the engine's thread, without a socket.
class PlaySite : public testing::Test {
 protected:
  using Query = decltype(web::Request::query);

  void TearDown() override {
    if (!thinker_.joinable()) return;
    desk_->close();
    thinker_.join();
  }

  void start(const std::vector<std::string>& engine = {CHUHE_BIN_DIR "/chuhe"}) {
    Equipment equipment{client::parse_engine(engine).value()};
    ASSERT_TRUE(meet_engine(equipment, Xiangqi::kName));
    desk_.emplace(std::move(equipment));
    site_ = make_site(*desk_);
    thinker_ = std::thread(think, std::ref(*desk_));
  }

  /// An engine that notes what it hears, and does `on_go`.
  void start_script(std::string_view on_go, const std::string& setting = "proto=uci") {
    const std::string script = fmt::format(R"(while read -r line; do echo "$line" >>"$0.log"; case $line in
        uci) echo 'id name Script'
             echo 'option name Skill Level type spin default 20 min 0 max 20'
             echo 'option name Contempt type spin default 0 min -100 max 100'
             echo 'option name Style type combo default normal var normal var risky'; echo uciok;;
        isready) echo readyok;; go*) {};; esac; done)",
                                           on_go);
    start({"sh", "arg=" + scratch_.write("engine", script), setting});
  }

  web::Response call(std::string_view path, Query query, std::string body = "") const {
    return std::ranges::find(site_.routes, path, &web::Route::path)->answer({std::move(query), std::move(body)});
  }
  std::string act(const char* action, Query query = {}, std::string body = "") const {
    query["action"] = action;
    return call("/api/act", std::move(query), std::move(body)).body;
  }
  void new_game(const char* side) const {
    act("new", {{"side", side}, {"level", "3"}, {"lively", "true"}, {"time", "0"}, {"increment", "0"}});
  }
  std::string state() const { return call("/api/state", {{"notation", "iccs"}}).body; }

  /// The first state with `part` in it. The minute is a guard against hangs.
  std::string state_with(std::string_view part) const {
    const TimePoint deadline = now() + 1min;
    for (std::string json = state();; json = state()) {
      if (json.find(part) != std::string::npos) return json;
      if (now() > deadline) throw std::runtime_error(fmt::format("no {} in {}", part, json));
      std::this_thread::sleep_for(10ms);
    }
  }

  test::Scratch scratch_;
  std::optional<Desk> desk_;
  web::Site site_;
  std::thread thinker_;
};

TEST_F(PlaySite, ChuheAnalysesAndReviews) {
  start();
  act("open", {}, "3k5/9/9/9/9/9/9/9/4K4/R8 w moves e1e2");
  act("goto", {{"ply", "0"}});
  act("analyse", {{"lines", "2"}});
  EXPECT_THAT(state_with(R"("text":"#1")"), HasSubstr(R"("moves":[{"move":"a0d0")"));
  act("review");
  state_with(R"("faults":)");
  EXPECT_THAT(call("/api/record", {{"format", "pgn"}}).body, HasSubstr("[%review] Red: accuracy"));
}

TEST_F(PlaySite, OnlyTheOpponentIsWeakened) {
  start_script("echo bestmove h2e2");
  new_game("1");
  state_with(R"("ply":1)");
  EXPECT_THAT(scratch_.read("engine.log"), AllOf(HasSubstr("Skill Level value 3"), HasSubstr("Style value risky"),
                                                 Not(HasSubstr("Skill Level value 20"))));
  act("goto", {{"ply", "0"}});
  act("hint");
  state_with(R"("hint":{"move":"h2e2")");
  EXPECT_THAT(scratch_.read("engine.log"), AllOf(HasSubstr("Skill Level value 20"), HasSubstr("Style value normal")));
}

TEST_F(PlaySite, AdviceIsFreeOfTheOpponentsContempt) {
  start_script("echo bestmove h2e2", "option.Contempt=30");
  act("hint");
  state_with(R"("hint":{"move":"h2e2")");
  const auto last_contempt = [&] {
    const std::string log = scratch_.read("engine.log");
    return log.substr(log.rfind("Contempt"));
  };
  EXPECT_THAT(last_contempt(), testing::StartsWith("Contempt value 0"));
  new_game("1");
  state_with(R"("ply":1)");
  EXPECT_THAT(last_contempt(), testing::StartsWith("Contempt value 30"));
}

TEST_F(PlaySite, ACommentReachesItsMoveAfterTheEngineHasReplied) {
  start_script("echo bestmove h9g7");
  new_game("0");
  act("move", {{"move", "h2e2"}});
  state_with(R"("ply":2)");
  act("comment", {{"ply", "1"}}, "mine");
  EXPECT_THAT(call("/api/record", {{"format", "pgn"}, {"notation", "iccs"}}).body, HasSubstr("H2-E2 {mine}"));
}

TEST_F(PlaySite, AnEngineWithNothingToSayIsNamed) {
  start_script("echo bestmove 0000");
  act("open", {}, "1. h2e2 h9g7 *");
  act("hint");
  state_with("Script gave no move");
  act("open", {}, "1. h2e2 h9g7 *");
  act("review");
  EXPECT_THAT(state_with("Script gave no scores"), HasSubstr(R"("review":null)"));
}

TEST_F(PlaySite, AnEngineThatDiesIsNamedAndCanBeStartedAgain) {
  start_script(R"([ -e "$0.died" ] && echo bestmove h2e2 || { : >"$0.died"; exit 3; })", "scale=1");
  new_game("1");
  EXPECT_THAT(state_with("Script exited with status 3"), HasSubstr(R"("playing":true)"));
  act("retry");
  EXPECT_THAT(state_with(R"("ply":1)"), HasSubstr(R"("failure":"")"));
}

TEST_F(PlaySite, AnEnginesIllegalMoveIsNotPlayed) {
  start_script("echo bestmove a0a9");
  new_game("1");
  EXPECT_THAT(state_with("gave the illegal move 'a0a9'"), HasSubstr(R"("line":[])"));
  new_game("both");
  act("hint");
  state_with("gave the illegal move 'a0a9'");
}

TEST_F(PlaySite, RefusedInputLeavesTheGameAlone) {
  start_script(":");
  act("open", {}, "1. h2e2 h9g7 *");
  const std::string path = scratch_.write("game.pgn", "1. c3c4 *");
  EXPECT_THAT(act("open", {{"name", path}}), Not(HasSubstr(R"("error":"")"))) << "a name is only a name";
  EXPECT_THAT(act("open", {{"name", "a.xqf"}}, std::string("XQ\x12\0\0", 5)), HasSubstr(R"("error":"a.xqf)"));
  EXPECT_THAT(act("open", {}, "position startpos moves h2e2 h2e2"), HasSubstr("move 2"));
  EXPECT_THAT(act("setup", {{"fen", "4k4/9/9/9/9/9/9/9/9/4K4 w"}}), HasSubstr("the kings face each other"));
  EXPECT_THAT(act("move", {{"move", "a0a9"}}), HasSubstr("a0a9"));
  EXPECT_THAT(act("move", {{"move", "c3c4"}, {"at", "2"}}), HasSubstr("the position has changed"));
  EXPECT_THAT(act("follow", {{"ply", "0"}, {"moves", "c3c4 c3c4"}}), Not(HasSubstr(R"("error":"")")));
  EXPECT_THAT(act("pick", {{"list", "file"}, {"index", "1"}}), HasSubstr("no such game"));
  EXPECT_EQ(call("/api/act", {{"action", "goto"}, {"ply", "-1"}}).status, 400);
  EXPECT_THAT(state(), AllOf(HasSubstr("h9g7"), Not(HasSubstr(R"("move":"c3c4")"))));
}

TEST_F(PlaySite, APositionOpensHoweverItIsSaved) {
  start_script(":");
  const std::string fen = "3k5/9/9/9/9/9/9/9/4K4/R8 b";
  std::string utf16 = "\xff\xfe";
  for (const char c : fen + "\r\n") utf16 += {c, '\0'};
  for (const std::string& text : {fen, "\xef\xbb\xbf" + fen + "\r\n", utf16, "position fen " + fen, "Fen: " + fen}) {
    new_game("both");
    act("open", {}, text);
    EXPECT_THAT(state(), HasSubstr(fen)) << printable(text);
  }
}

TEST_F(PlaySite, AReplacedGameCanBeTakenUpAgain) {
  start_script(":");
  act("open", {}, "[Red \"甲\"]\n1. h2e2 *\n[Red \"乙\"]\n1. c3c4 *");
  act("move", {{"move", "g3g4"}});
  act("pick", {{"list", "file"}, {"index", "1"}});
  EXPECT_THAT(state(), HasSubstr("乙"));
  act("pick", {{"list", "earlier"}, {"index", "0"}});
  EXPECT_THAT(state(), AllOf(HasSubstr("甲"), HasSubstr(R"("others":[{"move":"g3g4")")));
}

TEST(PlayProgram, SaysWhyItCannotStart) {
  const test::Scratch scratch;
  const std::pair<std::vector<std::string>, std::string> cases[] = {{{"--engine", "./no-engine"}, "no-engine"},
                                                                    {{scratch.path("no-file.pgn")}, "no-file.pgn"},
                                                                    {{scratch.write("empty.pgn", "")}, "empty.pgn"},
                                                                    {{"--port", "65536"}, "--port"}};
  for (auto [words, part] : cases) {
    words.insert(words.begin(), CHUHE_BIN_DIR "/chuhe-play");
    const test::ProgramRun run = test::run_program(words);
    EXPECT_EQ(run.status, 2) << part;
    EXPECT_THAT(run.err, HasSubstr(part));
    EXPECT_EQ(run.out, "");
  }
}

}  // namespace
}  // namespace chuhe::web_play
