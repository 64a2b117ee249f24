// The routes, the tabs' threads and real engines.
#include <thread>

#include "engine/play/server/child_engine.h"
#include "engine/play/server/folder_store.h"
#include "engine/play/server/routes.h"
#include "tests/engine/play/page_driver.h"
#include "tests/support/run_program.h"
#include "tests/support/scratch.h"

namespace chuhe::web_play {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// The site without a socket. Requests come from the tab `a` unless they name another.
class PlaySite : public testing::Test {
 protected:
  void start(const std::vector<std::string>& engine = {CHUHE_BIN_DIR "/chuhe"}) {
    PlayConfig config;
    const EngineConfig engine_config = use_child_engine(config, client::parse_engine(engine).value()).value();
    site_ = make_site(tabs_.emplace(std::move(config), engine_config, store_));
    act("start", {{"notation", "iccs"}});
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
    query.emplace("tab", "a");
    return std::ranges::find(site_.routes, path, &web::Route::path)->answer({std::move(query), std::move(body)});
  }
  std::string act(const char* action, Query query = {}, std::string body = "") const {
    query["action"] = action;
    return call("/api/act", std::move(query), std::move(body)).body;
  }
  void new_game(const char* side) const {
    act("new", {{"side", side}, {"level", "3"}, {"lively", "true"}, {"time", "0"}, {"increment", "0"}});
  }
  void open(std::string_view text) const { act("open", {}, bundle_of("", text)); }
  std::string pgn() const {
    act("export", {{"format", "pgn"}});
    return act("file");
  }
  std::string state(const char* tab = "a") const { return call("/api/state", {{"tab", tab}}).body; }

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
  FolderStore store_{scratch_.path("games")};
  std::optional<Tabs> tabs_;
  web::Site site_;
};

TEST_F(PlaySite, ChuheAnalysesAndReviews) {
  start();
  open("3k5/9/9/9/9/9/9/9/4K4/R8 w moves e1e2");
  act("goto-main", {{"ply", "0"}});
  act("analyse", {{"lines", "2"}});
  EXPECT_THAT(state_with(R"("text":"#1")"), HasSubstr(R"("moves":[{"move":"a0d0")"));
  act("review");
  state_with(R"("undo":"edit")");
  EXPECT_THAT(pgn(), HasSubstr("[%review] Red: accuracy"));
}

TEST_F(PlaySite, OnlyTheOpponentIsWeakened) {
  start_script("echo bestmove h2e2");
  new_game("1");
  state_with(R"("ply":1)");
  EXPECT_THAT(scratch_.read("engine.log"), AllOf(HasSubstr("Skill Level value 3"), HasSubstr("Style value risky"),
                                                 Not(HasSubstr("Skill Level value 20"))));
  act("goto-main", {{"ply", "0"}});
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
  act("comment", {{"node", "1"}}, "mine");
  EXPECT_THAT(pgn(), HasSubstr("H2-E2 {mine}"));
}

TEST_F(PlaySite, AnEngineWithNothingToSayIsNamed) {
  start_script("echo bestmove 0000");
  open("1. h2e2 h9g7 *");
  act("hint");
  state_with("Script gave no move");
  open("1. h2e2 h9g7 *");
  act("review");
  state_with("Script gave no scores");
  EXPECT_THAT(act("tree"), HasSubstr(R"("review":null)"));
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
  EXPECT_THAT(state_with("gave the illegal move 'a0a9'"), HasSubstr(R"("ply":0)"));
  new_game("both");
  act("hint");
  state_with("gave the illegal move 'a0a9'");
}

TEST_F(PlaySite, EachTabHasItsOwnBoard) {
  start_script(":");
  open("[Red \"甲\"]\n1. h2e2 *");
  act("start", {{"tab", "b"}});
  EXPECT_THAT(state("b"), HasSubstr(R"("blank":true)"));
  act("open", {{"tab", "b"}}, bundle_of("", "[Red \"乙\"]\n1. c3c4 *"));
  act("comment", {}, "mine");
  EXPECT_THAT(pgn(), AllOf(HasSubstr("甲"), HasSubstr("{mine}")));

  call("/api/close", {});
  EXPECT_EQ(call("/api/state", {}).status, 204);
  EXPECT_EQ(call("/api/act", {{"action", "undo"}, {"tab", "stranger"}}).status, 204);
  act("start", {{"tab", "c"}});
  EXPECT_THAT(state("c"), HasSubstr("甲"));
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
