#include <map>

#include "bookmaker/cli/temporary_spill_file.h"
#include "common/core/files.h"
#include "common/core/system.h"
#include "common/store/database.h"
#include "common/system/paths.h"
#include "tests/bookmaker/fixture.h"
#include "tests/support/data.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Games that share their first moves, and differ after them.
std::string random_games(int count, std::uint64_t seed) {
  Random random(seed);
  std::string text;
  for (int i = 0; i < count; ++i) {
    std::string moves;
    auto pos = Position<Xiangqi>::start();
    for (int ply = 0; ply < 12 && pos.count_legal_moves() > 0; ++ply) {
      const auto legal = pos.legal_moves();
      const auto move = legal[random.below(std::min<std::size_t>(legal.size(), 2 + ply))];
      moves += move.name() + ' ';
      pos = pos.after(move);
    }
    text += pgn(moves, to_string(Outcome(random.below(4))));
  }
  return text;
}

TEST_F(Bookmaker, EveryCommandExplainsItself) {
  for (const std::string command :
       {"build", "explore", "probe", "tree", "info", "edit", "merge", "convert", "verify", "openings"}) {
    EXPECT_THAT(done(command + " --help"), HasSubstr("Examples:\n  bookmaker " + command));
    EXPECT_THAT(refusal(command), HasSubstr("--help"));
  }
}

TEST_F(Bookmaker, FoldsMirrorImagesAndCountsCopiesOnce) {
  scratch.write("games/a.pgn", pgn("h2e2 h9g7 h0g2", "1-0") + pgn("e3e4 e6e5"));
  scratch.write("games/deep/b.pgn", pgn("b2e2 b9c7 c3c4", "0-1") + pgn("1. 炮二平五 马８进７ 2. 马二进三", "1-0"));
  EXPECT_THAT(done("build games -o b.dat"),
              AllOf(HasSubstr("read 4 games in 2 files"), HasSubstr(" 3  counted"), HasSubstr(" 1  duplicates"),
                    HasSubstr("found 6 moves in 4 positions"), HasSubstr(" 1  removed: moves that scored too badly"),
                    HasSubstr("6 entries for 4 positions")));
  EXPECT_EQ(probe("b.dat"), "e3e4 2, h2e2 2, b2e2 2");
  EXPECT_EQ(probe("b.dat", "h2e2"), "h9g7 2");
  EXPECT_EQ(probe("b.dat", "b2e2+b9c7"), "b0c2 3");
  done("build games --keep-duplicates -o b.dat");
  EXPECT_EQ(probe("b.dat", "b2e2+b9c7"), "b0c2 6");
}

TEST_F(Bookmaker, AGameGetsItsResultFromTheFirstCopyThatHasOne) {
  scratch.write("bare.pgn", pgn("h2e2 h9g7", "*") + pgn("h2e2 b9c7", "*"));
  scratch.write("full.pgn", pgn("h2e2 h9g7", "0-1") + pgn("h2e2 h9g7", "1-0"));
  done("build bare.pgn full.pgn -o b.dat");
  EXPECT_EQ(probe("b.dat", "h2e2"), "h9g7 3, b9c7 1");
  done("build bare.pgn --stats s.db");
  for (int again = 0; again < 2; ++again) {
    done("build full.pgn --stats s.db -o stored.dat");
    EXPECT_EQ(scratch.read("stored.dat"), scratch.read("b.dat"));
  }
  EXPECT_THAT(done("explore s.db --moves h2e2 --examples 4"),
              HasSubstr("h9g7        1       1       0       0  100.0%  马８进７  B05 中炮对进左马\n"
                        "        ? 0-1 ?, e (bare.pgn:1)\n"));
}

TEST_F(Bookmaker, CopiesWithConflictingResultsAreReported) {
  scratch.write("a.pgn", pgn("h2e2 h9g7", "*") + pgn("h2e2 h9g7", "0-1") + pgn("h2e2 h9g7", "*"));
  scratch.write("b.pgn", pgn("h2e2 h9g7", "0-1") + pgn("h2e2 h9g7", "1-0") + pgn("h2e2 h9g7"));
  const auto reports =
      AllOf(HasSubstr("b.pgn:6: warning: game 2: "), HasSubstr("0-1 is kept, and this copy has 1-0"),
            HasSubstr(" 2  of the duplicates: a conflicting result, which is ignored; the first is b.pgn:6"));
  EXPECT_THAT(done("build a.pgn b.pgn -o b.dat"), reports);
  EXPECT_EQ(probe("b.dat", "h2e2"), "h9g7 3");
  EXPECT_THAT(done("build a.pgn --stats s.db"), Not(HasSubstr("conflict")));
  EXPECT_THAT(done("build b.pgn --stats s.db"), reports);
}

TEST_F(Bookmaker, OptionsChooseAndWeighTheMoves) {
  scratch.write("a.pgn", pgn("h2e2 h9g7 (h7e7 h0g2) (a9a8? e2e6) h0g2", "1-0", "[Red \"胡荣华\"]\n") +
                             pgn("h2e2 h9g7 g3g4", "*") + pgn("h2e2 b9c7", "0-1"));
  const auto built = [&](const std::string& options, std::string_view moves) {
    done("build a.pgn -o b.dat " + options);
    return probe("b.dat", moves);
  };
  EXPECT_EQ(built("", "h2e2"), "b9c7 3");
  EXPECT_EQ(built("--win 100 --loss -10 --unknown 31 --divisor 2", "h2e2"), "b9c7 50, h9g7 10");
  EXPECT_EQ(built("--loss 0 --min-games 2", "h2e2"), "h9g7 1");
  EXPECT_EQ(built("--max-ply 3", "h2e2+h9g7"), "h0g2 3, g3g4 1");
  EXPECT_EQ(built("--max-ply 2", "h2e2+h9g7"), "");
  EXPECT_EQ(built("--side black", ""), "");
  EXPECT_EQ(probe("b.dat", "h2e2"), "b9c7 3");
  EXPECT_EQ(built("--red 胡荣华", "h2e2+h9g7"), "h0g2 3");
  EXPECT_EQ(built("--variations", "h2e2"), "b9c7 3, h7e7 1");
  EXPECT_EQ(probe("b.dat", "h2e2+a9a8"), "e2e6 1");
}

TEST_F(Bookmaker, RecordsThatDifferInVariationsAloneAreNoCopiesWhenThoseCount) {
  const std::string games = pgn("h2e2 h9g7 (h7e7)") + pgn("h2e2 h9g7 (b9c7)");
  EXPECT_THAT(done("build - -o b.dat", games), HasSubstr(" 1  duplicates"));
  EXPECT_THAT(done("build - -o b.dat --variations", games), HasSubstr(" 0  duplicates"));
}

TEST_F(Bookmaker, AShuffleCountsOnceButAsOftenAsElephantEyeDoesWhenClassic) {
  scratch.write("in/a.PGN", pgn("b0c2 b9c7 c2b0 c7b9 b0c2 b9c7", "0-1") + pgn("b0c2 a9a8", "0-1"));
  scratch.write("in/b.txt", pgn("b0c2 a9a7", "0-1"));
  done("build in -o b.dat");
  EXPECT_EQ(probe("b.dat", "b0c2"), "a9a8 3, b9c7 3, a9a7 3");
  EXPECT_THAT(done("build in -o b.dat --classic --divisor 1"), HasSubstr(" 1  not first in their file"));
  EXPECT_EQ(probe("b.dat", "b0c2"), "b9c7 6");
}

TEST_F(Bookmaker, WeightsAreScaledAndNeverWrap) {
  std::string games = pgn("h2e2 h9g7", "*");
  for (int i = 0; i < 99; ++i) games += pgn(i % 3 == 0 ? "h2e2 b9c7" : "h2e2 h7e7", "0-1");
  EXPECT_THAT(done("build - -o b.dat --win 1000 --keep-duplicates", games),
              HasSubstr("scaled the weights of 1 position"));
  EXPECT_EQ(probe("b.dat", "h2e2"), "h7e7 65535, b9c7 32768, h9g7 1");
}

TEST_F(Bookmaker, BrokenAndForeignGamesAreSkippedAndReported) {
  scratch.write("a.pgn", pgn("h2e2 h9g7") + pgn("1. e4 e5") + pgn("c3c4 a9a1") + pgn("h2e2 b9c7") +
                             pgn("a0a1", "*", "[FEN \"9/9/9/9/9/9/9/9/9/R3K4 w\"]\n"));
  const ProgramRun ran = run("build a.pgn missing.pgn -o b.dat");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.err, AllOf(HasSubstr("a.pgn:6: error: game 2: a game of chess"), HasSubstr("a.pgn:14: error: game 3"),
                             HasSubstr(" 1  rejected: not Xiangqi; the first is a.pgn:6"),
                             HasSubstr(" 1  rejected: an illegal or unreadable move; the first is a.pgn:14"),
                             HasSubstr(" 1  rejected: an impossible start"), HasSubstr("1 file could not be read")));
  EXPECT_EQ(probe("b.dat"), "h2e2 2, b2e2 2");
}

TEST_F(Bookmaker, AFailedBuildLeavesEveryFileWhole) {
  scratch.write("in/a.pgn", pgn("h2e2"));
  scratch.write("bad.pgn", pgn("h2h8"));
  for (int again = 0; again < 2; ++again)
    EXPECT_THAT(done("build in -o in/b.dat --stats in/s.db"), Not(HasSubstr("skipped")));
  const std::string book = scratch.read("in/b.dat");
  EXPECT_THAT(refusal("build bad.pgn -o in/b.dat"), HasSubstr("nothing is written"));
  EXPECT_THAT(refusal("build in -o in/a.pgn"), HasSubstr("it is an input too"));
  EXPECT_THAT(refusal("build bad.pgn -o in/s.db"), HasSubstr("never replaced"));
  EXPECT_THAT(refusal("build bad.pgn --stats in/b.dat"), HasSubstr("not a book statistics database"));
  EXPECT_THAT(refusal("build in/a.pgn --stats new.db -o new.db"), HasSubstr("new.db"));
  EXPECT_EQ(scratch.read("in/b.dat"), book);
  EXPECT_EQ(scratch.read("in/a.pgn"), pgn("h2e2"));
  EXPECT_THAT(scratch.files(), Not(testing::Contains(HasSubstr(".part"))));
}

TEST_F(Bookmaker, TheBytesDependNeitherOnThreadsNorOnTheDatabase) {
  for (int file = 0; file < 6; ++file)
    scratch.write(fmt::format("in/{}/{}.pgn", file % 2, file), random_games(30, file % 5));
  const std::string cut = " --max-ply 7 --min-games 2 -o ";
  done("build in -j1" + cut + "one.dat");
  EXPECT_GT(scratch.read("one.dat").size(), 200U);
  done("build in -j4" + cut + "four.dat");
  EXPECT_EQ(scratch.read("four.dat"), scratch.read("one.dat"));

  done("build in/0 --stats s.db");
  EXPECT_THAT(done("build in/1 --stats s.db"), AllOf(HasSubstr(" 30  duplicates"), HasSubstr("holds 150 games")));
  done("build --stats s.db" + cut + "stored.dat");
  EXPECT_EQ(scratch.read("stored.dat"), scratch.read("one.dat"));
  done("build --stats s.db" + cut + "stored.obk");
  done("build in" + cut + "direct.obk");
  EXPECT_EQ(scratch.read("stored.obk"), scratch.read("direct.obk"));

  EXPECT_THAT(refusal("build --stats s.db --max-ply 41 -o x.dat"), HasSubstr("holds 40 plies"));
  EXPECT_THAT(refusal("build --stats s.db -o x.bin"), HasSubstr("holds games of xiangqi"));
  EXPECT_THAT(refusal("build --stats s.db --player a -o x.dat"), HasSubstr("filters"));
}

TEST_F(Bookmaker, ExploreShowsResultsOpeningsAndGames) {
  scratch.write("a.pgn", pgn("h2e2 h9g7", "0-1", "[Red \"甲\"]\n[Black \"乙'\"]\n") + pgn("b2e2 b9c7 b0c2") +
                             pgn("h2e2 h7e7", "*"));
  done("build a.pgn --stats s.db");
  const std::string table =
      "move    games     won   drawn    lost   score\n"
      "b9c7        1       0       1       0   50.0%  马２进３  B05 中炮对进左马\n"
      "        ? 1/2-1/2 ?, e (a.pgn:8)\n"
      "in the mirror image, with the moves turned to fit this position:\n"
      "b9c7        1       1       0       0  100.0%  马２进３  B05 中炮对进左马\n"
      "        甲 0-1 乙', e (a.pgn:1)\n"
      "b7e7        1       0       0       0       -  炮２平５  D00 顺炮缓开车对其他\n"
      "        ? * ?, e (a.pgn:13)\n";
  EXPECT_EQ(done("explore s.db --moves 炮八平五"), table);
  EXPECT_EQ(done("explore s.db --fen rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/4C2C1/9/RNBAKABNR+b"), table);
}

TEST_F(Bookmaker, MirrorMovesKeepTheirOwnGames) {
  scratch.write("a.pgn", pgn("c3c4 g6g5", "1-0") + pgn("c3c4 b7c7") + pgn("g3g4 c6c5", "0-1") + pgn("e3e4"));
  done("build a.pgn --stats s.db -o b.obk");
  EXPECT_EQ(done("explore s.db --examples 0"),
            "move    games     won   drawn    lost   score\n"
            "c3c4        2       1       1       0   75.0%  兵七进一  E00 仙人指路局\n"
            "e3e4        1       0       1       0   50.0%  兵五进一  A00 其他开局\n"
            "g3g4        1       0       0       1    0.0%  兵三进一  E00 仙人指路局\n");

  // A GUI shows these columns, and lists rows of one score in their stored order.
  auto database = store::Database::open_unchecked(scratch.path("b.obk"), store::Access::Read).value();
  store::Statement rows = database.prepare(
      "SELECT group_concat(printf('%X %d-%d-%d', vmove, vwin, vdraw, vlost), ', ') "
      "FROM (SELECT * FROM bhobk WHERE vkey = 0x628d04d7c9c144ae AND vscore = 3 ORDER BY id)");
  ASSERT_TRUE(rows.step());
  EXPECT_EQ(rows.text(0), "9585 1-1-0, 9989 0-0-1");
}

TEST_F(Bookmaker, ADatabaseOfVersion1LeadsWithTheCustomarySideAndTakesMoreGames) {
  const std::string stored = CHUHE_SOURCE_DIR "/tests/stored/0.1/";
  const std::string old = read_file(stored + "xiangqi-statistics.db", 1 << 20).value();
  scratch.write("s.db", old);
  EXPECT_THAT(done("explore s.db --examples 0"), AllOf(HasSubstr("\nh2e2        2 "), HasSubstr("\nc3c4        1 "),
                                                       Not(HasSubstr("g3g4")), HasSubstr("count together")));
  EXPECT_TRUE(scratch.read("s.db") == old);

  scratch.write("old.pgn", read_file(stored + "xiangqi.pgn", 1 << 20).value());
  scratch.write("more.pgn", pgn("g3g4 h7g7") + pgn("g0e2 b7d7") + pgn("c0e2 c6c5"));
  EXPECT_THAT(done("build old.pgn more.pgn --stats s.db -o grown.dat"), HasSubstr("holds 6 games"));
  done("build old.pgn more.pgn -o direct.dat");
  EXPECT_EQ(scratch.read("grown.dat"), scratch.read("direct.dat"));
  EXPECT_THAT(done("explore s.db"), AllOf(HasSubstr("\nc3c4        2 "), HasSubstr("\ng0e2        2 ")));
  EXPECT_THAT(done("explore s.db --moves g0e2"), AllOf(HasSubstr("in the mirror image"), Not(HasSubstr("together"))));
}

TEST_F(Bookmaker, MessagesNeverEnterAnOutput) {
  scratch.write("a.pgn", pgn("h2e2 h9g7") + pgn("c3c4 a9a1"));
  for (const std::string output : {"-o x.dat", "-o x.obk", "--stats x.db"}) {
    const std::string name = output.substr(output.find('x'));
    EXPECT_THAT(run("build a.pgn " + output).err, HasSubstr("a9a1"));
    const std::string right = scratch.read(name);
    for (const char* closed : {"2>&-", ">&- 2>&-", "<&- >&- 2>&-"}) {
      const std::string script = fmt::format("rm {}; exec \"$0\" build a.pgn {} {}", name, output, closed);
      EXPECT_EQ(run_program({"sh", "-c", script, CHUHE_BIN_DIR "/bookmaker"}, "", scratch.path()).status, 1) << script;
      EXPECT_TRUE(scratch.read(name) == right) << script;
    }
  }
}

TEST_F(Bookmaker, ChessBooksAreThoseOfPolyglot) {
  scratch.write("a.pgn", pgn("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O", "1-0") + pgn("1. e4 Nf6 2. e5 d5 3. exd6") +
                             pgn("1. a4 b5 2. axb5 a6 3. bxa6 Bb7 4. axb7 h6 5. bxa8=N", "1-0"));
  done("build a.pgn --win 2 --loss 0 -o ours.bin");
  EXPECT_EQ(probe("ours.bin"), "e2e4 3, a2a4 2");
  EXPECT_EQ(probe("ours.bin", "e4+e5+Nf3+Nc6+Bc4+Bc5"), "e1g1 2");
  constexpr const char* kPolyglot = "/usr/games/polyglot";
  if (!file_exists(kPolyglot)) GTEST_SKIP() << "polyglot is not installed";
  run_program({kPolyglot, "make-book", "-pgn", "a.pgn", "-bin", "theirs.bin", "-min-game", "1"}, "", scratch.path());
  EXPECT_EQ(scratch.read("ours.bin"), scratch.read("theirs.bin"));
  run_program({kPolyglot, "dump-book", "-bin", "ours.bin", "-color", "white", "-out", "lines"}, "", scratch.path());
  EXPECT_THAT(scratch.read("lines"), AllOf(HasSubstr("O-O{100%}"), HasSubstr("exd6{100%}"), HasSubstr("bxa8=N{100%}")));
}

TEST(Sorting, CountsAlikeInMemoryAndOnDisk) {
  for (const std::size_t memory : {std::size_t(1) << 26, std::size_t(1) << 15}) {
    const Scratch scratch;
    bookmaker::TemporarySpillFile spill(scratch.path());
    book::CountSorter sorter({memory, &spill, true});
    using Counts = std::map<std::tuple<std::uint64_t, int, int>, std::pair<std::int64_t, std::int64_t>>;
    Counts expected;
    Random random(1);
    for (std::uint32_t game = 1; game <= 5000; ++game) {
      const book::MoveOccurrence seen{.key = mix_bits(random.below(300)),
                                      .move = std::uint16_t(random.below(2) * 0xFFFF),
                                      .ply = std::uint16_t(random.below(2) * book::kLastPly)};
      ASSERT_TRUE(sorter.add({&seen, 1}, game));
      auto& [games, last] = expected[{seen.key, seen.move, int(seen.ply)}];
      ++games;
      last = game;
    }
    EXPECT_TRUE(kOnWindows || scratch.files().empty()) << "only there does a temporary file keep its name while open";
    std::vector<Counts::value_type> counted;
    ASSERT_TRUE(sorter.finish([&](const book::MoveCount& count) {
      counted.push_back({{count.key, count.move, count.ply},
                         {count.games[book::MoverResult::Win], count.example[book::MoverResult::Win]}});
    }));
    EXPECT_EQ(counted, std::vector(expected.begin(), expected.end()));
    EXPECT_EQ(spill.size() > 0, memory < 100'000);
  }
}

using ClassicData = Bookmaker;

TEST_F(ClassicData, GivesTheBytesOfElephantEyesMaker) {
  std::string command = "build --classic -o b.dat";
  for (const char* number : {"01", "02", "05", "06"})
    command += ' ' + data_path(fmt::format("games/dialects/zh-gbk-ccgc{}.pgn", number));
  done(command);
  EXPECT_EQ(scratch.read("b.dat"), std::string("\x4f\x64\x96\x53\x34\x55\x01\x00\x5d\x31\x90\x9c\x33\x34\x01\x00", 16));
  done(command + " --divisor 1");
  EXPECT_THAT(run_program({"sha1sum", scratch.path("b.dat")}).out,
              HasSubstr("76901c2f34bfaa11449668cc408445564294fda9"));
}

}  // namespace
}  // namespace chuhe::test
