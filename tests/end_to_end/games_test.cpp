// Chess and the Promotion variant under UCI and UCCI, and the ways to choose a game.

#include "tests/end_to_end/host.h"
#include "tests/support/books.h"
#include "tests/support/data.h"
#include "tests/support/scratch.h"

namespace chuhe::test {
namespace {

Lines chess_engine() { return {CHUHE_BIN_DIR "/chuhe-chess"}; }

TEST(Games, ChessIsChosenByArgumentNameOrOption) {
  for (const Lines& command :
       {chess_engine(), Lines{kEngine, "--game", "chess"}, Lines{kEngine, "--option", "UCI_Variant=chess"}}) {
    Host engine("uci", command);
    EXPECT_EQ(containing(engine.greeting, "UCI_Variant"),
              Lines{"option name UCI_Variant type combo default chess var xiangqi var chess"});
    EXPECT_TRUE(answers_legally<Chess>(engine.ask("position startpos moves e2e4\ngo depth 3"), "e2e4"));
  }
}

TEST(Games, OptionsOutliveAChangeOfGame) {
  Host engine("uci");
  engine.send("setoption name MultiPV value 2\nsetoption name First Rank value 1\nposition startpos moves h3e3");
  EXPECT_EQ(engine.replies_to("setoption name UCI_Variant value chess\nsetoption name Repetition Rule value asian\n"
                              "setoption promotion false\nsetoption name First Rank value 0"),
            Lines{});
  const Lines chess = engine.ask("go depth 2");
  EXPECT_TRUE(answers_legally<Chess>(chess, ""));
  EXPECT_EQ(field(chess, "multipv"), "2");
  const Lines xiangqi = engine.ask("setoption name UCI_Variant value xiangqi\ngo depth 2 searchmoves h2e2 a0a1");
  EXPECT_EQ(field(xiangqi, "multipv"), "2");
  EXPECT_EQ(containing(xiangqi, "string"), Lines{});
}

TEST(Games, AFileThatDoesNotFitTheNewGameIsNamed) {
  Host engine("uci");
  engine.send("setoption name EvalFile value " CHUHE_SOURCE_DIR "/engine/nets/xiangqi.net");
  EXPECT_EQ(containing(engine.replies_to("setoption name UCI_Variant value chess"), "in chess, option EvalFile").size(),
            1U);
  EXPECT_TRUE(answers_legally<Chess>(engine.ask("go depth 2"), ""));
}

TEST(Games, PromotionIsAnOptionThatKeepsThePosition) {
  Host engine("ucci");
  const std::string position = "position fen 3k5/9/9/9/9/9/9/9/9/2B1K4 w";
  EXPECT_EQ(containing(engine.replies_to(position + " moves c0c0"), "position refused").size(), 1U);
  EXPECT_EQ(field(engine.ask(position + "\nsetoption promotion true\ngo depth 2 searchmoves c0c0"), "bestmove"),
            "c0c0");
  // Sent again, it leaves the table as it is.
  engine.ask("go depth 4");
  const Lines known = engine.replies_to("probe fen 3k5/9/9/9/9/9/9/9/9/2B1K4 w");
  EXPECT_NE(known, Lines{"pophash"});
  EXPECT_EQ(engine.replies_to("setoption promotion true\nprobe fen 3k5/9/9/9/9/9/9/9/9/2B1K4 w"), known);
  EXPECT_EQ(containing(engine.ask("position startpos moves h2e2\ngo depth 2"), "book: ").size(), 1U);
  EXPECT_EQ(engine.ask(position + " moves c0c0\nsetoption promotion false\ngo depth 1", "nobestmove").size(), 2U);
}

TEST(Uci, CastlesAndPromotes) {
  Host engine("uci", chess_engine());
  EXPECT_EQ(
      field(engine.ask("position fen 4rkr1/4p1p1/8/8/8/8/8/4K2R w K -\ngo depth 2 searchmoves e1g1 e1d1"), "bestmove"),
      "e1g1");
  EXPECT_EQ(field(engine.ask("position fen 6nr/5Ppk/7p/7K/8/8/8/8 w\ngo mate 1"), "bestmove"), "f7f8n");
}

TEST(Uci, KnowsEveryDraw) {
  Host engine("uci", chess_engine());
  const auto score = [&](std::string_view position) {
    return field(engine.ask(fmt::format("ucinewgame\nposition fen {}\ngo depth 5", position)), "cp");
  };
  EXPECT_EQ(score("7k/5Q2/6K1/8/8/8/8/8 b"), "0");
  // The search blurs a draw's score a little.
  for (const std::string_view position : {"4k3/8/8/8/8/8/8/Q3K3 b - - 99 80", "4k3/8/8/8/8/8/8/2B1K3 w",
                                          "4k3/8/8/8/8/8/8/Q3K3 w moves a1b1 e8f8 b1a1 f8e8 a1b1 e8f8 b1a1"})
    EXPECT_NEAR(std::stoi(score(position)), 0, 2) << position;
}

TEST(Uci, ShowsWdlOnRequest) {
  for (const std::string_view setting : {"xiangqi\nposition fen 2bakab2/9/9/9/9/9/9/9/9/RRNK1CC2 b",
                                         "chess\nposition fen 4k3/pppp4/8/8/8/8/PPPP4/QR2K3 b"}) {
    Host engine("uci");
    EXPECT_EQ(field(engine.ask(fmt::format("setoption name UCI_Variant value {}\ngo depth 2", setting)), "wdl"), "");
    const std::string line = containing(engine.ask("setoption name UCI_ShowWDL value true\ngo depth 2"), " wdl ").at(0);
    const auto words = split_words(std::string_view(line).substr(line.find(" wdl ")));
    const auto chance = [&](int place) { return parse_integer(words.at(place), 0, 1000).value(); };
    EXPECT_EQ(chance(1) + chance(2) + chance(3), 1000);
    EXPECT_GT(chance(3), 900);
  }
}

TEST(Uci, NormalisesTheScoreUnlessToldNotTo) {
  const auto score = [](const std::string& protocol, std::string_view scales) {
    const Lines lines = Host(protocol).ask(
        fmt::format("setoption name OwnBook value false\nsetoption name Scale Score value {}\n"
                    "position fen rnbakabn1/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w\ngo depth 4",
                    scales));
    return std::stoi(field(lines, protocol == "uci" ? "cp" : "score"));
  };
  const int plain = score("uci", "false");
  ASSERT_GT(plain, 300);
  EXPECT_LT(score("uci", "true"), plain * 9 / 10);
  EXPECT_GT(score("uci", "true"), 100);
  EXPECT_EQ(score("ucci", "true"), score("ucci", "false"));
}

TEST(Uci, RegistersDebugsAndPonders) {
  Host engine("uci", chess_engine());
  EXPECT_EQ(engine.replies_to("register later\nregister name Go Stop code 1"),
            (Lines{"registration checking", "registration ok"}));
  EXPECT_EQ(engine.replies_to("debug on\ndebug off"), Lines{"info string received debug off"});
  engine.ask("position startpos moves e2e4\ngo ponder depth 3", "info depth 3");
  EXPECT_EQ(containing(engine.replies_to(""), "bestmove"), Lines{});
  EXPECT_TRUE(answers_legally<Chess>(engine.ask("ponderhit"), "e2e4"));
}

TEST(Uci, PlaysFromAPolyglotBookThatWasNamedBeforeTheGame) {
  const Scratch scratch;
  const std::string castling = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -";
  Host engine("uci");
  engine.send("setoption name OwnBook value true\nsetoption name Book File value " +
              scratch.write("a.bin", book_bytes<Chess>({{"", "e1c1", 1, castling}})));
  const Lines lines = engine.ask("setoption name UCI_Variant value chess\nposition fen " + castling + "\ngo depth 1");
  EXPECT_EQ(containing(lines, "book: "), Lines{"info string book: e1c1 1"});
  EXPECT_EQ(lines.back(), "bestmove e1c1");
}

TEST(UciData, FollowsARealPolyglotBook) {
  Host engine("uci", chess_engine());
  engine.send("setoption name OwnBook value true\nsetoption name Book File value " +
              data_path("books/lasker-trap.bin"));
  const std::string trap = "d2d4 d7d5 c2c4 e7e5 d4e5 d5d4 e2e3 f8b4 c1d2 d4e3 d2b4 e3f2 e1e2";
  const Lines lines = engine.ask("position startpos moves " + trap + "\ngo depth 1");
  EXPECT_EQ(containing(lines, "book: ").size(), 1U);
  EXPECT_EQ(field(lines, "bestmove"), "f2g1n");
}

}  // namespace
}  // namespace chuhe::test
