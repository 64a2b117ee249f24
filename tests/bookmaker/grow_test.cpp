#include "bookmaker/growth/scored_graph.h"
#include "common/notation/coordinates.h"
#include "tests/bookmaker/fixture.h"

namespace chuhe::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Growing : public Bookmaker {
 protected:
  void SetUp() override {
    // The third game gives a cannon for a soldier, and wins.
    scratch.write("a.pgn", pgn("h2e2 h9g7 h0g2 i9h9") + pgn("h2e2 h7e7 h0g2") + pgn("h2e2 h9g7 e2e6 g7e6", "1-0") +
                               pgn("c3c4 g6g5", "1-0"));
    done("build a.pgn --stats s.db -o a.dat");
  }

  std::string grow(std::string_view options) const {
    return done(fmt::format("grow a.dat --nodes 500 --engine option.Hash=1 {}", options));
  }

  /// The first column of each row.
  std::vector<std::string> query(std::string_view name, std::string_view sql) const {
    auto database = store::Database::open_unchecked(scratch.path(name), store::Access::Read).value();
    std::vector<std::string> cells;
    for (store::Statement row = database.prepare(sql); row.step();) cells.emplace_back(row.text(0));
    EXPECT_TRUE(database.status());
    return cells;
  }
  int count(std::string_view name, std::string_view condition = "1") const {
    return std::stoi(query(name, fmt::format("SELECT count(*) FROM scored_positions WHERE {}", condition)).at(0));
  }
  std::vector<std::string> scores(std::string_view name) const {
    return query(name, "SELECT printf('%d %d %d %d', key, move, searched, score) FROM scored_moves");
  }

  /// Stores what an engine might have found: each line's last move, with its score.
  void store_choices(std::initializer_list<std::pair<std::string_view, int>> choices) const {
    const auto statistics = bookmaker::StatisticsDatabase::open(scratch.path("s.db"), store::Access::Write).value();
    auto graph = bookmaker::ScoredGraph<Xiangqi>::load(*statistics).value();
    for (const auto& [moves, score] : choices) {
      const auto game = play_moves(Position<Xiangqi>::start(), split_words(moves)).value();
      const Position<Xiangqi>& pos = game.at(game.plies() - 1);
      const Position<Xiangqi> stored = bookmaker::canonical_position(pos);
      graph.add_choice(graph.add(stored, {.key = book::canonical_key(pos), .is_root = game.plies() == 1}),
                       bookmaker::turned_to(stored, pos, game.current().last_move()), score);
    }
    graph.back_up();
    EXPECT_TRUE(graph.save());
  }
  void store_example() const {
    store_choices({{"h2e2", 99},
                   {"h2e2 h9g7", 99},
                   {"h2e2 h9g7 g3g4", 30},
                   {"h2e2 h9g7 h0g2 i9h9", -5},
                   {"h2e2 h9g7 e2e6 g7e6", 400}});
  }
};

TEST_F(Growing, AddsThePositionsAskedForWhateverTheThreads) {
  const std::string book = scratch.read("a.dat");
  scratch.write("t.db", scratch.read("s.db"));
  EXPECT_THAT(grow("--stats s.db --positions 40 -j1"), HasSubstr("s.db holds the scores of 40 positions"));
  grow("--stats t.db --positions 40 -j3");
  EXPECT_EQ(scores("s.db"), scores("t.db"));
  EXPECT_THAT(grow("--stats s.db --positions 5"), AllOf(HasSubstr("new positions: 5;"), HasSubstr("of 45 positions")));
  EXPECT_THAT(grow("--stats s.db --hours 0"), HasSubstr("new positions: 0;"));
  EXPECT_EQ(scratch.read("a.dat"), book);
  EXPECT_EQ(count("s.db", "score != (SELECT max(score) FROM scored_moves WHERE key = scored_positions.key)"), 0);

  done("build --stats s.db -o b.dat");
  EXPECT_THAT(probe("a.dat", "h2e2+h9g7"), HasSubstr("e2e6"));
  EXPECT_THAT(probe("b.dat", "h2e2+h9g7"), Not(HasSubstr("e2e6")));
  // Which line goes on first depends on the engine's scores.
  const auto after_the_games = [&](const char* name) {
    return probe(name, "h2e2+h9g7+h0g2+i9h9") + probe(name, "h2e2+h7e7+h0g2") + probe(name, "c3c4+g6g5");
  };
  EXPECT_EQ(after_the_games("a.dat"), "");
  EXPECT_NE(after_the_games("b.dat"), "");
}

TEST_F(Growing, StaysWithinItsPlies) {
  EXPECT_THAT(grow("--stats s.db --max-plies 1"), AllOf(HasSubstr("no line is left"), HasSubstr("of 1 position\n")));
  // The start has 44 moves: 21 pairs of mirror moves, and 2 on the centre file.
  EXPECT_EQ(scores("s.db").size(), 23U);
}

TEST_F(Growing, KeepsItsScoresOnlyInAFile) {
  EXPECT_THAT(refusal("grow a.dat --stats - --positions 1"), HasSubstr("needs the name of a file"));
  EXPECT_THAT(refusal("merge s.db s.db -o -"), HasSubstr("needs the name of a file"));
}

TEST_F(Growing, GoesOnAfterItsEngineOrItselfHasDied) {
  const auto engine = [&](std::string_view fate) {
    scratch.write("engine.sh",
                  fmt::format("count=0; while read -r line; do case $line in go*) count=$((count + 1));; esac\n"
                              "[ $count -lt 9 ] || {{ {}; break; }}; echo \"$line\"; done | \"{}/chuhe\"\n",
                              fate, CHUHE_BIN_DIR));
    return run("grow a.dat --stats s.db --nodes 500 -j1 --engine sh --engine arg=engine.sh");
  };
  EXPECT_EQ(engine("true").status, 2);
  const int saved = count("s.db");
  EXPECT_GE(saved, 4);
  EXPECT_NE(engine("kill -KILL $PPID").status, 0);
  grow("--stats s.db --positions 10");
  EXPECT_GE(count("s.db"), saved + 10);
}

TEST_F(Growing, ADatabaseOfVersion1KeepsItsGames) {
  const std::string stored = CHUHE_SOURCE_DIR "/tests/stored/0.1/";
  scratch.write("old.db", read_file(stored + "xiangqi-statistics.db", 1 << 20).value());
  grow("--stats old.db --positions 5");
  EXPECT_THAT(done("explore old.db"), ContainsRegex("\nh2e2 +2 .*% +[-+][0-9]+  炮二平五"));
  done("build --stats old.db --no-scores -o b.dat");
  EXPECT_EQ(scratch.read("b.dat"), read_file(stored + "xiangqi.dat", 1 << 20).value());
}

TEST_F(Growing, ShardsSearchDifferentLinesAndMerge) {
  for (const int shard : {1, 2}) {
    scratch.write(fmt::format("{}.db", shard), scratch.read("s.db"));
    grow(fmt::format("--stats {0}.db --shard {0}/2 --positions 110", shard));
  }
  const int own = count("1.db", "shard");
  EXPECT_GT(own, 25);
  done("merge 1.db 2.db -o all.db");
  EXPECT_GE(count("all.db"), 110 + own * 9 / 10);
  EXPECT_EQ(count("all.db", "shard"), 0);
  done("merge 1.db 2.db -o s.db");
  EXPECT_EQ(scores("s.db"), scores("all.db"));
  EXPECT_THAT(done("explore all.db"), ContainsRegex("h2e2 +3 +1 +2 +0"));
  EXPECT_THAT(refusal("merge 1.db a.dat -o new.db"), HasSubstr("a.dat: not a book statistics database"));
  EXPECT_THAT(refusal("grow a.dat --stats s.db --shard 3/2"), HasSubstr("is not K/N"));
}

TEST_F(Growing, ABookNeedsNoGamesAndMayBeForChess) {
  done("build - -o c.bin", pgn("1. e4 e5 2. Nf3", "1-0", "[Game \"chess\"]\n"));
  done("grow c.bin --stats c.db --nodes 500 --positions 8 --engine option.Hash=1");
  done("build --stats c.db --base c.bin --max-loss 500 -o d.bin");
  EXPECT_THAT(probe("d.bin"), HasSubstr("e2e4"));
  EXPECT_NE(probe("d.bin", "e2e4"), "");
  EXPECT_THAT(refusal("grow c.bin --stats s.db"), HasSubstr("s.db: this database is not for chess"));
  EXPECT_THAT(refusal("grow c.bin"), HasSubstr("--stats"));
  EXPECT_THAT(refusal("grow c.bin --stats a.pgn"), HasSubstr("a.pgn: not a book statistics database"));
}

TEST_F(Growing, ABookGrownWithoutGamesKeepsItsPositionsAndEdits) {
  done("edit a.dat --add a3a4=500");
  EXPECT_THAT(grow("--stats n.db --positions 1"), HasSubstr("build --stats n.db --base a.dat -o NEW"));
  const std::string before = scratch.read("a.dat");
  EXPECT_THAT(refusal("build --stats n.db -o a.dat"), HasSubstr("--base"));
  EXPECT_EQ(scratch.read("a.dat"), before);
  for (const std::string book : {"b.dat", "b.obk"}) {
    done("build --stats n.db --base a.dat --max-plies 60 -o " + book);
    EXPECT_THAT(probe(book), HasSubstr("a3a4 500")) << book;
    EXPECT_EQ(probe(book, "h2e2+h7e7"), "h0g2 1") << book;
  }
}

TEST_F(Growing, ABooksWeightsCountOnceAndBesideLaterGames) {
  done("build a.pgn --win 300 --draw 100 -o a.dat");
  grow("--stats n.db --positions 6");
  const std::string cut = "build --stats n.db --base a.dat --max-loss 5000 -o ";
  done(cut + "b.dat");
  done("grow b.dat --stats n.db --hours 0");
  done(cut + "c.dat");
  EXPECT_EQ(scratch.read("c.dat"), scratch.read("b.dat"));
  done("build - --stats n.db", pgn("i0i1 h9g7", "0-1"));
  done(cut + "c.dat");
  EXPECT_EQ(probe("c.dat"), probe("b.dat"));
}

TEST_F(Growing, ObkNeverMixesWeightsWithScores) {
  store_example();
  done("build --stats s.db -o b.obk");
  done("build a.pgn --win 300 --draw 100 -o plain.obk");
  done("edit b.obk --add a0a1=500 -o 1.obk");
  done("merge b.obk plain.obk -o 2.obk");
  done("merge plain.obk b.obk -o 3.obk");
  for (const char* book : {"1.obk", "2.obk", "3.obk"})
    EXPECT_THAT(query(book, "SELECT max(vscore) FROM bhobk WHERE vkey = (SELECT vkey FROM bhobk WHERE vmove = 43687)"),
                testing::ElementsAre("30"))
        << book;
}

TEST_F(Growing, TheCutWeighsResultsAndScores) {
  store_example();
  EXPECT_THAT(done("build --stats s.db -o b.dat"), HasSubstr("1  removed: moves more than 60 below"));
  // The best move has 20 points without a game. The other has 1 + 20, and is 25 behind: 21 / e.
  EXPECT_EQ(probe("b.dat", "h2e2+h9g7"), "g3g4 20, h0g2 8");
  EXPECT_EQ(probe("b.dat", "b2e2+b9c7"), "c3c4 20, b0c2 8");
  // A move without a score stays, as if it were 60 behind. So does a position without one.
  EXPECT_EQ(probe("b.dat"), "h2e2 25, b2e2 25, c3c4 1, g3g4 1");
  EXPECT_EQ(probe("b.dat", "h2e2+h7e7"), "h0g2 1");
  done("build --stats s.db --temperature 1000 --max-loss 500 -o b.dat");
  EXPECT_EQ(probe("b.dat", "h2e2+h9g7"), "g3g4 20, h0g2 20, e2e6 15");
  done("build --stats s.db --max-plies 2 -o b.dat");
  EXPECT_EQ(probe("b.dat", "h2e2+h9g7"), "");
  EXPECT_THAT(done("build --stats s.db --positions 2 -o b.dat"), HasSubstr("for 2 positions"));
  EXPECT_EQ(probe("b.dat"), "h2e2 25, b2e2 25");
  done("build --stats s.db --no-scores -o b.dat");
  EXPECT_EQ(scratch.read("b.dat"), scratch.read("a.dat"));
  EXPECT_THAT(refusal("build a.pgn --positions 2 -o b.dat"), HasSubstr("needs --stats"));
}

TEST_F(Growing, ObkHasTheScoresAndKeepsTheWeights) {
  store_example();
  done("build --stats s.db -o b.dat");
  done("build --stats s.db -o b.obk");
  EXPECT_THAT(query("b.obk", "SELECT vscore FROM bhobk WHERE vmove = 43687"), testing::ElementsAre("30"));  // h2e2
  done("edit b.obk --add a0a1=2 -o c.obk");
  const std::string listing = "g3g4 20      71.4%    +30  兵三进一\nh0g2 8       28.6%     +5  马二进三\n";
  for (const std::string book : {"b.obk", "c.obk", "b.dat --stats s.db"}) {
    EXPECT_EQ(done("probe " + book + " --moves h2e2+h9g7"), listing) << book;
    EXPECT_THAT(done("tree " + book + " --notation iccs"),
                AllOf(HasSubstr("h9g7 20 95% -30"), ContainsRegex("c3c4 1 .%  E00")));
  }
  done("convert b.obk -o c.dat");
  EXPECT_EQ(probe("c.dat", "h2e2+h9g7"), probe("b.dat", "h2e2+h9g7"));
}

TEST_F(Growing, ExploreShowsScoresAndTheEnginesMoves) {
  store_example();
  EXPECT_THAT(done("explore s.db --moves h2e2+h9g7"),
              AllOf(HasSubstr("score    eval\n"), HasSubstr("100.0%    -400  炮五进四"),
                    ContainsRegex("without games:\ng3g4 +\\+30  兵三进一\n$")));
}

TEST_F(Growing, HolesComeWorstFirst) {
  store_example();
  const std::string red = done("holes a.dat --stats s.db --side red");
  const auto lines = split(red, '\n');
  ASSERT_GE(lines.size(), 4U);
  EXPECT_THAT(lines[1], ContainsRegex("Red +-400  马７进５ refutes it, by 430 +h2e2 h9g7 e2e6 g7e6$"));
  EXPECT_THAT(lines[2], ContainsRegex("leaves the book +c3c4 g6g5$"));
  EXPECT_THAT(red, Not(HasSubstr("Black")));
  EXPECT_THAT(done("holes a.dat --stats s.db --threshold 500"), Not(HasSubstr("refutes")));
  // Red plays h2e2 with 5 of 8 points, and Black's only reply with a weight is h7e7.
  EXPECT_THAT(
      done("holes a.dat --side black --count 1"),
      AllOf(ContainsRegex("\n *62.50%  Black  马二进三 leaves the book  h2e2 h7e7 h0g2\n"), HasSubstr("shown: 1 of")));
}

TEST_F(Growing, LearnsTheGamesOfALeague) {
  const std::string league = read_file(CHUHE_SOURCE_DIR "/tests/stored/0.1/xiangqi-league.db", 1 << 24).value();
  scratch.write("old.db", league);
  EXPECT_THAT(done("build --learn old.db -o old.dat"), ContainsRegex("[1-9][0-9]*  counted"));

  scratch.write("lines.txt", "g0e2 h7d7\nb0c2 c6c5\n");
  const auto league_run = [&](std::string_view line) {
    std::vector<std::string> words = {CHUHE_BIN_DIR "/league"};
    for (const std::string_view word : split_words(line)) words.emplace_back(word);
    EXPECT_EQ(run_program(words, "", scratch.path()).status, 0) << line;
  };
  league_run(
      "match --engine name=a depth=1 --engine name=b depth=2 --openings lines.txt --games 4 --max-plies 12 "
      "--db m.db");
  league_run("export m.db -o m.pgn");
  done("build m.pgn -o pgn.dat");
  EXPECT_THAT(done("build --learn m.db -o db.dat"), HasSubstr("read 4 games"));
  EXPECT_EQ(scratch.read("db.dat"), scratch.read("pgn.dat"));
  EXPECT_THAT(done("build --learn m.db --red a --stats s.db"), HasSubstr("s.db holds 6 games"));
  EXPECT_THAT(done("explore s.db"), HasSubstr("a 1/2-1/2 b"));

  const auto change = [&](std::string_view sql) {
    store::Database::open_unchecked(scratch.path("m.db"), store::Access::Write).value().execute(sql);
  };
  change("UPDATE games SET result = '1-0', termination = 'time-loss'");
  done("build --learn m.db --stats t.db");
  EXPECT_THAT(done("explore t.db"), ContainsRegex("g0e2 +[12] +0 +0 +0"));
  change("UPDATE moves SET move = 'a0a9' WHERE game = 2 AND ply = 3");
  const ProgramRun damaged = run("build --learn m.db -o db.dat");
  EXPECT_EQ(damaged.status, 1);
  EXPECT_THAT(damaged.err, HasSubstr("m.db: error: game 2: "));
  change("PRAGMA user_version = 99");
  EXPECT_THAT(refusal("build --learn m.db -o db.dat"), HasSubstr("has version 99"));
  EXPECT_THAT(refusal("build --learn s.db -o db.dat"), HasSubstr("s.db: not a league database"));
}

}  // namespace
}  // namespace chuhe::test
