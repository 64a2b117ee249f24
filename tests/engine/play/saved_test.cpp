// Nothing is lost: a second page on the same store stands for a restart after a kill.
#include <filesystem>
#include <thread>

#include "engine/play/server/folder_store.h"
#include "tests/engine/play/page_driver.h"
#include "tests/support/scratch.h"

namespace chuhe::web_play {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using PlaySaved = PlayPage;

constexpr std::string_view kTwoGames = "[Red \"甲\"]\n1. h2e2 h9g7 *\n[Red \"乙\"]\n1. c3c4 (1. g3g4 c6c5) g6g5 *";

TEST_F(PlaySaved, ATimedMatchGoesOnWhereItWas) {
  page_.new_game("1", "600");
  page_.make("h2e2 h9g7 h0g2 i9h9");
  Page again(store_);
  for (const char* part : {"/fen", "/match/id", "/match/human", "/match/level", "/match/increment", "/match/clocks/1"})
    EXPECT_EQ(again[part], page_[part]) << part;
  EXPECT_EQ(again["/match/paused"], "true");
  EXPECT_EQ(again["/task"], "");
  again.must("continue");
  EXPECT_EQ(again["/task"], "move");
  EXPECT_EQ(again["/match/running"], "true");
  again.must("undo");
  EXPECT_EQ(again.main_line(), "h2e2 h9g7 h0g2");
}

TEST_F(PlaySaved, AnEarlierGameOpensAtItsEndWithItsReason) {
  page_.new_game("0");
  page_.make("h2e2 h9g7");
  page_.must("resign");
  page_.new_game("0");
  page_.new_game("1");
  const json::array saved = page_.listed("saved");
  ASSERT_EQ(saved.size(), 2) << "a game without a move is not kept";
  const json::value& earlier = saved[saved[0].at("plies") == 2 ? 0 : 1];
  page_.must("open-saved", {{"entry", text_of(earlier.at("id"))}});
  EXPECT_EQ(page_["/ply"], "2");
  EXPECT_EQ(page_["/ending/reason"], "resignation");
  EXPECT_EQ(page_["/match/level"], "3");
}

TEST_F(PlaySaved, ALibraryComesBackWithItsChangesAndItsPlace) {
  page_.open(kTwoGames, "lessons.pgn");
  page_.comment("first");
  page_.must("chapter", {{"index", "1"}});
  page_.make("g3g4 g6g5");
  Page again(store_);
  EXPECT_EQ(again["/library/name"], "lessons.pgn");
  EXPECT_EQ(again["/fen"], page_["/fen"]);
  EXPECT_EQ(again.file("library"), page_.file("library"));
  again.comment("second");
  EXPECT_THAT(Page(store_).file("library"), AllOf(HasSubstr("first"), HasSubstr("second")));
}

TEST_F(PlaySaved, AFileOpenedTwiceIsKeptOnceAndNeverReplacesItsEditedCopy) {
  page_.open(kTwoGames);
  page_.open(kTwoGames);
  EXPECT_EQ(page_.listed("saved").size(), 1);
  page_.comment("mine");
  page_.open(kTwoGames);
  page_.open(kTwoGames);
  EXPECT_EQ(page_.listed("saved").size(), 2);
  EXPECT_THAT(page_.file("library"), Not(HasSubstr("mine")));
  EXPECT_THAT(page_.file("saved"), HasSubstr("mine"));
}

TEST_F(PlaySaved, TwoTabsOnOneGameBothKeepTheirWork) {
  page_.open(kTwoGames);
  EXPECT_EQ(Page(store_, {{"busy", page_.tab.entry()}})["/blank"], "true");
  Page other(store_);
  page_.comment("one");
  other.must("goto-end");
  other.tab.close();
  EXPECT_THAT(Page::part_of(other.act("comment", {}, "two"), "/warnings/0"), HasSubstr("saved as a copy"));
  EXPECT_THAT(Page(store_, {{"entry", page_.tab.entry()}}).file(), AllOf(HasSubstr("one"), Not(HasSubstr("two"))));
  EXPECT_THAT(Page(store_, {{"entry", other.tab.entry()}}).file(), AllOf(HasSubstr("two"), Not(HasSubstr("one"))));
}

TEST_F(PlaySaved, AFileOpenedAgainPointsToItsChangedCopy) {
  const std::string bundle = bundle_of("lessons.pgn", kTwoGames);
  EXPECT_FALSE(page_.act("open", {}, bundle).as_object().contains("changedCopy"));
  page_.comment("mine");
  const std::string changed = page_.tab.entry();
  Page restarted(store_, {{"last", ""}});
  EXPECT_EQ(restarted["/blank"], "true") << "a visitor gets no one else's game";
  restarted.must("open", {{"resume", "true"}}, bundle);
  EXPECT_THAT(restarted.file(), HasSubstr("mine"));
  EXPECT_EQ(text_of(page_.act("open", {}, bundle).at("changedCopy")), changed);
}

TEST_F(PlaySaved, ATabThatIsBehindExportsAndOpensTheLaterVersion) {
  page_.make("h2e2");
  Page(store_).make("h9g7");
  EXPECT_THAT(page_.file("saved"), HasSubstr("H9-G7"));
  page_.must("open-saved", {{"entry", page_.tab.entry()}});
  EXPECT_EQ(page_.main_line(), "h2e2 h9g7");
}

TEST_F(PlaySaved, ADeletedEntryIsSaidAndIsSavedAgainByAChange) {
  page_.make("h2e2");
  store_.files.clear();
  EXPECT_EQ(page_.act("study").at("confirm"), "unsaved");
  page_.tab.close();
  EXPECT_THAT(page_["/storage/failure"], HasSubstr("deleted"));
  EXPECT_EQ(Page::part_of(page_.act("move", {{"move", "h9g7"}}), "/warnings"), "[]");
  EXPECT_EQ(page_["/storage/failure"], "");
  EXPECT_EQ(Page(store_).main_line(), "h2e2 h9g7");
}

TEST_F(PlaySaved, ADamagedChapterCostsOnlyItsChanges) {
  page_.open(kTwoGames);
  page_.comment("first");
  page_.must("chapter", {{"index", "1"}});
  page_.comment("second");
  store_.files[page_.tab.entry() + "/game-1.json"].clear();
  Page again(store_);
  EXPECT_THAT(Page::part_of(again.started, "/warnings/0"), HasSubstr("game-1.json"));
  EXPECT_THAT(again.file("library"), AllOf(HasSubstr("甲"), HasSubstr("second")));
}

TEST_F(PlaySaved, APausedClockLosesNoTimeAndAMoveGetsItsIncrement) {
  const auto before = std::chrono::steady_clock::now();
  page_.new_game("both", "600");
  page_.make("h2e2 h9g7");
  page_.tab.pause(before);
  EXPECT_EQ(page_["/match/paused"], "true");
  EXPECT_EQ(page_["/match/clocks/0"], "600000");
  page_.make("h0g2");
  EXPECT_GT(std::stoi(page_["/match/clocks/0"]), 600'000);
}

TEST_F(PlaySaved, TagsThatWereEditedDuringAGameLeaveItsResult) {
  page_.new_game("both");
  page_.make("h2e2");
  page_.must("resign");
  page_.must("tags", {}, R"([["Event","Club"]])");
  EXPECT_EQ(Page(store_)["/ending/reason"], "resignation");
}

TEST_F(PlaySaved, CommentsComeBackAsTheyWereShown) {
  page_.open("1. h2e2 (1. c3c4) *");
  page_.make("h2e2");
  EXPECT_THAT(page_.refusal("comment", {{"node", page_["/node"]}, {"preface", "true"}}, "no"), HasSubstr("variation"));
  for (const char* typed : {"[%cal Ga0a1]", "[%cal Ga0a1] and more"}) page_.comment(typed);
  page_.must("sidestep", {{"by", "1"}});
  page_.must("comment", {{"node", page_["/node"]}, {"preface", "true"}}, "before");
  page_.must("promote", {{"node", page_["/node"]}, {"main", "true"}});
  const json::value notes = page_.act("tree").at_pointer("/tree/notes");
  EXPECT_EQ(notes, parse_json(R"({"0":{"comment":"before"},"2":{"comment":"[ %cal Ga0a1] and more"}})"));
  EXPECT_EQ(Page(store_).act("tree").at_pointer("/tree/notes"), notes);
}

TEST_F(PlaySaved, AProblemsSolutionIsEnteredOverSeveralSittings) {
  page_.open("[Result \"1-0\"]\n[FEN \"3k5/9/9/9/9/9/9/9/9/R3K4 w\"]\n1-0");
  page_.make("a0a1");
  Page again(store_);
  again.make("d9d8 a1d1");
  EXPECT_EQ(again.main_line(), "a0a1 d9d8 a1d1");
  EXPECT_EQ(again["/result"], "1-0");
}

TEST_F(PlaySaved, DeletingTheOpenGameClearsTheBoard) {
  page_.open(kTwoGames);
  page_.must("delete-saved", {{"entry", page_.tab.entry()}});
  page_.tab.close();
  EXPECT_EQ(page_["/blank"], "true");
  EXPECT_THAT(store_.files, testing::IsEmpty());
}

TEST_F(PlaySaved, AFullStoreIsSaidAtOnceAndCatchesUpLater) {
  page_.open(kTwoGames);
  store_.writes_left = 0;
  page_.comment("mine");
  EXPECT_EQ(page_["/storage/failure"], "the disk is full");
  EXPECT_EQ(page_.act("study").at("confirm"), "unsaved");
  EXPECT_THAT(page_.file("saved"), HasSubstr("mine"));
  store_.writes_left = SIZE_MAX;
  page_.must("step", {{"by", "1"}});
  EXPECT_EQ(page_["/storage/failure"], "");
  EXPECT_THAT(Page(store_).file(), HasSubstr("mine"));
}

TEST(PlayKill, BetweenAnyTwoWritesLosesAtMostTheActionInHand) {
  const std::function<void(Page&)> actions[] = {[](Page& page) { page.open(kTwoGames); },
                                                [](Page& page) { page.comment("one"); },
                                                [](Page& page) { page.act("chapter", {{"index", "1"}}); },
                                                [](Page& page) { page.make("b2e2"); },
                                                [](Page& page) { page.new_game("both", "60"); },
                                                [](Page& page) { page.make("h2e2"); },
                                                [](Page& page) { page.act("resign"); }};
  const auto all_of = [](Page& page) {
    page.act("export", {{"scope", "saved"}, {"format", "pgn"}});
    const std::string pgn = page.tab.handle({{{"action", "file"}}, ""});
    const std::vector<std::string_view> lines = split(pgn, '\n');
    return std::multiset<std::string>(lines.begin(), lines.end());
  };
  for (std::size_t writes = 0; writes < 14; ++writes) {
    test::MemoryStore store;
    store.writes_left = writes;
    Page page(store);
    std::multiset<std::string> before;
    for (const auto& action : actions) {
      before = all_of(page);
      action(page);
      if (!page["/storage/failure"].empty()) break;
    }
    test::MemoryStore disk = store;
    Page again(disk);
    EXPECT_EQ(again.started.at("error"), "");
    EXPECT_THAT(all_of(again), testing::AnyOf(before, all_of(page))) << writes;
  }
}

TEST_F(PlaySaved, ANewerOrDamagedEntryIsNamedAndLeftAlone) {
  store_.files = {{"new/index", R"({"version":2})"}, {"broken/index", "{"}};
  const auto untouched = store_.files;
  EXPECT_THAT(page_.refusal("open-saved", {{"entry", "new"}}), AllOf(HasSubstr("new/index"), HasSubstr("newer")));
  EXPECT_THAT(json::serialize(page_.listed("saved")), HasSubstr("broken/index: it is damaged"));
  EXPECT_EQ(store_.files, untouched);
}

/// The folder is as chuhe-play wrote it, and never changes.
TEST(PlayFolder, OfVersionOneOpensWhole) {
  const test::Scratch copy;
  std::filesystem::copy(CHUHE_SOURCE_DIR "/tests/engine/play/saved-version-1", copy.path("games"),
                        std::filesystem::copy_options::recursive);
  FolderStore store(copy.path("games"));
  Page page(store);
  EXPECT_EQ(page["/library/chapters"], "2");
  EXPECT_EQ(page.main_line(), "c3c4");
  EXPECT_THAT(json::serialize(page.act("tree")), HasSubstr("仙人指路"));
  page.must("chapter", {{"index", "0"}});
  EXPECT_EQ(page.main_line(), "h2e2 h9g7");
  page.must("open-saved", {{"entry", "game-1798946557688-4189619f"}});
  EXPECT_EQ(page.main_line(), "h2e2 b7b3");
  EXPECT_EQ(page["/match/human"], "0");
  EXPECT_EQ(page["/match/level"], "3");
  EXPECT_EQ(page["/match/clocks"], "[598469,604510]");
}

TEST(PlayFolder, TwoChangesAtOneMomentAreBothKept) {
  for (int round = 0; round < 5; ++round) {
    const test::Scratch scratch;
    FolderStore store(scratch.path("games"));
    Page one(store);
    one.make("h2e2");
    Page two(store);
    {
      const std::jthread beside([&] { one.comment("first"); });
      two.comment("second");
    }
    EXPECT_THAT(Page(store).file("saved"), AllOf(HasSubstr("first"), HasSubstr("second")));
  }
}

TEST(PlayFolder, KeepsGamesAndDeletesNothingElse) {
  const test::Scratch scratch;
  FolderStore store(scratch.path("我的 棋谱"));
  Page page(store);
  page.open(kTwoGames);
  page.comment("mine");
  EXPECT_THAT(Page(store).file(), HasSubstr("mine"));
  const std::string entry = page.tab.entry();
  const std::string note = scratch.write("我的 棋谱/" + entry + "/notes.txt", "kept");
  page.must("delete-saved", {{"entry", entry}});
  EXPECT_THAT(page.listed("saved"), testing::IsEmpty());
  EXPECT_TRUE(std::filesystem::exists(note));

  FolderStore refused(note);
  Page blocked(refused);
  blocked.make("h2e2");
  EXPECT_THAT(blocked["/storage/failure"], HasSubstr("notes.txt"));
}

}  // namespace
}  // namespace chuhe::web_play
