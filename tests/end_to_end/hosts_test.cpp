// Each test replays what one GUI sends, and reads the answers as that GUI does.

#include "tests/end_to_end/host.h"

namespace chuhe::test {
namespace {

constexpr std::string_view kStart = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";

TEST(Hosts, XqWizard) {
  Host engine("ucci");
  EXPECT_EQ(engine.greeting.back(), "ucciok");
  EXPECT_EQ(containing(engine.greeting, "usemillisec"), Lines{"option usemillisec type check default true"});
  EXPECT_EQ(
      engine.replies_to("setoption guiname XQWizard\r\nsetoption usemillisec true\r\nsetoption promotion false\r\n"
                        "setoption usebook true\r\nsetoption useegtb true\r\nsetoption bookfiles C:\\A B\\BOOK.DAT\r\n"
                        "setoption egtbpaths C:\\EGTB\r\nsetoption hashsize 0\r\nsetoption threads 0\r\n"
                        "setoption idle none\r\nsetoption randomness small\r\nsetoption style normal\r\n"
                        "setoption newgame\r\nsetoption ponder true\r"),
      Lines{"info message C:\\A B\\BOOK.DAT: No such file or directory; playing on without this book"});

  for (const std::string_view mode :
       {"time 900 increment 10 opptime 900 oppincrement 10", "draw time 900 movestogo 30 opptime 900 oppmovestogo 30",
        "depth 5", "nodes 216"}) {
    const Lines lines = engine.ask(fmt::format("position startpos moves h2e2\r\nbanmoves h9g7\r\ngo {}\r", mode));
    EXPECT_TRUE(answers_legally(lines, "h2e2"));
    EXPECT_NE(field(lines, "bestmove"), "h9g7");
    // On a busy machine, a clock may allow only one ply.
    EXPECT_TRUE(mode.find("time") != std::string_view::npos || lines.back().substr(13, 8) == " ponder ") << mode;
    EXPECT_TRUE(parse_integer(field(lines, "score"), -10'000, 10'000));
    EXPECT_EQ(field(lines, "pv"), field(lines, "bestmove"));
  }

  engine.ask("position startpos moves h2e2 h9g7\r\ngo ponder time 900 increment 0 opptime 900 oppincrement 0\r",
             "info");
  EXPECT_TRUE(answers_legally(engine.ask("ponderhit\r"), "h2e2 h9g7"));
  engine.ask("go infinite\r", "info");
  EXPECT_TRUE(answers_legally(engine.ask("stop\r"), "h2e2 h9g7"));
  EXPECT_EQ(engine.ask("quit\r", "bye"), Lines{"bye"});
}

TEST(Hosts, TChessReadsTheOptionsAndSendsThemBack) {
  Host engine("uci");
  std::string stored;
  for (const std::string& line : containing(engine.greeting, "option")) {
    for (const std::string_view marker : {"name", "type", "default"})
      EXPECT_EQ(line.find(marker), line.rfind(marker)) << line;
    const std::string name = line.substr(12, line.find(" type") - 12);
    if (line.find("default") == std::string::npos) continue;
    EXPECT_NE(field({line}, "default"), "") << line;
    stored += fmt::format("setoption name {} value {}\n", name, field({line}, "default"));
  }
  EXPECT_NE(stored.find("EvalFile value <empty>"), std::string::npos);
  EXPECT_EQ(engine.replies_to(stored), Lines{});
}

TEST(Hosts, TChessNeverWaits) {
  for (const std::string protocol : {"uci", "ucci"}) {
    Host engine(protocol);
    const std::string resources = protocol == "uci" ? "setoption name Threads value 2\nsetoption name Hash value 32"
                                                    : "setoption Threads 2\nsetoption Hash 32";
    engine.send(
        fmt::format("stop\nposition fen {0} w - - 0 1\ngo infinite\nstop\n{1}\n"
                    "position fen {0} w - - 0 1 moves h2e2\ngo movetime 50",
                    kStart, resources));
    EXPECT_TRUE(answers_legally(engine.read_until("bestmove"), ""));
    const Lines lines = engine.read_until("bestmove");
    EXPECT_TRUE(answers_legally(lines, "h2e2"));
    EXPECT_LE(split_words(lines.back()).size(), 4U);
    for (const std::string_view key : {"depth", "score", "time", "nps", "pv"})
      EXPECT_NE(field({lines[lines.size() - 2]}, key), "") << key;
  }
}

TEST(Hosts, JieqiBox) {
  Host engine("uci");
  EXPECT_EQ(engine.replies_to("ucinewgame\nsetoption name MultiPV value 3"), Lines{});
  engine.send(fmt::format("position fen {} w - - 0 1", kStart));
  for (const std::string_view mode : {"movetime 30", "depth 4", "nodes 2000", "wtime 200 btime 200 movestogo 1"}) {
    const Lines lines = engine.ask(fmt::format("go {} searchmoves a0a1 i0i1", mode));
    EXPECT_TRUE(field(lines, "bestmove") == "a0a1" || field(lines, "bestmove") == "i0i1") << mode;
    EXPECT_EQ(field(lines, "multipv"), "2");
  }
  engine.ask("go ponder depth 3", "info depth 3");
  EXPECT_EQ(containing(engine.replies_to(""), "bestmove"), Lines{});
  EXPECT_TRUE(answers_legally(engine.ask("ponderhit"), ""));

  const Lines mated = engine.ask("position fen 1R2k4/R8/9/9/9/9/9/9/9/3K5 b\ngo depth 3");
  EXPECT_EQ(field(mated, "mate"), "0");
  EXPECT_EQ(mated.back(), "bestmove (none)");
}

TEST(Hosts, PythonCchessUsesUcisOptionsInBothProtocols) {
  for (const std::string protocol : {"uci", "ucci"}) {
    Host engine(protocol);
    EXPECT_EQ(engine.replies_to("setoption name hashsize value 8\nsetoption name MultiPV value 2"), Lines{});
    const Lines lines = engine.ask(fmt::format("position fen {} b\ngo depth 3", kStart));
    EXPECT_TRUE(answers_legally(lines, "", std::string(kStart) + " b"));
    EXPECT_EQ(field(lines, "multipv"), "2");
  }
}

TEST(Hosts, UcciLeagueLeavesJunkAfterTheFen) {
  Host engine("ucci");
  const std::string_view fen = "4k4/R8/9/9/9/9/9/9/9/3K5 w - - 0 4";
  const Lines lines = engine.ask(fmt::format(
      "position fen {} ;\xD6\xD0\xC5\xDA - - 0 1 moves a8a9\ngo time 500 increment 0 opptime 500 oppincrement 0", fen));
  EXPECT_TRUE(answers_legally(lines, "a8a9", fen));
  EXPECT_EQ(containing(lines, "message"), Lines{});
}

TEST(Hosts, ThoseBuiltForFairyStockfishCountRanksFromOne) {
  Host engine("uci");
  EXPECT_EQ(engine.replies_to("setoption name UCI_Variant value xiangqi\nsetoption name First Rank value 1"), Lines{});
  EXPECT_EQ(field(engine.ask("position startpos moves h3e3\ngo depth 2 searchmoves h10g8"), "bestmove"), "h10g8");
}

}  // namespace
}  // namespace chuhe::test
