// Opening, editing and reviewing records.
#include "common/book/book.h"
#include "common/core/random.h"
#include "tests/engine/play/page_driver.h"

namespace chuhe::web_play {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A page whose engine can review a game.
class PlayStudy : public PlayPage {
 protected:
  /// Reviews `h2e2 h9g7 e2e6`, and finds that Red's last move loses and `h0g2` was better.
  void review_a_blunder() {
    page_.open("1. h2e2 h9g7 2. e2e6 *");
    page_.must("review");
    const auto position = [](int score, const char* move, std::optional<double> loss) {
      return ReportedLine{.score = protocol::Score{.value = score}, .moves = {move}, .loss = loss};
    };
    page_.tab.report({.number = page_.tab.job_number(),
                      .lines = {position(20, "h2e2", 0), position(-20, "h9g7", 0), position(20, "h0g2", 0.35),
                                position(400, "g7e6", std::nullopt)}});
  }
  std::string review(std::string_view pointer) { return Page::part_of(page_.act("tree").at("review"), pointer); }
};

TEST_F(PlayStudy, UndoLeavesTheAuthorsMovesAlone) {
  page_.open("1. h2e2 h9g7 *");
  page_.must("goto-end");
  page_.must("undo");
  EXPECT_EQ(page_["/undo"], "");
  EXPECT_EQ(page_.main_line(), "h2e2 h9g7");
}

TEST_F(PlayStudy, EveryEditCanBeUndoneAndRedoneAndIsSaved) {
  page_.open("[Red \"甲\"]\n1. h2e2 {中炮} (1. c3c4 g6g5) (1. g3g4) h9g7 2. h0g2 1-0");
  Random random(1);
  std::vector<std::string> versions = {page_.file("game", "json")};
  for (int step = 0; step < 150; ++step) {
    const json::value tree = page_.act("tree").at("tree");
    const std::string node = std::to_string(random.below(tree.at("parents").as_array().size()));
    page_.must("goto", {{"node", node}});
    const json::array moves = parse_json(page_["/moves"]).as_array();
    switch (random.below(9)) {
      case 0: page_.must("remove", {{"node", node}}); break;
      case 1: page_.must("promote", {{"node", node}, {"main", random.below(2) ? "true" : "false"}}); break;
      case 2: page_.must("glyph", {{"node", node}, {"glyph", std::to_string(random.below(7))}}); break;
      case 3: page_.must("shapes", {{"node", node}, {"shapes", fmt::format("Ga0a{} Re4", 1 + step % 9)}}); break;
      case 4: page_.must("tags", {{"result", "0-1"}}, fmt::format(R"([["Event","{}"]])", step)); break;
      default: page_.make(text_of(moves[random.below(moves.size())]));
    }
    if (const std::string now = page_.file("game", "json"); now != versions.back()) versions.push_back(now);
    ASSERT_EQ(Page(store_).file("game", "json"), versions.back());
  }
  ASSERT_GT(versions.size(), 100);
  for (std::size_t index = versions.size() - 1; index > 0; --index) {
    page_.must("undo");
    ASSERT_EQ(page_.file("game", "json"), versions[index - 1]);
  }
  for (std::size_t index = 1; index < versions.size(); ++index) {
    page_.must("redo");
    ASSERT_EQ(page_.file("game", "json"), versions[index]);
  }
}

TEST_F(PlayStudy, TheResultFollowsTheMainLine) {
  page_.open("[FEN \"3k5/R8/9/9/9/9/9/8r/1r7/1R2K4 w\"]\n1. b0d0 (1. b0a0 i2i0) (1. b0b1) 1-0");
  page_.must("promote", {{"node", "3"}, {"main", "true"}});
  EXPECT_EQ(page_.main_line(), "b0a0 i2i0");
  EXPECT_EQ(page_["/result"], "0-1");
  page_.must("remove", {{"node", page_["/node"]}});
  EXPECT_EQ(page_["/result"], "*");
  page_.must("undo");
  page_.must("undo");
  EXPECT_EQ(page_["/result"], "1-0");
}

TEST_F(PlayStudy, PromotingMovesAVariationUpOnePlace) {
  page_.open("1. h2e2 (1. c3c4) (1. g3g4 {仙人指路} c6c5) *");
  page_.must("promote", {{"node", "4"}});
  EXPECT_THAT(page_.file(), HasSubstr("1. H2-E2 (1. G3-G4 {仙人指路} 1... C6-C5) (1. C3-C4)"));
  EXPECT_EQ(page_["/lastMove/move"], "c6c5");
}

TEST_F(PlayStudy, TypingACommentIsOneStepAndKeepsTheCommands) {
  page_.open("1. h2e2 {[%clk 0:01:00] [%cal Gh9g7] old} *");
  page_.must("goto-end");
  for (const char* text : {"n", "ne", "new"}) page_.comment(text);
  EXPECT_EQ(Page::part_of(page_.act("tree"), "/tree/notes/1"), R"({"comment":"new","shapes":["Gh9g7"]})");
  EXPECT_THAT(page_.file(), HasSubstr("[%clk 0:01:00]"));
  page_.must("undo");
  EXPECT_THAT(page_.file(), HasSubstr("old"));
}

TEST_F(PlayStudy, AChapterKeepsItsCommentAndTheLibraryIsSavedWhole) {
  page_.open("[Red \"甲\"]\n1. h2e2 *\n[Red \"乙\"]\n1. c3c4 *\n[Red \"丙\"]\n1. g3g4 *", "lessons.pgn");
  page_.must("chapter", {{"index", "1"}});
  page_.comment("mine");
  const std::string record = page_["/record"];
  page_.must("chapter", {{"index", "2"}});
  EXPECT_NE(page_.refusal("comment", {{"record", record}}, "astray"), "");
  page_.must("chapter", {{"index", "1"}});
  EXPECT_EQ(page_["/undo"], "edit");
  EXPECT_THAT(page_.file("library"),
              AllOf(HasSubstr("甲"), HasSubstr("{mine}"), HasSubstr("丙"), Not(HasSubstr("astray"))));
}

TEST_F(PlayStudy, AReviewIsReadFromTheRecordAndKnowsWhenItIsIncomplete) {
  review_a_blunder();
  EXPECT_EQ(review("/faults/0/better/move"), "h0g2");
  const std::string whole = review("");
  page_.open(page_.file());
  EXPECT_EQ(review(""), whole);
  EXPECT_EQ(review("/complete"), "true");
  page_.must("goto-end");
  page_.make("g7e6");
  EXPECT_EQ(review("/complete"), "false");
  EXPECT_THAT(page_.file(), Not(HasSubstr("accuracy")));
}

TEST_F(PlayStudy, AMistakeIsTriedAgainUntilAGoodMoveIsFound) {
  review_a_blunder();
  const std::string before = page_.file();
  page_.must("analyse", {{"lines", "1"}});
  page_.must("practise", {{"side", "0"}, {"index", "1"}});
  EXPECT_EQ(page_["/task"], "") << "analysis would give the answer away";
  page_.make("e2e6");
  EXPECT_EQ(page_["/practice/status"], "wrong");
  for (const int blacks_score : {300, -10}) {
    page_.make("g3g4");
    EXPECT_THAT(page_.tab.job().moves, testing::ElementsAre("h2e2", "h9g7", "g3g4"));
    page_.tab.report({.number = page_.tab.job_number(), .lines = {{.score = protocol::Score{.value = blacks_score}}}});
    EXPECT_EQ(page_["/practice/status"], blacks_score > 0 ? "wrong" : "right");
  }
  page_.must("show-solution");
  EXPECT_EQ(page_["/lastMove/move"], "h0g2");
  EXPECT_NE(page_.refusal("practise", {{"side", "0"}, {"index", "2"}}), "");
  page_.must("end-practice");
  EXPECT_EQ(page_["/task"], "analysis");
  EXPECT_EQ(page_.file(), before);
}

TEST_F(PlayStudy, RefusedInputLeavesTheGameAlone) {
  page_.open("1. h2e2 h9g7 *");
  const std::string before = page_.file();
  EXPECT_THAT(page_.refusal("open", {}, bundle_of("a.xqf", std::string("XQ\x12\0\0", 5))), HasSubstr("a.xqf"));
  EXPECT_THAT(page_.refusal("open", {}, "[[\"a.pgn\",99]]\n1. c3c4"), HasSubstr("cut short"));
  EXPECT_THAT(page_.refusal("setup", {{"fen", "3k5/9/9/9/9/9/9/9/4K4/R8 w moves a0a1 a1a2"}}), HasSubstr("move 2"));
  EXPECT_THAT(page_.refusal("setup", {{"fen", "4k4/9/9/9/9/9/9/9/9/4K4 w"}}), HasSubstr("the kings face each other"));
  EXPECT_THAT(page_.refusal("move", {{"move", "a0a9"}}), HasSubstr("a0a9"));
  EXPECT_EQ(page_.refusal("move", {{"move", "c3c4"}, {"node", "2"}}), "the position has changed");
  EXPECT_THAT(page_.refusal("follow", {{"moves", "c3c4 c3c4"}}), HasSubstr("c3c4"));
  EXPECT_THAT(page_.refusal("tags", {{"result", "*"}}, R"([["a]b","c"]])"), HasSubstr("cannot name a tag"));
  EXPECT_THAT(page_.refusal("shapes", {{"shapes", "G]"}}), HasSubstr("neither"));
  EXPECT_THAT(page_.refusal("chapter", {{"index", "1"}}), HasSubstr("no such game"));
  EXPECT_THAT(page_.refusal("delete-saved", {{"entry", ".."}}), HasSubstr("no such game"));
  EXPECT_THAT(page_.refusal("goto-main", {{"ply", "-1"}}), HasSubstr("ply"));
  EXPECT_EQ(page_.file(), before);
}

TEST_F(PlayStudy, APositionOpensHoweverItIsSaved) {
  const std::string fen = "3k5/9/9/9/9/9/9/9/4K4/R8 b";
  std::string utf16 = "\xff\xfe";
  for (const char c : fen + "\r\n") utf16 += {c, '\0'};
  for (const std::string& text : {fen, "\xef\xbb\xbf" + fen + "\r\n", utf16, "position fen " + fen, "Fen: " + fen}) {
    page_.must("study");
    page_.open(text);
    EXPECT_THAT(page_["/fen"], HasSubstr(fen)) << printable(text);
  }
}

TEST_F(PlayStudy, AGameIsFoundInAnySpellingOfItsPlayer) {
  page_.open("[Red \"胡榮華\"]\n1. h2e2 *\n[Black \"Lại Lý Huynh\"]\n[Date \"2019.05.01\"]\n1. c3c4 *");
  const std::pair<const char*, const char*> cases[] = {
      {"胡 荣华", "0"}, {"LAI LYhuynh", "1"}, {"２０１９ huynh", "1"}, {"", "01"}, {"杨官璘", ""}};
  for (const auto& [text, expected] : cases) {
    std::string found;
    for (const json::value& game : page_.listed("library", text)) found += text_of(game.at("id"));
    EXPECT_EQ(found, expected) << text;
  }
}

TEST_F(PlayStudy, ABatchOfFilesBecomesALibraryAndABook) {
  const json::value opened = page_.act("open", {},
                                       "[[\"f/a.pgn\",16],[\"f/b.png\",4],[\"f/c.pgn\",16]]\n"
                                       "1. h2e2 h9g7 1-0\x89PNG1. h2e2 b9c7 1-0");
  EXPECT_EQ(opened.at("games"), 2);
  EXPECT_THAT(Page::part_of(opened, "/warnings/0"), HasSubstr("f/b.png"));
  EXPECT_EQ(page_.listed("library", "c.pgn").size(), 1);
  EXPECT_EQ(page_.act("make-book", {{"plies", "20"}, {"minGames", "2"}}).at("moves"), 1);
  const auto book = book::Book<Xiangqi>::parse(page_.tab.handle({{{"action", "file"}}, ""})).value();
  EXPECT_EQ(book.probe(Position<Xiangqi>::start()).at(0).move.name(), "h2e2");
}

}  // namespace
}  // namespace chuhe::web_play
