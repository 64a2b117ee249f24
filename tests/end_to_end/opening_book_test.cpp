#include <set>

#include "engine/nets/default_book.h"
#include "tests/end_to_end/host.h"
#include "tests/support/books.h"
#include "tests/support/scratch.h"

namespace chuhe::test {
namespace {

bool from_book(const Lines& lines) { return !containing(lines, " book: ").empty(); }

TEST(OpeningBook, IsOnUnderUcciAndOffUnderUci) {
  Host ucci("ucci");
  EXPECT_EQ(containing(ucci.greeting, "usebook"), Lines{"option usebook type check default true"});
  const Lines lines = ucci.ask("position startpos moves h2e2\ngo depth 2");
  EXPECT_TRUE(from_book(lines));
  const auto known = engine::default_book<Xiangqi>().probe(game("", "h2e2").current());
  EXPECT_NE(std::ranges::find(known, test::move(field(lines, "bestmove")), &book::BookMove<Xiangqi>::move),
            known.end());
  EXPECT_FALSE(from_book(ucci.ask("setoption usebook off\ngo depth 2")));

  Host uci("uci");
  EXPECT_EQ(containing(uci.greeting, "OwnBook"), Lines{"option name OwnBook type check default false"});
  EXPECT_FALSE(from_book(uci.ask("go depth 2")));
  EXPECT_TRUE(from_book(uci.ask("setoption name OwnBook value true\ngo depth 2")));
}

TEST(OpeningBook, IsOnInTheConsole) {
  Child console({kEngine});
  console.send("depth 2\nh2e2\nundo\nhint\nset usebook off\nhint");
  const Lines lines = console.finish();
  EXPECT_EQ(containing(containing(lines, "Chuhe plays"), "(book).").size(), 1U);
  EXPECT_EQ(containing(containing(lines, "Try"), "(book).").size(), 1U);
  EXPECT_EQ(containing(lines, "depth 2).").size(), 1U);
}

TEST(OpeningBook, StaysOutOfAnalysis) {
  Host engine("ucci");
  for (const std::string_view commands :
       {"go mate 1", "go depth 2 searchmoves h2e2", "go infinite\nstop", "setoption UCI_AnalyseMode true\ngo depth 2",
        "setoption UCI_AnalyseMode false\nsetoption multipv 2\ngo depth 2"})
    EXPECT_FALSE(from_book(engine.ask(commands))) << commands;
  EXPECT_TRUE(from_book(engine.ask("setoption multipv 1\ngo depth 2")));
}

TEST(OpeningBook, PicksAmongItsMovesAndRespectsBans) {
  const Scratch scratch;
  Host engine("ucci");
  engine.send(
      "setoption bookfiles " +
      scratch.write("a.dat", book_bytes({{"", "a0a1", 1}, {"", "a0a2", 1}, {"", "e0e1", 0}, {"a0a1", "e9e8"}})));
  std::set<std::string> answers;
  for (int i = 0; i < 60; ++i) answers.insert(engine.ask("go draw depth 1").back());
  EXPECT_EQ(answers, (std::set<std::string>{"bestmove a0a1 ponder e9e8", "bestmove a0a2"}));

  EXPECT_EQ(engine.ask("banmoves a0a1\ngo depth 1").front(), "info message book: a0a2 1");
  const Lines searched = engine.ask("banmoves a0a2\ngo depth 1");
  EXPECT_FALSE(from_book(searched));
  EXPECT_FALSE(field(searched, "bestmove").starts_with("a0a"));
}

TEST(OpeningBook, HoldsItsMoveWhilePondering) {
  Host engine("ucci");
  for (const std::string_view end : {"ponderhit", "stop"}) {
    const Lines lines = engine.replies_to("go ponder time 1000");
    EXPECT_TRUE(from_book(lines));
    EXPECT_EQ(containing(lines, "bestmove"), Lines{});
    EXPECT_EQ(field(engine.ask(end), "bestmove"), field(lines, "pv"));
  }
}

TEST(OpeningBook, IsNotFollowedIntoAPerpetualCheck) {
  constexpr std::string_view kFen = "4k4/R8/9/9/9/9/9/9/9/3K5 w";
  const Scratch scratch;
  Host engine("ucci");
  engine.send("setoption bookfiles " +
              scratch.write("a.dat", book_bytes({{"", "a8a9", 1, kFen}, {"a8a9 e9e8", "a9a8", 1, kFen}})));
  const auto go = [&](std::string_view moves) {
    return engine.ask(fmt::format("fen {} moves {}\ngo depth 5", kFen, moves));
  };
  EXPECT_TRUE(from_book(go("a8a9 e9e8")));
  EXPECT_FALSE(from_book(go("a8a9 e9e8 a9a8 e8e9")));
  EXPECT_NE(field(go("a8a9 e9e8 a9a8 e8e9 a8a9 e9e8"), "bestmove"), "a9a8");
}

TEST(OpeningBook, BadBooksAreNamedAndTheOthersUsed) {
  const Scratch scratch;
  const std::string good = book_bytes({{"", "a0a1"}, {"a0a1", "a9a8"}});
  const std::pair<std::string, std::string> kCases[] = {
      {scratch.write("cut", good.substr(0, 13)), "truncated"},
      {scratch.write("twice", good + good), "unsorted"},
      {scratch.write("chess", book_bytes<Chess>({{"", "e2e4"}})), "Polyglot"},
      {scratch.write("empty", ""), "is empty"},
      {scratch.path("missing"), "No such file"},
      {scratch.path(), "a folder"}};
  Host engine("ucci");
  for (const auto& [path, cause] : kCases) {
    EXPECT_EQ(containing(containing(engine.replies_to("setoption bookfiles " + path), path), cause).size(), 1U)
        << cause;
    const Lines lines = engine.ask("go depth 2");
    EXPECT_TRUE(answers_legally(lines, "") && !from_book(lines)) << cause;
  }
  engine.send(fmt::format("setoption bookfiles {};{};<built-in>", kCases[0].first, scratch.write("good", good)));
  EXPECT_EQ(field(engine.ask("go depth 2"), "bestmove"), "a0a1");
  EXPECT_TRUE(from_book(engine.ask("startpos moves h2e2\ngo depth 2")));
  EXPECT_FALSE(from_book(engine.ask("setoption bookfiles\ngo depth 2")));

  Child started({kEngine, "--option", "bookfiles=" + kCases[0].first});
  started.send("ucci\ngo depth 1");
  EXPECT_EQ(containing(started.finish(), "truncated").size(), 1U);
}

}  // namespace
}  // namespace chuhe::test
