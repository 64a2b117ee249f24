// Whole events with well-behaved mocks.

#include <filesystem>

#include <boost/json/parse.hpp>

#include "common/record/reader.h"
#include "common/text/encoding.h"
#include "league/event/openings.h"
#include "tests/league/fixture.h"
#include "tests/support/scaled_engine.h"

namespace chuhe::league {
namespace {

constexpr std::string_view kThreeOpenings = "h2e2 h9g7\nc3c4 g6g5 # a remark\n\ng0e2 b7d7\n";
constexpr std::string_view kChaseFen = "4k4/9/c8/9/9/1R7/9/9/9/3K5 w";

TEST_F(League, PlaysEachOpeningWithBothColoursAndKeepsEveryMove) {
  folder.write("o.txt", kThreeOpenings);
  const auto played = match(mock("seed=1") + mock("seed=2 proto=ucci"),
                            "--each tc=100+1 --games 6 --max-plies 9 --openings o.txt --concurrency 2");
  ASSERT_EQ(played.size(), 6U);
  std::multiset<std::string> starts;
  for (const PlayedGame& game : played) {
    starts.insert(fmt::format("{} {}", game.moves[0].move, game.pairing.players[Color::Red]));
    EXPECT_FALSE(game.moves[1].elapsed);
    const PlayedMove& move = game.moves[2];
    EXPECT_EQ(std::tuple(move.score->value, *move.depth, *move.nodes), std::tuple(30, 3, 77));
    EXPECT_NEAR(double(move.clock->count()) + double(move.elapsed->count()) / 1000, 101'000, 2);
  }
  EXPECT_THAT(starts, testing::ElementsAre("c3c4 0", "c3c4 1", "g0e2 0", "g0e2 1", "h2e2 0", "h2e2 1"));
  EXPECT_THAT(last.out, HasSubstr("Mock (2)"));
  EXPECT_EQ(league({"report", database}).out, last.out);
  EXPECT_THAT(folder.files(), testing::ElementsAre(database, "o.txt"));
}

TEST_F(League, DrawsAChessGameOnTimeIfTheOtherSideCannotMate) {
  for (const auto& [fen, outcome] :
       {std::pair("4k3/8/8/8/8/8/8/R3K3 w", Outcome::Draw), {"4k3/7p/8/8/8/8/8/R3K3 w", Outcome::BlackWins}}) {
    folder.write("o.txt", fen);
    const auto played = match(mock("game=chess fault=slow", "tc=0.2") + mock("game=chess", "depth=1"),
                              "--game chess --games 1 --openings o.txt --margin 0");
    // On a busy machine the answer may come so late that it is a stall.
    const Ending& ending = played.at(0).ending;
    EXPECT_EQ(ending.outcome, ending.termination == Termination::TimeLoss ? outcome : Outcome::BlackWins) << fen;
  }
}

TEST_F(League, KeepsItsLogOutOfTheOpenings) {
  folder.write("o.txt", "h2e2\n");
  EXPECT_THAT(league(words("match --each depth=1 --openings o.txt --log o.txt") + mock() + mock()).err,
              HasSubstr("--log names an input"));
  EXPECT_EQ(folder.read("o.txt"), "h2e2\n");
}

TEST_F(League, RefusesAWrongSettingByNameBeforeAnyGame) {
  folder.write("bad.txt", "h2e2\nh2e2 h2e2\n");
  for (const auto& [options, message] : {std::pair("--each tc=fast", "--each: tc: 'fast' is not a time control"),
                                         {"--each depth=1 colour=red", "'colour' is not a key"},
                                         {"", "engine 1 has no limit"},
                                         {"--each depth=1 option.Threads=4", "Threads"},
                                         {"--each depth=1 option.Hash=99", "Hash"},
                                         {"--each depth=1 dir=nowhere", "dir: "},
                                         {"--each depth=1 ponder=true", "ponder needs a clock"},
                                         {"--each depth=1 name=Twin", "are both 'Twin'"},
                                         {"--each depth=1 --games 0", "--games: "},
                                         {"--each depth=1 --rules house", "--rules: "},
                                         {"--each depth=1 --shard 3/2", "--shard: "},
                                         {"--each depth=1 --sprt elo0=5 elo1=0", "elo0 must be less"},
                                         {"--each depth=1 --openings bad.txt", "bad.txt:2: "},
                                         {"--each depth=1 --engine", "a match needs two"},
                                         {"--each depth=1 --log no/log", "--log: "}}) {
    const test::ProgramRun run = league(words("match --db m.db") + mock() + mock() + words(options));
    EXPECT_EQ(run.status, 2) << options;
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_THAT(folder.files(), testing::ElementsAre("bad.txt"));
  }
}

TEST_F(League, NeverOverwritesAFile) {
  match(mock() + mock());
  const std::string bytes = folder.read(database);
  for (const Words& command : {Words{"match", "--db", database, "--each", "depth=1"} + mock() + mock(),
                               {"export", database, "-o", database},
                               {"resume", database, "--log", "./" + database},
                               {"merge", database, "-o", database}})
    EXPECT_EQ(league(command).status, 2) << command[0];
  EXPECT_EQ(folder.read(database), bytes);
}

TEST_F(League, RefusesForeignAndNewerDatabases) {
  match(mock() + mock());
  store::Database::open_unchecked(folder.path(database), store::Access::Write)->execute("PRAGMA user_version = 2");
  folder.write("text.db", "not a database at all");
  for (const char* command : {"report", "export", "resume", "serve"}) {
    EXPECT_THAT(league({command, database}).err, HasSubstr("version 2"));
    EXPECT_THAT(league({command, "text.db"}).err, HasSubstr("text.db: "));
    EXPECT_EQ(league({command, "missing.db"}).status, 2);
  }
  EXPECT_THAT(folder.files(), testing::ElementsAre(database, "text.db"));
}

TEST_F(League, ReadsOpeningsHoweverTheyAreSaved) {
  const auto read = [&](std::string_view name, std::string_view bytes, std::optional<int> plies = {}) {
    return read_openings(folder.write(name, bytes), {}, plies).value();
  };
  const std::vector<Opening> plain{{"", "h2e2 h9g7"}};
  EXPECT_EQ(read("a.txt",
                 "\xEF\xBB\xBF"
                 "1. H2-E2\tH9-G7 *\r\n"),
            plain);
  EXPECT_EQ(read("b.txt", encode("炮二平五 马８进７", Encoding::Gbk).bytes), plain);
  EXPECT_EQ(read("c.txt", "position startpos moves h2e2 h9g7 h0g2", 2), plain);
  EXPECT_EQ(read("d.pgn", "[Event \"x\"]\n\n1. 炮二平五 马８进７ (1... 炮８平５) 1-0\n"), plain);
  EXPECT_EQ(read("twice.txt", "h2e2 h9g7 h0g2\nh2e2 h9g7 b0c2\n", 2), plain);
  EXPECT_EQ(read("f.fen", fmt::format("{} 车八平九", kChaseFen)).at(0).moves, "b4a4");
  EXPECT_FALSE(read_openings(folder.write("g.fen", fmt::format("{} move b4a4", kChaseFen)), {}, {}));
  const std::string fen = fmt::format("{} - - 0 1", kChaseFen);
  EXPECT_EQ(read("e.epd", fmt::format("{0} - - bm b4a4; id \"x\";\n{0} moves b4a4\n", kChaseFen)),
            (std::vector<Opening>{{fen, ""}, {fen, "b4a4"}}));
}

TEST_F(League, TakesOpeningsFromAGameDatabase) {
  const std::string games = folder.write("o.pgn", "[Event \"x\"]\n\n1. h2e2 h9g7 2. h0g2 1-0\n");
  const std::string indexed = games + ".db";
  const std::string xqftools = CHUHE_BIN_DIR "/xqftools";
  ASSERT_EQ(test::run_program({xqftools, "index", games, "-o", indexed}).status, 0);
  EXPECT_EQ(read_openings(indexed, {}, 2).value(), (std::vector<Opening>{{"", "h2e2 h9g7"}}));
}

TEST_F(League, JudgesAChaseAndBansItUnderUcci) {
  folder.write("o.fen", kChaseFen);
  const std::string chase = "'line=b4a4 a7b7 a4b4 b7a7'";
  for (const auto& [rules, plies] : {std::pair("asian", 8), {"eleeye", 12}}) {
    const std::string options = fmt::format("--each depth=1 --games 1 --openings o.fen --rules {}", rules);
    const PlayedGame game = match(mock(chase) + mock(chase), options).at(0);
    EXPECT_EQ(game.ending.termination, Termination::PerpetualChase);
    EXPECT_EQ(game.ending.outcome, Outcome::BlackWins);
    EXPECT_EQ(game.plies, plies);
  }
  const PlayedGame warned =
      match(mock(chase + " proto=ucci") + mock(chase), "--each depth=1 --games 1 --openings o.fen --log log").at(0);
  EXPECT_THAT(folder.read("log"), HasSubstr("#1 Mock > banmoves a4b4\n"));
  EXPECT_NE(warned.moves.at(6).move, "a4b4");
}

TEST_F(League, AdjudicatesOnlyWhenBothEnginesAgree) {
  const auto ending = [&](const char* red, const char* black, std::string_view options) {
    const PlayedGame game =
        match(mock(red) + mock(black), fmt::format("--each depth=1 --games 1 --max-plies 12 {}", options)).at(0);
    return fmt::format("{} {} {}", to_string(game.ending.outcome), to_string(game.ending.termination), game.plies);
  };
  EXPECT_EQ(ending("'score=mate 9'", "'score=cp -1200'", "--resign moves=2"), "1-0 adjudicated-win 4");
  EXPECT_EQ(ending("'score=mate 9'", "'score=mate 9'", "--resign moves=2"), "1/2-1/2 adjudicated-length 12");
  EXPECT_EQ(ending("proto=ucci score=-300", "'score=cp 1000'", "--resign"), "0-1 adjudicated-win 8");
  EXPECT_EQ(ending("", "", "--draw score=30 moves=1 after=3"), "1/2-1/2 adjudicated-draw 6");
  EXPECT_EQ(ending("proto=ucci fault=draw", "proto=ucci fault=draw at=2", ""), "1/2-1/2 agreement 3");
  EXPECT_EQ(ending("proto=ucci fault=resign at=2", "", ""), "0-1 resignation 2");
  EXPECT_EQ(ending("proto=ucci fault=resign", "", "--resignations off"), "1/2-1/2 adjudicated-length 12");
}

TEST_F(League, TellsEachEngineItsOwnLimits) {
  match(mock("", "name=A tc=2/50") + mock("proto=ucci", "name=B tc=90+2 clock=s"), "--games 1 --max-plies 5 --log log");
  match(mock("", "name=C st=9") + mock("", "name=D nodes=5 depth=4"), "--games 1 --max-plies 2 --log log");
  const std::string log = folder.read("log");
  EXPECT_THAT(log, testing::ContainsRegex("A > go wtime 50000 [^\n]*btime 90000 [^\n]*movestogo 2\n"));
  EXPECT_THAT(log, testing::ContainsRegex("A > go wtime [6-9][0-9]{4} [^\n]*movestogo 2\n"));
  EXPECT_THAT(log, testing::ContainsRegex("B > go time 90 increment 2 "));
  EXPECT_THAT(log, HasSubstr("C > go movetime 9000\n"));
  EXPECT_THAT(log, HasSubstr("D > go depth 4 nodes 5\n"));
}

TEST_F(League, PonderingChangesNoMove) {
  for (const char* opponent : {"seed=1", "seed=2"}) {
    match(mock("guess=1", "ponder=true") + mock(opponent),
          fmt::format("--each tc=100 --max-plies 20 --log {}", opponent));
    const Words pondered = outlines(database);
    match(mock() + mock(opponent));
    EXPECT_EQ(pondered, outlines(database));
  }
  EXPECT_THAT(folder.read("seed=1"), HasSubstr("> ponderhit"));
  EXPECT_THAT(folder.read("seed=2"), HasSubstr("> stop"));
}

TEST_F(League, SprtStopsTheMatchOnWholePairs) {
  const auto played = match(mock() + mock("proto=ucci fault=resign"), "--each depth=1 --sprt elo0=0 elo1=50 -j 2");
  EXPECT_THAT(last.out, HasSubstr("H1 accepted after "));
  EXPECT_THAT(last.out, testing::ContainsRegex("\nPtnml\\(0-2\\): \\[0, 0, 0, 0, [1-9][0-9]*\\]\n"));
  EXPECT_EQ(played.size() % 2, 0U);
  EXPECT_EQ(league({"resume", database}).out, last.out);
  const auto report = boost::json::parse(league({"report", database, "--json"}).out);
  EXPECT_EQ(report.at("sprt").at("accepts"), "elo1");
  EXPECT_LT(report.at("sprt").at("pairs").as_int64(), 40);
  EXPECT_TRUE(report.at("match").at("elo").is_null());
  EXPECT_EQ(report.at("engines").at(0).at("wins"), played.size());
}

TEST_F(League, MergedShardsAreTheWholeEvent) {
  folder.write("o.txt", kThreeOpenings);
  const Words event = words("round-robin --each depth=1 --games 4 --openings o.txt --max-plies 30 --seed 5") +
                      mock("seed=1") + mock("seed=2") + mock("seed=3 proto=ucci fault=resign");
  const test::ProgramRun whole = league(event + words("--db whole.db"));
  EXPECT_THAT(whole.out, testing::ContainsRegex("3  Mock \\(3\\) +0-0-4 +0-0-4"));
  for (const int shard : {1, 2, 3}) league(event + words(fmt::format("--shard {0}/3 --db {0}.db", shard)));
  EXPECT_THAT(league(words("merge 3.db 1.db 2.db 1.db -o all.db")).err, HasSubstr("12 of 12 games merged; 4 that"));
  EXPECT_EQ(outlines("all.db"), outlines("whole.db"));
  league(words("merge 3.db 1.db -o most.db"));
  EXPECT_EQ(league(words("resume most.db")).out, whole.out);
  league(event + words("--shard 2/3 --margin 9 --db other.db"));
  EXPECT_THAT(league(words("merge 1.db other.db -o no.db")).err, HasSubstr("differ in the setting margin"));
  EXPECT_FALSE(std::filesystem::exists(folder.path("no.db")));
}

TEST_F(League, ExportsGamesThatReadBackWithTheirNamesAsText) {
  const std::string name = R"(a"]\'); DROP TABLE games;-- </script>{棋)";
  folder.write("o.txt", "h2e2 h9g7\n");
  const auto played =
      match(mock() + Words{"name=" + name} + mock("fault=garbage at=3"), "--each depth=1 --openings o.txt");
  const std::string pgn = league({"export", database}).out;
  EXPECT_THAT(pgn, testing::AllOf(HasSubstr("[Format \"ICCS\"]"), HasSubstr("1. H2-E2 ")));
  EXPECT_THAT(pgn, testing::ContainsRegex("\\{\\+0.30/3 [0-9.]+s\\}"));
  std::vector<Record<Xiangqi>> records;
  EXPECT_TRUE(read_records(folder.write("g.pgn", pgn), {}, [&](RecordEntry&& entry) {
    EXPECT_TRUE(entry.faults.empty());
    records.push_back(std::get<Record<Xiangqi>>(*entry.record));
    return true;
  }));
  ASSERT_EQ(records.size(), 2U);
  EXPECT_EQ(records[0].tags["Red"], name);
  EXPECT_EQ(records[0].tags["Termination"], "rules infraction");
  EXPECT_THAT(std::string(records[0].tags["ECCO"]), testing::StartsWith("B"));
  EXPECT_EQ(records[0].result, Outcome::RedWins);
  EXPECT_EQ(records[0].tree.move_count(), played[0].moves.size());
  EXPECT_THAT(records[0].tree.annotation(played[0].plies).comment, HasSubstr("Black makes the illegal move"));
  EXPECT_THAT(league({"report", database, "--html"}).out, Not(HasSubstr("</script>{")));
}

TEST_F(League, PlaysChess) {
  folder.write("o.pgn", "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O *");
  const auto played =
      match(mock("game=chess") + mock("game=chess seed=2"), "--game chess --each depth=1 --openings o.pgn");
  EXPECT_LT(played.at(1).ending.termination, Termination::Resignation);
  EXPECT_THAT(league({"export", database, "--bare"}).out, HasSubstr("3. Bc4 Bc5 4. O-O"));
}

TEST_F(League, AdjudicatesAlikeWhateverAnEnginesUnit) {
  folder.write("o.fen", "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w");
  for (const int factor : {1, 5}) {
    const Words engine = {"--engine", "cmd=" + test::scaled_engine(folder, factor), "proto=uci"};
    const auto ending = [&](int score) {
      const std::string options =
          fmt::format("--each depth=1 --games 1 --max-plies 4 --openings o.fen --resign moves=1 score={}", score);
      return match(engine + engine, options).at(0).ending.termination;
    };
    EXPECT_EQ(ending(100), Termination::AdjudicatedWin) << factor;
    EXPECT_EQ(ending(700), Termination::AdjudicatedLength) << factor;
  }
}

}  // namespace
}  // namespace chuhe::league
