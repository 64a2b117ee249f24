// Edits outlive their book, and no writer undoes another's work.

#include "bookmaker/cli/destination.h"
#include "bookmaker/formats/book_io.h"
#include "tests/bookmaker/fixture.h"

namespace chuhe::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Edits : public Bookmaker {
 protected:
  Edits() {
    // The cannon that takes on e6 is lost for a soldier.
    scratch.write("games/a.pgn", pgn("h2e2 h9g7 h0g2") + pgn("h2e2 h9g7 e2e6") + pgn("h2e2 h7e7") + pgn("c3c4"));
    scratch.write("more/a.pgn", pgn("b2e2 b7e7 b0c2") + pgn("b2e2 h9g7"));
    done("build games --stats s.db -o b.dat");
  }

  const std::string prune_ = " --prune --threshold 200 --nodes 2000 -j1";
};

TEST_F(Edits, SurviveTheNextBuild) {
  done("edit b.dat --moves h2e2 --set h9g7=900 --remove h7e7 --add a9a8=2");
  done("edit b.dat --moves b2e2 --set i9i8=5");
  done("edit b.dat --remove g3g4 --add b0c2=1");
  done("edit b.dat --fen 4k4/9/9/9/9/9/9/9/9/R2K5+w --add a0a9=7");
  const std::string edited = scratch.read("b.dat");
  done("build games -o b.dat");
  EXPECT_EQ(scratch.read("b.dat"), edited);

  EXPECT_THAT(done("build more --stats s.db -o b.dat"), HasSubstr("applied 6 edits, noted in b.dat.edits\nwrote"));
  EXPECT_EQ(probe("b.dat"), "h2e2 5, b2e2 5, b0c2 1, h0g2 1");
  EXPECT_EQ(probe("b.dat", "h2e2"), "h9g7 900, a9a8 5, b9c7 1");
  EXPECT_THAT(done("probe b.dat --fen 4k4/9/9/9/9/9/9/9/9/R2K5+w"), HasSubstr("a0a9 7 "));
}

TEST_F(Edits, SurviveEveryCommandThatWritesTheBook) {
  done("build games -o raw.dat");
  done("edit b.dat --moves h2e2+h9g7 --set e2e6=9");
  for (const std::string& command : {std::string("convert raw.dat"), std::string("merge raw.dat raw.dat"),
                                     "verify raw.dat" + prune_, std::string("edit raw.dat --add a0a1=1")}) {
    EXPECT_THAT(done(command + " -o b.dat"), HasSubstr("b.dat.edits"));
    EXPECT_THAT(probe("b.dat", "h2e2+h9g7"), HasSubstr("e2e6 9")) << command;
  }
}

TEST_F(Edits, FollowABookToItsNewNameInEveryFormat) {
  scratch.write("c.pgn", pgn("1. e4 e5") + pgn("1. d4 d5"));
  const std::array<std::string, 5> kCases[] = {{"games", ".obk", "c3c4", "e3e4=8", "e3e4 8, h2e2 3, b2e2 3"},
                                               {"c.pgn", ".bin", "d4", "Nf3=8", "g1f3 8, e2e4 1"}};
  for (const auto& [games, extension, removed, added, moves] : kCases) {
    done(fmt::format("build {} -o one{}", games, extension));
    done(fmt::format("edit one{0} --remove {1} -o two{0}", extension, removed));
    done(fmt::format("edit two{0} --add {1} -o three{0}", extension, added));
    done(fmt::format("build {} -o three{}", games, extension));
    EXPECT_EQ(probe("three" + extension), moves);
  }
}

TEST_F(Edits, PrunedMovesStayOutUntilAUserOrANewVerdictSaysOtherwise) {
  done("verify b.dat" + prune_);
  done("build more --stats s.db -o b.dat");
  EXPECT_EQ(probe("b.dat", "h2e2+h9g7"), "h0g2 1");
  done("verify b.dat" + prune_);
  done("build games -o b.dat");
  EXPECT_EQ(probe("b.dat", "h2e2+h9g7"), "h0g2 1");
  done("edit b.dat --moves h2e2+h9g7 --add e2e6=3");
  done("build games -o b.dat");
  EXPECT_EQ(probe("b.dat", "h2e2+h9g7"), "e2e6 3, h0g2 1");

  done("build games -o raw.dat");
  done("verify raw.dat -o c.dat" + prune_);
  EXPECT_EQ(probe("c.dat", "h2e2+h9g7"), "h0g2 1");
  done("verify raw.dat -o c.dat --prune --threshold 5000 --nodes 100");
  EXPECT_EQ(scratch.read("c.dat"), scratch.read("raw.dat"));
}

TEST_F(Edits, TheirFileIsTheUsersToChange) {
  const std::string fen = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
  done("edit b.dat --set h2e2=7");
  EXPECT_THAT(scratch.read("b.dat.edits"),
              AllOf(testing::StartsWith("version 1\n"), testing::EndsWith("\nh2e2 7 " + fen + "  # 炮二平五\n")));
  scratch.write("games/b.dat.edits", "\uFEFFversion 1\r\n# my own\r\n兵七进一 removed " + fen + "\r\n");
  EXPECT_THAT(done("build games -o games/b.dat"), HasSubstr("in 1 file\n"));
  EXPECT_EQ(probe("games/b.dat"), "h2e2 3, b2e2 3");
  done("edit games/b.dat --add g3g4=1");
  EXPECT_EQ(scratch.read("games/b.dat.edits"), "version 1\n# my own\ng3g4 1 " + fen + "  # 兵三进一\n");

  const std::string book = scratch.read("b.dat");
  const std::string statistics = scratch.read("s.db");
  for (const auto& [text, cause] :
       {std::pair<std::string, std::string>{"version 99\n", ":1: these edits have version 99"},
        {"version 1\nh2e2 gone " + fen, ":2: the weight 'gone'"},
        {"h2h8 1 " + fen, ":1: 'h2h8' is illegal"}}) {
    scratch.write("b.dat.edits", text);
    for (const char* command : {"build more --stats s.db -o b.dat", "edit b.dat --set h2e2=1", "verify b.dat --prune"})
      EXPECT_THAT(refusal(command), HasSubstr("b.dat.edits" + cause)) << command;
    EXPECT_EQ(scratch.read("b.dat.edits"), text);
  }
  EXPECT_TRUE(scratch.read("b.dat") == book && scratch.read("s.db") == statistics);
}

TEST_F(Edits, OneMadeDuringVerifySurvivesWithThePrunes) {
  // The engine starts after the book is read.
  scratch.write("engine.sh", "[ -e b.dat.edits ] || \"" CHUHE_BIN_DIR
                             "/bookmaker\" edit b.dat --set h2e2=77 <&- 2>log\n"
                             "exec \"" CHUHE_BIN_DIR "/chuhe\"\n");
  done("verify b.dat --engine sh --engine arg=engine.sh" + prune_);
  for (int builds = 0; builds < 2; ++builds) {
    EXPECT_THAT(probe("b.dat"), HasSubstr("h2e2 77"));
    EXPECT_EQ(probe("b.dat", "h2e2+h9g7"), "h0g2 1");
    done("build games -o b.dat");
  }
}

TEST_F(Edits, TheLaterWriterRefuses) {
  const std::string path = scratch.path("b.dat");
  for (const std::string other : {"edit b.dat --set h2e2=77", "build more -o b.dat"}) {
    const auto destination = bookmaker::BookDestination<Xiangqi>::open(path).value();
    auto book = bookmaker::load_book_for<Xiangqi>(path).value();
    done(other);
    const std::string theirs = scratch.read("b.dat") + scratch.read("b.dat.edits");
    const Result<> saved = destination.save(book);
    ASSERT_FALSE(saved);
    EXPECT_THAT(saved.error().message, HasSubstr("another program changed it"));
    EXPECT_EQ(scratch.read("b.dat") + scratch.read("b.dat.edits"), theirs);
  }
}

TEST_F(Edits, OfManyAtOnceEachIsKeptOrRefused) {
  const std::string script =
      "for i in 1 2 3; do \"$0\" merge b.dat b.dat --rule max -o b.dat & done; "
      "for move in a0a1 a0a2 b0a2 b0c2 c0a2 c0e2 d0e1 e0e1; do "
      "{ \"$0\" edit b.dat --add $move=9; echo $move $?; } & done; wait";
  const ProgramRun ran = run_program({"sh", "-c", script, CHUHE_BIN_DIR "/bookmaker"}, "", scratch.path());
  const std::vector<std::string_view> words = split_words(ran.out);
  ASSERT_EQ(words.size(), 16U);
  for (int builds = 0; builds < 2; ++builds) {
    const std::string moves = probe("b.dat");
    for (std::size_t i = 0; i < words.size(); i += 2)
      EXPECT_EQ(moves.find(words[i]) != std::string::npos, words[i + 1] == "0") << words[i] << '\n' << ran.err;
    done("build games -o b.dat");
  }
}

}  // namespace
}  // namespace chuhe::test
