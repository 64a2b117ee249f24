#include <set>

#include "tests/end_to_end/host.h"
#include "tests/support/scratch.h"

namespace chuhe::test {
namespace {

constexpr std::string_view kMateInOne = "fen 4k4/R8/9/9/9/9/9/9/9/1R1K5 w";

TEST(Ucci, AdvertisesOnlyWhatExists) {
  const Host engine("ucci");
  for (const std::string name :
       {"usemillisec", "batch", "debug", "ponder", "usehash", "hashsize", "threads", "idle", "pruning", "knowledge",
        "randomness", "newgame", "usebook", "bookfiles", "style", "skilllevel", "contempt", "trace", "promotion"})
    EXPECT_EQ(containing(engine.greeting, "option " + name + " type").size(), 1U) << name;
  for (const std::string name : {"egtb", "variant"}) EXPECT_EQ(containing(engine.greeting, name), Lines{});
}

TEST(Ucci, BansHoldUntilTheNextPosition) {
  Host engine("ucci");
  EXPECT_EQ(field(engine.ask(fmt::format("{}\ngo depth 3", kMateInOne)), "score"), "9999");
  const std::string lone_king = "position fen 4k4/9/9/9/9/9/9/9/9/3K4R b";
  EXPECT_EQ(field(engine.ask(lone_king + "\nbanmoves e9e8\ngo depth 3"), "bestmove"), "e9f9");
  EXPECT_EQ(field(engine.ask("go depth 3"), "bestmove"), "e9f9");
  EXPECT_EQ(engine.ask("banmoves e9f9\ngo depth 3", "nobestmove"), Lines{"nobestmove"});
  EXPECT_EQ(field(engine.ask(lone_king + "\nbanmoves e9f9\ngo depth 3"), "bestmove"), "e9e8");
}

TEST(Ucci, ProbeIsAlwaysAnswered) {
  Host engine("ucci");
  engine.send("setoption usebook false");
  EXPECT_EQ(engine.replies_to("probe startpos"), Lines{"pophash"});
  const Lines search = engine.ask("go depth 6");
  const std::string known = field(search, "score") + " depth 6";
  EXPECT_EQ(engine.replies_to("probe startpos"),
            Lines{fmt::format("pophash bestmove {0} lowerbound {1} upperbound {1}", field(search, "bestmove"), known)});
  EXPECT_EQ(engine.ask("probe fen x", "pophash").back(), "pophash");
  engine.send("go infinite");
  EXPECT_EQ(engine.ask(fmt::format("probe {}", kMateInOne), "pophash").back(), "pophash");
  EXPECT_TRUE(answers_legally(engine.ask("stop"), ""));
  EXPECT_EQ(engine.replies_to("setoption newgame\nprobe startpos"), Lines{"pophash"});
}

TEST(Ucci, AnswersWithoutAMove) {
  Host engine("ucci");
  EXPECT_EQ(engine.replies_to("stop"), Lines{"nobestmove"});
  const Lines lines = engine.replies_to("go depth 0");
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_TRUE(lines[0].starts_with("info depth 0 score "));
  EXPECT_EQ(lines[1], "nobestmove");
}

TEST(Protocols, ListensDuringALongSearchThatFollowsBriefOnes) {
  Host engine("uci");
  for (int round = 0; round < 3; ++round) {
    for (int search = 0; search < 3; ++search) EXPECT_TRUE(answers_legally(engine.ask("go nodes 50"), ""));
    EXPECT_TRUE(answers_legally(engine.ask("go depth 3"), ""));
    engine.ask("go nodes 50\ngo infinite");
    EXPECT_EQ(containing(engine.replies_to(""), "bestmove"), Lines{});
    EXPECT_TRUE(answers_legally(engine.ask("stop"), ""));
  }
  EXPECT_TRUE(answers_legally(engine.ask("go nodes 50"), ""));
}

TEST(Protocols, OnlyUcciEndsAnInfiniteSearchAtAMate) {
  EXPECT_EQ(field(Host("ucci").ask(fmt::format("{}\ngo infinite", kMateInOne)), "score"), "9999");
  Host engine("uci");
  engine.ask(fmt::format("{}\ngo infinite", kMateInOne), "info depth 128");
  EXPECT_EQ(containing(engine.replies_to(""), "bestmove"), Lines{});
  EXPECT_TRUE(engine.ask("stop").back().starts_with("bestmove"));
}

TEST(Ucci, DrawsAndResignation) {
  Host engine("ucci");
  engine.send("setoption usebook false");
  const auto last_word = [&](const std::string& commands) {
    return std::string(split_words(engine.ask(commands).back()).back());
  };
  const std::string ahead = "fen 2bakab2/9/9/9/9/9/9/9/9/RRNK1CC2 w\n";
  const std::string behind = "fen 2bakab2/9/9/9/9/9/9/9/9/RRNK1CC2 b\n";
  EXPECT_NE(last_word(ahead + "go draw depth 5"), "draw");
  EXPECT_NE(last_word("startpos\ngo draw depth 5"), "draw");
  EXPECT_EQ(last_word(behind + "go draw depth 5"), "draw");
  EXPECT_EQ(last_word(behind + "go ponder depth 5\nponderhit draw"), "draw");
  EXPECT_EQ(last_word(behind + "go depth 12"), "resign");
  EXPECT_NE(last_word("setoption resign false\ngo depth 12"), "resign");
  EXPECT_EQ(last_word("fen 2bakab2/9/9/9/9/9/9/9/9/2BK1AB2 w - - 40 90\ngo depth 5"), "draw");
  EXPECT_EQ(last_word("setoption contempt -200\nstartpos\ngo draw depth 5"), "draw");
}

TEST(Ucci, TheClockIsInSecondsOnceMillisecondsAreOff) {
  Host engine("ucci");
  engine.send("setoption usebook false");
  // Five milliseconds are less than the overhead, and allow one iteration; five seconds allow many.
  EXPECT_EQ(field(engine.ask("go time 5 depth 3"), "depth"), "1");
  EXPECT_EQ(field(engine.ask("setoption usemillisec false\ngo time 5 movestogo 1 depth 3"), "depth"), "3");
}

TEST(Ucci, EachOptionChangesTheSearch) {
  Host engine("ucci");
  engine.send("setoption usebook false");
  std::set<std::string> counts;
  for (const std::string_view setting :
       {"pruning large", "usehash false", "pruning medium", "knowledge medium", "knowledge small", "knowledge none",
        "style risky", "style solid", "randomness huge", "skilllevel 3"})
    EXPECT_TRUE(
        counts.insert(field(engine.ask(fmt::format("setoption {}\nsetoption newgame\ngo depth 7", setting)), "nodes"))
            .second)
        << setting;
  EXPECT_EQ(containing(engine.ask("go depth 2"), "currmove"), Lines{});
  EXPECT_NE(containing(engine.ask("setoption debug on\ngo depth 2"), "currmove"), Lines{});
}

TEST(Ucci, BatchModeFinishesEverySearch) {
  Child engine({kEngine});
  engine.send(
      "ucci\nsetoption batch true\nsetoption usebook false\nposition startpos\ngo depth 8\n"
      "position startpos moves h2e2\ngo depth 8\nquit");
  const Lines lines = engine.finish();
  EXPECT_EQ(containing(lines, "info depth 8").size(), 2U);
  EXPECT_EQ(containing(lines, "bestmove").size(), 2U);
  EXPECT_EQ(lines.back(), "bye");
}

TEST(Ucci, BatchModeLosesNothingBehindASearchWithoutALimit) {
  Child engine({kEngine});
  engine.send(
      fmt::format("ucci\nsetoption batch true\nsetoption usebook false\n# go on; quit later\n{}\ngo infinite\n"
                  "position startpos\ngo ponder depth 8\nponderhit\ngo depth 2\nquit",
                  kMateInOne));
  const Lines lines = engine.finish();
  EXPECT_EQ(containing(lines, "bestmove").size(), 3U);
  EXPECT_EQ(containing(lines, "info depth 8").size(), 1U);
  EXPECT_EQ(lines.back(), "bye");
}

TEST(Protocols, TheEndOfInputEndsASearchAndTheProcess) {
  for (const std::string start : {"uci", "ucci\nsetoption batch true"}) {
    Child engine({kEngine});
    engine.send(start + "\ngo infinite");
    EXPECT_TRUE(answers_legally(engine.finish(), ""));
    EXPECT_EQ(engine.exit_status(), 0);
  }
}

TEST(Protocols, AWinByRuleNamesTheOffender) {
  const std::string commands = "fen 4k4/R8/9/9/9/9/9/9/9/3K5 w moves a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8\ngo depth 4";
  const Lines lines = Host("uci").ask(commands);
  EXPECT_EQ(field(lines, "cp"), "19999");
  EXPECT_EQ(containing(lines, "no mate: Red loses by perpetual check: a8a9 (ply 1)").size(), 1U);
  EXPECT_EQ(field(Host("ucci").ask(commands), "score"), "9899");
}

TEST(Protocols, NoBreakSpacesAreSpaces) {
  EXPECT_EQ(Host("uci").replies_to("position\u00A0fen 4k4/9/9/9/9/9/9/9/9/R2K5\u00A0b\nd").back(),
            "Fen: 4k4/9/9/9/9/9/9/9/9/R2K5 b - - 0 1");
}

TEST(Protocols, SaysWhenAListOfMatesMayBeIncomplete) {
  Host engine("uci");
  engine.send("setoption name MultiPV value 40\nfen 6b2/4a2CC/2nabk3/p5r1p/1c4R2/4P4/P7P/4BA3/4K4/3A4c w");
  EXPECT_EQ(containing(engine.ask("go mate 2"), "other moves may mate"), Lines{});
  EXPECT_EQ(containing(engine.ask("go mate 9 nodes 50000"), "other moves may mate").size(), 1U);
}

TEST(BadInput, AFenIsReadUpToItsFirstBadField) {
  Host engine("uci");
  const auto replies = [&](std::string_view fields) {
    return engine.replies_to(fmt::format("position fen 4k4/9/9/9/9/9/9/9/9/R2K5 {}\nd", fields));
  };
  for (const std::string_view sound : {"b - - 7 9 from a book", "b - - 7 9;remark", "b - - 7 9 ; two moves moves"}) {
    const Lines lines = replies(sound);
    EXPECT_EQ(containing(lines, "info string"), Lines{}) << sound;
    EXPECT_TRUE(lines.back().ends_with(" b - - 7 9")) << sound;
  }
  for (const std::string_view faulty : {"b - - x 9", "b KQkq - 7 9", "b - - 99999999 9", "b - - id puzzle;"}) {
    const Lines lines = replies(faulty);
    EXPECT_EQ(containing(lines, "the FEN is read up to there").size(), 1U) << faulty;
    EXPECT_TRUE(lines.back().ends_with(" b - - 0 1")) << faulty;
  }
  EXPECT_EQ(containing(replies("black"), "position refused: the FEN's side to move").size(), 1U);
}

TEST(BadInput, AStalePositionIsNeverSearched) {
  Host engine("uci");
  const std::pair<std::string, std::string> kCases[] = {
      {"position fen x", "has 1 rank instead of 10"},
      {"position", "the FEN is empty"},
      {"position startpos move h2e2", "the word `moves` is missing before 'h2e2'"},
      {"position fen 4k4/9/9/9/9/9/9/9/9/4K4 w", "the kings face each other"},
      {"position startpos moves h2e2 h2e2", "move 2: 'h2e2' is illegal"},
      {"position " + std::string(1 << 20, 'x'), "longer than the limit"}};
  for (const auto& [command, cause] : kCases) {
    EXPECT_EQ(containing(engine.replies_to("position startpos\n" + command), cause).size(), 1U) << cause;
    EXPECT_EQ(engine.ask("go depth 1").back(), "bestmove (none)");
  }
  EXPECT_TRUE(answers_legally(engine.ask("position startpos\ngo depth 1"), ""));
}

TEST(BadInput, OptionsAndNumbersAreRefusedByName) {
  const Scratch scratch;
  Host engine("uci");
  const std::string nodes = field(engine.ask("go depth 5"), "nodes");
  const std::pair<std::string, std::string> kCases[] = {
      {"Hash value many", "option Hash is unchanged: 'many' is not a whole number"},
      {"Threads value -1", "option Threads is unchanged: '-1' is not between 0 and 512"},
      {"Ponder value maybe", "option Ponder is unchanged: 'maybe' is neither true nor false"},
      {"Repetition Rule value x", "option Repetition Rule is unchanged: 'x' is not one of asian, computer, eleeye"},
      {"Wings value 2", "there is no option 'Wings'"},
      {"EvalFile value " + scratch.write("a", "text"),
       "option EvalFile is unchanged: " + scratch.path("a") + ": not a Chuhe network"}};
  for (const auto& [setting, message] : kCases)
    EXPECT_EQ(engine.replies_to("setoption name " + setting), Lines{"info string " + message});
  EXPECT_EQ(field(engine.ask("ucinewgame\ngo depth 5"), "nodes"), nodes);

  EXPECT_EQ(engine.ask("go dept 3").front(), "info string go: unknown word 'dept'");
  EXPECT_TRUE(answers_legally(engine.ask("go depth 1 searchmoves a0a5"), ""));
  const Lines lines = engine.ask("go depth deep");
  EXPECT_EQ(lines.front(), "info string go depth: 'deep' is not a whole number");
  EXPECT_TRUE(answers_legally(lines, ""));
}

TEST(Network, AFileGivesTheSameSearchAsTheEmbeddedCopy) {
  Host engine("uci");
  const std::string nodes = field(engine.ask("go depth 7"), "nodes");
  EXPECT_NE(field(engine.ask("setoption name Use NNUE value false\ngo depth 7"), "nodes"), nodes);
  EXPECT_EQ(engine.replies_to("setoption name EvalFile value " CHUHE_SOURCE_DIR "/engine/nets/xiangqi.net"), Lines{});
  EXPECT_EQ(field(engine.ask("setoption name Use NNUE value true\ngo depth 7"), "nodes"), nodes);
}

}  // namespace
}  // namespace chuhe::test
