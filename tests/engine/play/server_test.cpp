#include <thread>

#include <gmock/gmock.h>

#include "common/core/strings.h"
#include "engine/play/server/child_engine.h"
#include "engine/play/server/routes.h"
#include "engine/play/session/engine_thread.h"
#include "tests/support/run_program.h"
#include "tests/support/scratch.h"

namespace chuhe::web_play {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// The routes and the engine's thread, without a socket.
class PlaySite : public testing::Test {
 protected:
  using Query = decltype(web::Request::query);

  void TearDown() override {
    if (!engine_thread_.joinable()) return;
    shared_->close();
    engine_thread_.join();
  }

  void start(const std::vector<std::string>& engine = {CHUHE_BIN_DIR "/chuhe"}) {
    PlayConfig config;
    ASSERT_TRUE(use_child_engine(config, client::parse_engine(engine).value(), GameKind::Xiangqi));
    shared_.emplace(std::move(config));
    site_ = make_site(*shared_);
    engine_thread_ = std::thread(run_engine_thread, std::ref(*shared_));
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
  std::optional<SharedState> shared_;
  web::Site site_;
  std::thread engine_thread_;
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
  EXPECT_THAT(act("setup", {{"fen", "3k5/9/9/9/9/9/9/9/4K4/R8 w moves a0a1 a1a2"}}), HasSubstr("move 2"));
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

TEST_F(PlaySite, AGameIsFoundInAnySpellingOfItsPlayer) {
  start_script(":");
  act("open", {}, "[Red \"胡榮華\"]\n1. h2e2 *\n[Black \"Lại Lý Huynh\"]\n[Date \"2019.05.01\"]\n1. c3c4 *");
  const std::pair<const char*, const char*> cases[] = {
      {"胡 荣华", "[0]"}, {"LAI LYhuynh", "[1]"}, {"２０１９", "[1]"}, {"", "[0,1]"}, {"杨官璘", "[]"}};
  for (const auto& [text, found] : cases)
    EXPECT_EQ(call("/api/find-games", {{"list", "file"}, {"text", text}}).body, found) << text;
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
