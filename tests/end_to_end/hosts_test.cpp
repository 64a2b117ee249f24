// Each test replays what one GUI sends, and reads the answers as that GUI does.

#include <set>

#include "tests/end_to_end/host.h"
#include "tests/support/run_program.h"
#include "tests/support/scratch.h"

namespace chuhe::test {
namespace {

constexpr std::string_view kStart = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";

TEST(Hosts, OpenBenchGetsSeededOpeningsOfTheBooksGame) {
  const Scratch folder;
  const auto genfens = [&](std::string_view words) {
    return run_program({CHUHE_BIN_DIR "/chuhe", fmt::format("genfens {} ", words), "quit"}, "", folder.path());
  };
  const auto count_boards = [](const ProgramRun& run, int ranks) {
    std::set<std::string_view> boards;
    for (const std::string_view line : text_lines(run.out))
      if (line.starts_with("info string genfens ") && split_words(line).size() == 9 &&
          std::ranges::count(line, '/') == ranks - 1)
        boards.insert(line);
    return boards.size();
  };
  const ProgramRun first = genfens("5 seed 4294967297 book None");
  EXPECT_EQ(count_boards(first, 10), 5U) << first.out << first.err;
  EXPECT_EQ(genfens("5 seed 4294967297 book None").out, first.out);
  EXPECT_NE(genfens("5 seed 1 book None").out, first.out);

  folder.write("a.epd", "\xEF\xBB\xBFrnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - hmvc 0; fmvn 1;\r\n\r\n");
  EXPECT_EQ(count_boards(genfens("3 seed 1 book a.epd plies 2 nodes 100"), 8), 3U);
  EXPECT_NE(genfens("30 seed 1 book a.epd plies 0 nodes 1").err.find("different openings were found"),
            std::string::npos);
  folder.write("my book.epd", folder.read("a.epd"));
  EXPECT_EQ(count_boards(run_program({kEngine, "genfens", "2", "book", "my book.epd"}, "", folder.path()), 8), 2U);
  folder.write("b.epd", "# a remark\nno position\n");
  EXPECT_NE(genfens("1 seed 1 book b.epd").err.find("b.epd:2: "), std::string::npos);
  EXPECT_NE(run_program({kEngine, "genfens", "1", "--option", "Hash=1"}).err.find("--option does not go with genfens"),
            std::string::npos);
}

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

TEST(Hosts, LiGroundSendsNoSavedOptionsToAPlayingEngine) {
  Host engine("uci", {CHUHE_BIN_DIR "/chuhe-fairy"});
  EXPECT_EQ(field(containing(engine.greeting, "First Rank"), "default"), "1");
  EXPECT_EQ(engine.replies_to("setoption name UCI_Variant value chess\nsetoption name UCI_Variant value xiangqi\n"
                              "setoption name UCI_Chess960 value false"),
            Lines{});
  EXPECT_EQ(field(engine.ask("position fen 4k4/R8/1R7/p8/9/9/9/9/9/3K5 w - - 0 1\ngo depth 3"), "bestmove"), "b8b10");
  EXPECT_EQ(containing(engine.replies_to("setoption name UCI_Chess960 value true"), "does not play Chess960").size(),
            1U);
  // Fairy-Stockfish counts from 0 in UCCI.
  Host ucci("ucci", {CHUHE_BIN_DIR "/chuhe-fairy"});
  EXPECT_EQ(field(ucci.ask("position fen 4k4/R8/1R7/p8/9/9/9/9/9/3K5 w\ngo depth 3"), "bestmove"), "b7b9");
}

TEST(Hosts, XqMagicAsksForABeginner) {
  Host engine("uci");
  EXPECT_EQ(containing(engine.greeting, "UCI_Elo"),
            Lines{"option name UCI_Elo type spin default 1280 min 1280 max 3133"});
  const auto nodes_after = [&](std::string_view setting) {
    return std::stoi(field(engine.ask(fmt::format("setoption name {}\nucinewgame\ngo depth 12", setting)), "nodes"));
  };
  const int full = nodes_after("UCI_Elo value 1350");
  EXPECT_LT(nodes_after("UCI_LimitStrength value True"), 600);
  EXPECT_GE(nodes_after("UCI_Elo value 3133"), 5000);
  EXPECT_LT(nodes_after("UCI_Elo value 800"), 600);
  EXPECT_EQ(nodes_after("UCI_LimitStrength value False"), full);
}

TEST(Hosts, PikafishsOptionsSetTheMoveLimit) {
  Host engine("uci");
  // Chariot against bare king mates in 3 plies. The solver, the search and the tables each answer one of these.
  const auto mates_at = [&](int count) {
    int mates = 0;
    for (const std::string_view limit : {"mate 2", "depth 6", "depth 20"}) {
      const Lines lines =
          engine.ask(fmt::format("position fen 9/9/3k5/9/9/9/9/9/9/R4K3 w - - {} 90\ngo {}", count, limit));
      mates += int(field(lines, "score") == "mate");
    }
    return mates;
  };
  const auto is_over_at = [&](int count) {
    const Lines lines = engine.ask(fmt::format("position fen {} w - - {} 90\ngo depth 1", kStart, count));
    return !containing(lines, "draw by the move limit").empty();
  };
  const auto expect_limit = [&](std::string_view setting, int limit) {
    SCOPED_TRACE(setting);
    EXPECT_EQ(engine.replies_to(fmt::format("setoption name {}", setting)), Lines{});
    EXPECT_EQ(mates_at(limit - 4), 3);
    EXPECT_EQ(mates_at(limit - 2), 0);
    EXPECT_FALSE(is_over_at(limit - 1));
    EXPECT_TRUE(is_over_at(limit));
  };
  expect_limit("Rule60MaxPly value 80", 80);
  expect_limit("Rule60MaxPly value 150", 150);
  engine.send("setoption name Sixty Move Rule value false");
  EXPECT_EQ(mates_at(149), 3);
  EXPECT_FALSE(is_over_at(5000));
  expect_limit("Sixty Move Rule value true", 150);
  expect_limit("Move Limit value 60", 60);
  expect_limit("Rule60MaxPly value 120", 60);
  engine.send("setoption name Repetition Rule value eleeye\nsetoption name Move Limit value 0");
  EXPECT_TRUE(is_over_at(100));
}

TEST(Hosts, PikafishsFlipAndEval) {
  Host engine("uci");
  const auto flipped = [&](std::string_view fen) {
    return engine.replies_to(fmt::format("position fen {}\nflip\nd", fen)).back();
  };
  EXPECT_EQ(flipped("4k4/9/9/p8/9/9/9/9/9/R2K5 w - - 7 30"), "Fen: r2k5/9/9/9/9/9/P8/9/9/4K4 b - - 7 30");
  const Lines for_black = engine.replies_to("eval");
  const Lines for_red = engine.replies_to("flip\neval");
  ASSERT_EQ(for_red.size(), 2U);
  EXPECT_TRUE(for_red[0].starts_with("info depth 0 score cp "));
  const std::string pawns = field(for_red, "evaluation").substr(1);
  EXPECT_EQ(for_red[1], fmt::format("Final evaluation       +{} (white side)", pawns));
  EXPECT_EQ(for_black.back(), fmt::format("Final evaluation       -{} (white side)", pawns));
  EXPECT_EQ(engine.replies_to("position fen 4k4/9/9/9/9/9/9/9/9/3KR4 b\neval").back(),
            "Final evaluation: none (in check)");

  engine.send("setoption name UCI_Variant value chess");
  EXPECT_EQ(flipped("r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 9"), "Fen: 4k2r/8/8/8/3Pp3/8/8/R3K3 b Qk d3 0 9");
}

TEST(Hosts, PikafishsBench) {
  const Scratch scratch;
  Host engine("uci");
  const auto nodes_of = [&](const std::string& arguments) {
    return containing(engine.replies_to("bench " + arguments), "Nodes searched  : ").at(0).substr(18);
  };
  EXPECT_EQ(nodes_of("16 1 300 default nodes"), "4800");
  EXPECT_EQ(nodes_of("16 1 3 current perft"), "79666");
  const std::string file =
      scratch.write("fens", fmt::format("\xEF\xBB\xBF# two\r\n{0} w\r\n\r\n{0} w moves h2e2", kStart));
  EXPECT_EQ(nodes_of(fmt::format("16 1 1 {} perft", file)), "89");
  const std::string broken = scratch.write("broken", fmt::format("{} w\n9/9 w\n", kStart));
  EXPECT_EQ(containing(engine.replies_to("bench 16 1 1 " + broken), broken + ":2: ").size(), 1U);

  // Its threads are for the bench alone.
  const std::string before = field(engine.ask("ucinewgame\ngo depth 11"), "nodes");
  engine.replies_to("bench 1 2 1");
  EXPECT_EQ(field(engine.ask("ucinewgame\ngo depth 11"), "nodes"), before);
}

}  // namespace
}  // namespace chuhe::test
