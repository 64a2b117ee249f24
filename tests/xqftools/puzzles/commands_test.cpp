#include <regex>
#include <set>

#include <gmock/gmock.h>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/record/reader.h"
#include "tests/support/data.h"
#include "tests/support/positions.h"
#include "tests/support/run_program.h"
#include "tests/support/scratch.h"

namespace chuhe {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;
using Words = std::vector<std::string>;

constexpr const char* kDiscoveredAttack = "2bakab2/9/2n3n1c/p3p3p/6p2/7R1/P3P1P1P/2C1B4/2r1N4/2BAKA3 w\n";
constexpr const char* kTwoLastMoves = "C2k1a3/2P1a4/9/p5p1p/2b6/6P2/P7P/2R6/c3K4/1cB3r2 w\n";
constexpr const char* kPromotion = "3r2k1/3P1ppp/1q6/8/8/8/5PPP/4R1K1 w\n";
constexpr const char* kSacrifice = "2r3k1/5ppp/1q6/8/8/7P/4QPP1/4R1K1 w\n";
constexpr const char* kFork = "2q3k1/5ppp/8/3N4/8/8/5PPP/6K1 w\n";
constexpr const char* kBackRank = "2r3k1/5ppp/1q6/8/8/8/4RPPP/4R1K1 w\n";
constexpr const char* kLoneChariot = "3k5/9/9/9/9/9/9/9/4R4/4K4 w";
/// Taking the soldier at move 4 would lose a chariot.
constexpr const char* kOpening =
    "[Red \"甲\"]\n[Date \"1986.01.02\"]\n1. c3c4 b7c7 2. h2e2 c9e7 3. h0g2 c6c5 4. i0h0 *\n\n";

test::ProgramRun xqftools(const char* command, Words words, std::string_view input = "") {
  words.insert(words.begin(), {CHUHE_BIN_DIR "/xqftools", command});
  return test::run_program(words, input);
}

test::ProgramRun puzzles(Words words, std::string_view input) {
  words.insert(words.end(), {"--nodes", "200000"});
  return xqftools("puzzles", words, input);
}

/// Each puzzle's task and all its moves.
Words found_in(std::string_view input, const Words& words = {}) {
  const test::ProgramRun run = puzzles(words, input);
  EXPECT_EQ(run.status, 0) << run.err;
  Words found;
  ByteSource source(run.out);
  (void)read_records(source, "", {}, [&](RecordEntry&& entry) {
    std::visit(
        [&](const auto& record) {
          std::string& text = found.emplace_back(fmt::format("{}:", record.tags["Task"]));
          for (NodeId node = record.tree.next(kRoot); node != kNoNode; node = record.tree.next(node))
            text += ' ' + record.tree.move(node).name();
        },
        entry.record.value());
    return true;
  });
  return found;
}

/// The first moves of the solutions in a line of `solve --json`.
std::set<std::string> first_moves(std::string_view json) {
  static const std::regex first(R"re("mate":\d+,"moves":\["(\w+)")re");
  std::set<std::string> moves;
  for (std::cregex_iterator match(json.data(), json.data() + json.size(), first), end; match != end; ++match)
    moves.insert((*match)[1]);
  return moves;
}

bool forces_mate(const Position<Xiangqi>& pos, Xiangqi::Move move, int moves) {
  const Position<Xiangqi> next = pos.after(move);
  return std::ranges::all_of(next.legal_moves(), [&](Xiangqi::Move reply) {
    const Position<Xiangqi> again = next.after(reply);
    return moves > 1 && std::ranges::any_of(again.legal_moves(),
                                            [&](Xiangqi::Move later) { return forces_mate(again, later, moves - 1); });
  });
}

TEST(Puzzles, EndWithTheMateOrTheGain) {
  EXPECT_THAT(found_in(kDiscoveredAttack), ElementsAre(testing::MatchesRegex("Win material: c2c9 .... c9c1")));
  EXPECT_THAT(found_in(kFork), ElementsAre(testing::MatchesRegex("Win material: d5e7 .... e7c8")));
  EXPECT_THAT(found_in(kBackRank), ElementsAre("Mate in 2: e2e8 c8e8 e1e8"));
}

TEST(Puzzles, ListEveryLastMove) { EXPECT_THAT(found_in(kPromotion), ElementsAre("Mate in 2: e1e8 d8e8 d7e8q d7e8r")); }

TEST(Puzzles, LeaveOutWhatNeedsNoFinding) {
  const std::pair<const char*, const char*> cases[] = {
      {"2r3k1/5ppp/8/8/8/8/4RPPP/Q3R1K1 w", "a mate where anything wins"},
      {"2q3k1/5ppp/2N5/3N4/8/8/5PPP/6K1 w", "a fork by either knight"},
      {"6k1/4qppp/8/3N4/8/8/5PPP/6K1 w", "a queen that hangs"},
      {"2q3k1/r4ppp/8/3N4/8/8/5PPP/6K1 w", "a fork on a guarded square"},
      {"[FEN \"1rr1N1k1/5ppp/1q6/8/8/8/4RPPP/4R1K1 b\"]\n1... Rxe8 *", "a recapture"}};
  for (const auto& [game, what] : cases) EXPECT_THAT(found_in(game, {"--played"}), IsEmpty()) << what;
  EXPECT_THAT(found_in("1r2r1k1/5ppp/1q6/8/8/8/4RPPP/4R1K1 w"), ElementsAre(StartsWith("Mate in 2")));
}

TEST(Puzzles, ComeFromTrapsAndSayWhich) {
  const test::Scratch scratch;
  const test::ProgramRun run = puzzles({scratch.write("棋谱.pgn", kOpening)}, "");
  for (const char* part : {"[Source \"棋谱.pgn, game 1, if 4. 兵七进一\"]", "[Red \"甲\"]", "[Date \"1986.01.02\"]",
                           "[Grade \"1\"]", "RNBAKAB1R b - - 0 1", "1... 炮３进７"})
    EXPECT_THAT(run.out, HasSubstr(part));
  EXPECT_THAT(found_in(kOpening, {"--played"}), IsEmpty());
  EXPECT_THAT(puzzles({"--played"}, "1. c3c4 b7c7 2. h2e2 c9e7 3. h0g2 c6c5 4. c4c5 *").out,
              HasSubstr("[Source \"game 1, move 4\"]"));
}

TEST(Puzzles, AreChosenByTheOptions) {
  const std::string games = fmt::format("{}{}{}{}", kFork, kBackRank, kSacrifice, "6k1/5ppp/1q6/8/8/8/5PPP/4R1K1 w");
  EXPECT_THAT(found_in(games, {"--task", "material"}), ElementsAre(StartsWith("Win")));
  EXPECT_THAT(found_in(games, {"--task", "mate"}), ElementsAre(StartsWith("Mate"), StartsWith("Mate")));
  EXPECT_THAT(found_in(games, {"--length", "1"}), ElementsAre("Mate in 1: e1e8"));
  EXPECT_THAT(found_in(games, {"--grade", "2.."}), ElementsAre("Mate in 2: e2e8 c8e8 e1e8"));
  EXPECT_THAT(found_in(games, {"--count", "2"}), ElementsAre(StartsWith("Win"), StartsWith("Mate in 2")));
}

TEST(Puzzles, AreTheSameOnAnyThreadsAndComeOnce) {
  const std::string games = fmt::format("{0}{1}{2}{0}{3}", kDiscoveredAttack, kFork, kBackRank,
                                        "2bakab2/9/c1n3n2/p3p3p/2p6/1R7/P1P1P3P/4B1C2/4N1r2/3AKAB2 w\n");
  const test::ProgramRun alone = puzzles({"-j", "1"}, games);
  EXPECT_THAT(alone.err, HasSubstr("found 3 puzzles in 4 different games: 1 mate, 2 wins of material"));
  EXPECT_EQ(puzzles({"-j", "3"}, games).out, alone.out);
}

TEST(Puzzles, MakeASheet) {
  const test::Scratch scratch;
  EXPECT_EQ(puzzles({"-o", scratch.path("sheet.pdf"), "--title", "Forks"}, kFork).status, 0);
  EXPECT_THAT(scratch.read("sheet.pdf"), StartsWith("%PDF"));
}

TEST(Puzzles, ABrokenGameCostsOnlyItself) {
  const test::ProgramRun run = puzzles({}, fmt::format("9/9/9/9/9/9/9/9/4R4/4K4 w\n{}", kDiscoveredAttack));
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("<stdin>:1: error: game 1: not searched: Black has no king"));
  EXPECT_THAT(run.out, HasSubstr("Win material"));
}

TEST(Puzzles, WrongUseOrAWrongEngineLeavesNoFile) {
  const test::Scratch scratch;
  const auto engine = [&](const char* name, const std::string& on_go) -> Words {
    const std::string script = "while read -r word _; do case $word in uci) echo uciok;; isready) echo readyok;; go) " +
                               on_go + ";; esac; done";
    return {"--engine", "sh", "--engine", "arg=" + scratch.write(name, script), "--engine", "scale=1"};
  };
  const std::pair<Words, const char*> cases[] = {
      {{"--grade", "4..2"}, "from 1 to 5"},
      {{"--task", "draw"}, "mate, material"},
      {{"--paper", "a5"}, "--paper is for PDF"},
      {{"--to", "xqf"}, "convert --split"},
      {{"--engine", "no-such-engine"}, "no such program"},
      {engine("ends.sh", "exit"), "the engine exited"},
      {engine("chess.sh", "echo info depth 1 score cp 30; echo bestmove e2e5"), "illegal move"},
      {engine("deaf.sh", "echo info depth 1 score cp 900 pv c2c9; echo bestmove c2c9"), "does not keep to the moves"}};
  for (auto [words, hint] : cases) {
    words.insert(words.end(), {"-o", scratch.path("out.pgn")});
    const test::ProgramRun run = puzzles(words, kDiscoveredAttack);
    EXPECT_EQ(run.status, 2) << hint;
    EXPECT_THAT(run.err, HasSubstr(hint));
  }
  EXPECT_THAT(scratch.files(), Not(testing::Contains("out.pgn")));

  std::string problems;
  for (int i = 0; i < 30; ++i) problems += kDiscoveredAttack;
  const std::string messages = xqftools("solve", engine("ends.sh", "exit"), problems).err;
  EXPECT_THAT(messages, testing::AllOf(HasSubstr("game 10: the engine exited"), Not(HasSubstr("game 11"))));

  const std::string input = scratch.write("in.pgn", kOpening);
  EXPECT_EQ(puzzles({input, "-o", input}, "").status, 2);
  EXPECT_EQ(scratch.read("in.pgn"), kOpening);
}

TEST(Solve, ListsWhatABruteForceFinds) {
  for (const char* fen : {kLoneChariot, "4k4/4a4/5a3/3P5/9/9/9/9/2C6/3K1R3 w", "3ak4/9/9/9/9/9/2n6/5p3/9/3K5 b"}) {
    const Position<Xiangqi> pos = test::position(fen);
    for (const int moves : {1, 2, 3}) {
      std::set<std::string> expected;
      for (const auto move : pos.legal_moves())
        if (forces_mate(pos, move, moves)) expected.insert(move.name());
      const test::ProgramRun run = xqftools("solve", {fen, "--json", "--mate", std::to_string(moves)});
      EXPECT_EQ(first_moves(run.out), expected) << fen << " in " << moves;
      EXPECT_THAT(run.out, HasSubstr("\"complete\":true"));
    }
  }
}

TEST(Solve, TakesTheLengthFromTheProblemOrFindsIt) {
  const auto solved = [](const std::string& problem) { return xqftools("solve", {}, problem).out; };
  EXPECT_EQ(solved(kLoneChariot),
            "<stdin>:1: game 1: mate in 1 has 2 solutions\n  #1  1. 车五平六\n  #1  1. 车五进七\n");
  EXPECT_THAT(solved(fmt::format("{} - - dm 2; id \"A\";", kLoneChariot)),
              HasSubstr(": A: mate in 2 has 14 solutions"));
  EXPECT_THAT(solved("[Task \"Mate in 1\"]\n[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w\"]\n*"),
              HasSubstr("there is no mate in 1"));
  EXPECT_THAT(xqftools("solve", {"kbK5/pp6/1P6/8/8/8/8/R7", "w", "-", "-"}).out,
              StartsWith("mate in 2 has 1 solution\n  #2  1. Ra6 "));
}

TEST(Solve, ShowsDualsAndWritesThemAsVariations) {
  const test::Scratch scratch;
  const test::ProgramRun run =
      xqftools("solve", {"--duals", "--notation", "wxf", "-o", scratch.path("solved.pgn")}, kTwoLastMoves);
  EXPECT_THAT(run.out, testing::ContainsRegex("  #3  1. R7.6 .* 3. P7.[68]\n      or 3. P7.[68]\n"));
  EXPECT_THAT(scratch.read("solved.pgn"), testing::AllOf(HasSubstr("[Task \"Mate in 3\"]"), HasSubstr("(3. P7.")));
}

TEST(Solve, SaysWhatItHasNotProved) {
  const test::ProgramRun run = xqftools("solve", {"--nodes", "3000", "--mate", "9"}, kDiscoveredAttack);
  EXPECT_THAT(run.out, HasSubstr("no mate in 9 was found before the nodes ran out"));
  EXPECT_THAT(xqftools("solve", {"--nodes", "3000", "--mate", "9"}, kTwoLastMoves).out, HasSubstr("there may be more"));
}

TEST(Solve, ReportsFaultsOfTheProblems) {
  const test::ProgramRun run =
      xqftools("solve", {},
               fmt::format("[FEN \"{0}\"]\n1. e1e2 *\n\n[Task \"Mate in 99\"]\n[FEN \"{0}\"]\n*\n\n{1}", kLoneChariot,
                           kOpening));
  EXPECT_EQ(run.status, 1);
  for (const char* part :
       {"game 1: its own first move, 车五进一, is not among the solutions",
        "game 2: not solved: the length of the mate", "game 3: not solved: it starts from the usual"})
    EXPECT_THAT(run.err, HasSubstr(part));
  EXPECT_THAT(xqftools("solve", {"3k5/9/9/9/9/9/9/9/4X4/4K4 w"}).err, HasSubstr("neither a file nor a FEN"));
}

TEST(SolveData, GivesExactlyTheKnownSolutions) {
  const Words problems = test::data_lines("suites/mates.epd");
  const test::ProgramRun run = xqftools("solve", {test::data_path("suites/mates.epd"), "--json"});
  const auto answers = split(trim(run.out), '\n');
  ASSERT_EQ(answers.size(), 355U) << run.err;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const auto words = split_words(split(problems[i], ';')[1]);
    EXPECT_EQ(first_moves(answers[i]), std::set<std::string>(words.begin() + 1, words.end())) << problems[i];
    EXPECT_THAT(answers[i], HasSubstr("\"complete\":true"));
  }
}

}  // namespace
}  // namespace chuhe
