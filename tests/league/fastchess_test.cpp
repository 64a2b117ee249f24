// The command line and the output of fastchess and cutechess-cli, as their users' scripts and OpenBench rely on them.

#include <filesystem>

#include "common/record/reader.h"
#include "league/fastchess/flags.h"
#include "league/fastchess/lines.h"
#include "tests/league/fixture.h"

namespace chuhe::league {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::StartsWith;

constexpr std::string_view kXiangqiEpd =
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - hmvc 1; fmvn 7;\n"
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/2P6/P3P1P1P/1C5C1/9/RNBAKABNR b - - hmvc 1; fmvn 1;\n"
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/6P2/P1P1P3P/1C5C1/9/RNBAKABNR b - - hmvc 1; fmvn 1;\n";

/// `-engine` for the mock.
Words contestant(std::string_view name, std::string_view arguments = "") {
  return {"-engine", "cmd=" + kMock, fmt::format("name={}", name), fmt::format("args={}", arguments), "proto=uci"};
}

Words lines_with(std::string_view text, std::string_view start) {
  Words lines;
  for (const std::string_view line : text_lines(text))
    if (line.starts_with(start)) lines.emplace_back(trim(line));
  return lines;
}

class Fastchess : public League {
 protected:
  /// An event that must end well; gives its games.
  std::vector<PlayedGame> event(const Words& engines, std::string_view flags) {
    database = fmt::format("event-{}.db", ++events_);
    last = league(engines + words("-each depth=1") + words(flags) + Words{"--db", database});
    EXPECT_EQ(last.status, 0) << last.err;
    return games(database);
  }

 private:
  int events_ = 0;
};

TEST_F(Fastchess, RefereesXiangqiForOpenBench) {
  folder.write("Books/book.epd", kXiangqiEpd);
  std::filesystem::create_directory(folder.path("PGNs"));
  std::filesystem::create_directory(folder.path("Engines"));
  folder.link_program("Engines/chuhe-mock-engine", kMock);
  const auto engine = [](std::string_view name) {
    return words(
        fmt::format("-engine dir=Engines/ cmd=./chuhe-mock-engine proto=uci tc=80.00+0.08 timemargin=250 "
                    "option.Threads=1 option.Hash=8 option.SyzygyPath=/tables name=Mock-{}",
                    name));
  };
  last = league(
      words("-recover -variant standard -testEnv -concurrency 1 -rounds 1 -games 2 -resign movecount=3 score=400 "
            "-draw movenumber=8 movecount=1 score=30 -tb /tables") +
      engine("dev") + engine("base") +
      words("-openings file=Books/book.epd format=epd order=sequential start=4 -srand 7 "
            "-pgnout file=PGNs/1.pgn seldepth=true nodes=true") +
      Words{"match_line=^info string pgncomment .*"});
  ASSERT_EQ(last.status, 0) << last.err;
  EXPECT_THAT(last.out, StartsWith(R"(Started game 1 of 2 (Mock-dev vs Mock-base)
Finished game 1 (Mock-dev vs Mock-base): 1/2-1/2 {Draw by adjudication}
Score of Mock-dev vs Mock-base: 0 - 0 - 1  [0.500] 1
Started game 2 of 2 (Mock-base vs Mock-dev)
Finished game 2 (Mock-base vs Mock-dev): 1/2-1/2 {Draw by adjudication}
Score of Mock-dev vs Mock-base: 0 - 0 - 2  [0.500] 2
--------------------------------------------------
Results of Mock-dev vs Mock-base (80+0.08, 1t, 8MB, book.epd):
Elo: 0.00 +/- 0.00, nElo: )"));
  EXPECT_THAT(last.out, HasSubstr("Games: 2, Wins: 0, Losses: 0, Draws: 2, Points: 1.0 (50.00 %)\n"
                                  "Ptnml(0-2): [0, 0, 1, 0, 0], WL/DD Ratio: 0.00\n"));
  // The worker stops reading at an empty line.
  EXPECT_THAT(last.out, Not(HasSubstr("\n\n")));
  EXPECT_THAT(last.err, HasSubstr("-tb is ignored"));

  const std::string pgn = folder.read("PGNs/1.pgn");
  for (const char* tag : {"[White \"Mock-dev\"]\n", "[Variant \"xiangqi\"]\n", "[Termination \"adjudication\"]\n",
                          "1C2C4/9/RNBAKABNR b - - 1 7\"]\n", "[TimeControl \"80+0.08\"]\n"})
    EXPECT_THAT(pgn, HasSubstr(tag));
  EXPECT_THAT(pgn, ContainsRegex(R"(\]..7\.\.\. [A-I][0-9]-[A-I][0-9] \{\+0\.30/3 [0-9.]+s, n=77, sd=0\})"));
  int read = 0;
  EXPECT_TRUE(read_records(folder.path("PGNs/1.pgn"), {}, [&](RecordEntry&& entry) {
    read += entry.faults.empty() && std::holds_alternative<Record<Xiangqi>>(*entry.record);
    return true;
  }));
  EXPECT_EQ(read, 2);
  EXPECT_EQ(games("PGNs/1.pgn.db").size(), 2U);
}

TEST_F(Fastchess, NamesFaultsInTheWordsThatOpenBenchCounts) {
  for (const auto& [fault, phrase, tag] : {std::tuple("crash", "White disconnects", "abandoned"),
                                           {"illegal", "White makes an illegal move", "illegal move"},
                                           {"garbage", "White makes an illegal move", "illegal move"}}) {
    event(contestant("a", fmt::format("fault={}", fault)) + contestant("b"),
          "-rounds 1 -games 1 -recover -pgnout file=f.pgn append=false --lang zh-Hans");
    EXPECT_THAT(lines_with(last.out, "Finished game"),
                ElementsAre(fmt::format("Finished game 1 (a vs b): 0-1 {{{}}}", phrase)));
    EXPECT_THAT(lines_with(folder.read("f.pgn"), "[Termination"),
                ElementsAre(fmt::format("[Termination \"{}\"]", tag)));
    EXPECT_TRUE(std::ranges::all_of(last.out + folder.read("f.pgn") + games(database).at(0).ending.reason,
                                    [](char c) { return (c & 0x80) == 0; }) ||
                fault == std::string("garbage"));
  }
  EXPECT_EQ(fastchess::ending_phrase({Outcome::WhiteWins, Termination::TimeLoss}, GameKind::Xiangqi),
            "Black loses on time");
  EXPECT_EQ(fastchess::ending_phrase({Outcome::WhiteWins, Termination::Stall}, GameKind::Xiangqi),
            "Black's connection stalls");
}

TEST_F(Fastchess, StopsAtACrashUnlessToldToRecover) {
  last = league(contestant("a", "fault=crash") + contestant("b") + words("-each depth=1 -rounds 3 --db c.db"));
  EXPECT_EQ(last.status, 2);
  EXPECT_THAT(last.err, HasSubstr("-recover"));
  EXPECT_EQ(games("c.db").size(), 1U);
}

TEST_F(Fastchess, LetsTheOpeningsDecideTheGame) {
  folder.write("a.epd", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -\n");
  folder.write("b.pgn", "[Event \"?\"]\n\n1. e4 e5 *\n");
  folder.write("c.txt", "h2e2 h9g7\n");
  for (const auto& [flags, game] : {std::pair("-openings file=a.epd", "chess"),
                                    {"-variant standard -openings file=b.pgn", "chess"},
                                    {"-variant standard -openings file=c.txt", "xiangqi"},
                                    {"-variant standard", "chess"},
                                    {"", "xiangqi"}}) {
    const std::string arguments = fmt::format("game={}", game);
    event(contestant("a", arguments) + contestant("b", arguments), fmt::format("-rounds 1 -maxmoves 1 {}", flags));
    EXPECT_EQ(to_string(Store::read(folder.path(database))->settings().game), game) << flags;
  }
}

TEST_F(Fastchess, SchedulesAsItsFlagsSay) {
  folder.write("o.txt", "a3a4\nc3c4\ne3e4\ng3g4\ni3i4\n");
  for (const auto& [flags, expected] : {std::pair("", "a0 a1 c0 c1 "),
                                        {"-rounds 1 -repeat -reverse", "a1 a0 "},
                                        {"-rounds 3 -games 1 -openings start=4", "g0 i1 a0 "},
                                        {"-rounds 3 -games 1 -repeat", "a0 a1 c0 "},
                                        {"-games 4 -repeat -noswap", "a0 a0 c0 c0 "},
                                        {"-games 3", "a0 c1 e0 "}}) {
    std::string played;
    for (const PlayedGame& game :
         event(contestant("a") + contestant("b"), fmt::format("-maxmoves 1 -openings file=o.txt {}", flags))) {
      played += fmt::format("{}{} ", game.moves[0].move[0], game.pairing.players[Color::Red]);
      EXPECT_EQ(game.plies, 3);
    }
    EXPECT_EQ(played, expected) << flags;
  }
  const Words three = contestant("a") + contestant("a") + contestant("c");
  EXPECT_EQ(event(three, "-maxmoves 1 -rounds 1 -tournament gauntlet").size(), 4U);
  EXPECT_EQ(event(three, "-maxmoves 1 -rounds 1").size(), 6U);
  EXPECT_THAT(last.out, ContainsRegex(R"(2 a_2 +0\.00 .* 4 +50\.0% +100\.0% +\[0, 0, 2, 0, 0\])"));
}

TEST_F(Fastchess, ResignsByTheLosersOwnScoresUnlessTwoSided) {
  const Words engines = contestant("a", "'score=cp -500'") + contestant("b");
  const std::vector<PlayedGame> played =
      event(engines, "-rounds 1 -maxmoves 4 -resign movecount=2 score=500 -epdout end.epd");
  EXPECT_EQ(std::pair(played.at(0).plies, played.at(1).plies), std::pair(3, 4));
  EXPECT_THAT(lines_with(last.out, "Finished game"),
              ElementsAre("Finished game 1 (a vs b): 0-1 {Black wins by adjudication}",
                          "Finished game 2 (b vs a): 1-0 {White wins by adjudication}"));
  EXPECT_THAT(folder.read("end.epd"), ContainsRegex(" b - - hmvc [0-9]; fmvn 2;\n.* w - - hmvc [0-9]; fmvn 3;\n"));
  event(engines, "-rounds 1 -maxmoves 4 -resign movecount=2 score=500 twosided=true");
  EXPECT_THAT(last.out, HasSubstr("Score of a vs b: 0 - 0 - 2"));
}

TEST_F(Fastchess, ResignsAtTheLosersMoveWhenBothAgree) {
  const std::vector<PlayedGame> played = event(contestant("a", "'score=cp -500'") + contestant("b", "'score=cp 500'"),
                                               "-rounds 1 -resign movecount=2 score=500 twosided=true");
  EXPECT_EQ(std::pair(played.at(0).plies, played.at(1).plies), std::pair(5, 4));
  EXPECT_THAT(last.out, HasSubstr("Score of a vs b: 0 - 2 - 0"));
}

TEST_F(Fastchess, TakesABoundForTheScoreOnlyIfNoneWasExact) {
  constexpr std::string_view kFlags = "-rounds 1 -games 1 -maxmoves 2 -resign score=500";
  const PlayedGame game =
      event(contestant("a", "'early=cp -20' 'score=cp -900 upperbound'") + contestant("b"), kFlags).at(0);
  EXPECT_EQ(game.ending.termination, Termination::AdjudicatedLength);
  EXPECT_EQ(game.moves.at(0).score.value().value, -20);
  EXPECT_EQ(game.moves.at(0).depth, 2);
  EXPECT_EQ(event(contestant("a", "'score=cp -900 upperbound'") + contestant("b"), kFlags).at(0).plies, 1);
}

TEST_F(Fastchess, DrawsFromTheGivenMoveOn) {
  const Words engines = contestant("a", "'line=h0g2 h9g7 b0c2 b9c7 i0i1 i9i8 a0a1 a9a8'");
  for (const auto& [flags, plies] : {std::pair("movenumber=3 movecount=1 score=30", 6),
                                     {"movenumber=0 movecount=2 score=30", 4},
                                     {"movenumber=0 movecount=1 score=29", 8}})
    EXPECT_EQ(event(engines + engines, fmt::format("-rounds 1 -maxmoves 4 -draw {}", flags)).at(0).plies, plies)
        << flags;
}

TEST_F(Fastchess, ShufflesCutsAndSkipsOpenings) {
  folder.write("o.txt", "a3a4 a6a5\nc3c4 a6a5\ne3e4 a6a5\ng3g4 a6a5\ni3i4 a6a5\n");
  const auto first_files = [&](std::string_view flags) {
    std::string files;
    for (const PlayedGame& game :
         event(contestant("a") + contestant("b"),
               fmt::format("-rounds 5 -games 1 -maxmoves 1 -openings file=o.txt format=epd plies=1 {}", flags))) {
      files += game.moves.at(0).move[0];
      EXPECT_EQ(game.plies, 3);
    }
    return files;
  };
  EXPECT_EQ(first_files("order=sequential -srand 1"), "acegi");
  const std::string shuffled = first_files("order=random -srand 18446744073709551615");
  EXPECT_TRUE(std::ranges::is_permutation(shuffled, std::string("acegi")));
  EXPECT_NE(first_files("order=random -srand 2"), shuffled);
  // OpenBench gives its workers one seed, and each another start.
  EXPECT_EQ(first_files("order=random start=3 -srand 18446744073709551615"),
            shuffled.substr(2) + shuffled.substr(0, 2));
}

TEST_F(Fastchess, ReadsOnlyThePositionsThatItKeepsOfABigBook) {
  std::string book = "\r\n";
  for (int line = 0; line < 10'100; ++line)
    book += fmt::format("3k5/9/9/9/9/9/9/9/9/R3K4 w - - hmvc {}; fmvn {};\r\n", line % 50, line / 50 + 60);
  folder.write("big.epd", book);
  const auto stored = [&] { return Store::read(folder.path(database))->settings().openings; };
  const Words engines = contestant("a") + contestant("b");
  event(engines, "-rounds 1 -maxmoves 1 -openings file=big.epd order=random start=9 -srand 5");
  const std::vector<Opening> picked = stored();
  match(mock() + mock(), "--each depth=1 --max-plies 2 --openings big.epd --opening-start 9 --seed 5");
  EXPECT_EQ(picked.size(), 10'000U);
  EXPECT_TRUE(picked == stored());

  folder.write("big.epd", book + "9/9/9/9/9/9/9/9/9/9 w\r\n");
  event(engines, "-rounds 1 -maxmoves 1 -openings file=big.epd");
  last = league(engines + words("-each depth=1 -openings file=big.epd start=500"));
  EXPECT_EQ(last.status, 2);
  EXPECT_THAT(last.err, HasSubstr("big.epd:10102: "));
}

TEST_F(Fastchess, AllowsAnOverrunOnlyByTimemargin) {
  const Words engines = contestant("a", "fault=slow") + contestant("b");
  const auto ending = [&](std::string_view keys) {
    return event(engines, fmt::format("-rounds 1 -games 1 -maxmoves 1 -recover -each {}", keys)).at(0).ending;
  };
  EXPECT_EQ(ending("tc=0.28").outcome, Outcome::BlackWins);
  EXPECT_EQ(ending("tc=0.28 timemargin=600000").termination, Termination::AdjudicatedLength);
}

TEST_F(Fastchess, PassesOnConcurrencyTagsAndTheLog) {
  event(contestant("a") + contestant("b"),
        "-rounds 2 -maxmoves 1 -concurrency 3 -event Spring Cup -site Here -log file=e.log -scoreinterval 4 "
        "-ratinginterval 1 -pgnout g.pgn min");
  EXPECT_EQ(Store::read(folder.path(database))->settings().concurrency, 3);
  EXPECT_THAT(folder.read("g.pgn"), HasSubstr("[Event \"Spring Cup\"]\n[Site \"Here\"]\n"));
  EXPECT_THAT(folder.read("g.pgn"), Not(HasSubstr("{")));
  EXPECT_THAT(folder.read("e.log"), HasSubstr("go depth 1"));
  EXPECT_THAT(lines_with(last.out, "Score of"), ElementsAre("Score of a vs b: 0 - 0 - 4  [0.500] 4"));
  EXPECT_THAT(lines_with(last.out, "Ptnml").back(), StartsWith("Ptnml(0-2): [0, 0, 2, 0, 0]"));
}

TEST_F(Fastchess, TestsInNormalisedEloAndResumeKeepsThat) {
  const Words engines = contestant("a") + contestant("b", "'score=cp -500'");
  event(engines, "-rounds 2 -resign score=400 -sprt elo0=0 elo1=50 alpha=0.05 beta=0.05 -output format=cutechess");
  EXPECT_THAT(last.out,
              ContainsRegex("\nSPRT: llr 0\\.[0-9]+ \\([0-9.]+%\\), lbound -2\\.94, ubound 2\\.94\nFinished match\n"));
  const std::string resumed = league({"resume", database, "--games", "1000"}).out;
  EXPECT_THAT(resumed, HasSubstr("for [0, 50] nElo, H1 accepted after "));

  event(engines, "-resign score=400 -sprt elo0=0 elo1=50 -concurrency 2 -ratinginterval 1");
  EXPECT_THAT(last.out, HasSubstr(") (-2.94, 2.94) [0.00, 50.00]\n--------------------------------------------------\n"
                                  "SPRT ([0.00, 50.00]) completed - H1 was accepted\nFinished match\n"));
  EXPECT_THAT(lines_with(resumed, "SPRT").at(0), HasSubstr(lines_with(last.out, "LLR: ").back().substr(5, 5)));
}

TEST_F(Fastchess, CopiesAnEnginesFiguresAndLinesIntoComments) {
  last = league(contestant("a", "'remark=pgncomment \"}'") + contestant("b") +
                words("-each depth=1 -rounds 1 -games 1 -maxmoves 1 -pgnout file=g.pgn pv=true notation=wxf") +
                Words{"match_line=info string .*"});
  std::string pgn = folder.read("g.pgn");
  std::ranges::replace(pgn, '\n', ' ');
  EXPECT_THAT(
      pgn,
      ContainsRegex(
          R"(s, pv="[a-i][0-9][a-i][0-9]", line="info string pgncomment '[^}]+"\} .*s, pv="....", Draw by adjudication\})"));
}

TEST_F(Fastchess, AppendsGamesOnALineOfTheirOwn) {
  folder.write("g.pgn", "1. h2e2 *");
  folder.write("g.epd", kXiangqiEpd);
  event(contestant("a") + contestant("b"), "-rounds 1 -maxmoves 1 -pgnout file=g.pgn -epdout file=g.epd");
  EXPECT_THAT(folder.read("g.pgn"), StartsWith("1. h2e2 *\n["));
  EXPECT_THAT(folder.read("g.epd"), StartsWith(std::string(kXiangqiEpd) + 'r'));
}

TEST_F(Fastchess, RefusesWhatItCannotDoWithTheReason) {
  folder.write("o.txt", "h2e2\n");
  for (const auto& [flags, message] : {std::pair("-concurency 2", "-concurrency"),
                                       {"-variant chess -tb /tables", "-tb is not supported: "},
                                       {"-variant fischerandom", "-variant: 'fischerandom'"},
                                       {"-tournament knockout", "-tournament: 'knockout'"},
                                       {"-sprt model=bayesian", "'bayesian' is not a model"},
                                       {"-config file=config.json", "league resume"},
                                       {"-seeds 2", "-seeds is not supported"},
                                       {"-report penta=false", "pairs of games"},
                                       {"-each whitepov", "whitepov is not supported"},
                                       {"-each colour=red", "'colour' is not a key"},
                                       {"-rounds", "-rounds: it takes one value"},
                                       {"-rounds x", "-rounds: 'x'"},
                                       {"-recover now", "-recover: it takes no value"},
                                       {"-draw moves=3", "movenumber, movecount, score"},
                                       {"-openings file=absent.epd", "absent.epd"},
                                       {"-openings file=-", "can be read only once"},
#ifndef _WIN32
                                       {"-openings file=/dev/null", "can be read only once"},
#endif
                                       {"-pgnout file=x.pgn match_line=(", "not a regular expression"},
                                       {"-pgnout file=absent/x.pgn", "absent/x.pgn"},
                                       {"-openings file=o.txt -pgnout o.txt", "named for two purposes"}}) {
    last = league(contestant("a") + contestant("b") + words("-each depth=1") + words(flags));
    EXPECT_EQ(last.status, 2) << flags;
    EXPECT_THAT(last.err, HasSubstr(message));
  }
  EXPECT_THAT(folder.files(), ElementsAre("o.txt"));
  EXPECT_EQ(folder.read("o.txt"), "h2e2\n");
}

TEST_F(Fastchess, GivesOpenBenchTheVersionOfTheInterfaceUnderItsName) {
  const std::string copy = folder.path(kOnWindows ? "fastchess-ob.exe" : "fastchess-ob");
  std::filesystem::copy_file(find_program(kLeague).value(), copy);
  EXPECT_THAT(test::run_program({copy, "--version"}).out, StartsWith("fastchess 1.8.2 "));
  EXPECT_THAT(league({"--version"}).out, StartsWith("league (Chuhe) "));
  EXPECT_THAT(league({"-help"}).out, HasSubstr("-pgnout"));
}

TEST(FastchessFlags, TakeTimesWithTheirUnit) {
  EXPECT_THAT(fastchess::translate_flags(words("-engine cmd=a tc=40/1:30s+0.5s -engine cmd=b st=0.1s")).value().words,
              testing::IsSupersetOf({"tc=40/1:30+0.5", "st=0.1"}));
}

TEST(FastchessFlags, TakeAnInfiniteTimeOrNumberOfMoves) {
  EXPECT_THAT(fastchess::translate_flags(words("-engine cmd=a tc=inf/10+1 -engine cmd=b tc=inf")).value().words,
              testing::IsSupersetOf({"tc=10+1", "tc=none"}));
}

TEST(FastchessFlags, LetEachOverrideAnEnginesOwnKeys) {
  const Words translated = fastchess::translate_flags(
                               words("-each depth=2 -engine cmd=bin/a.exe plies=9 ponder -engine cmd=b initstr=x\\ny"))
                               .value()
                               .words;
  EXPECT_THAT(join(std::vector<std::string_view>(translated.begin(), translated.end()), " "),
              ContainsRegex("depth=9 ponder=true depth=2 cmd=bin/a.exe name=a .* init=x init=y depth=2 cmd=b name=b"));
}

}  // namespace
}  // namespace chuhe::league
