// What happens to an event's database, and what is read from it.

#include <filesystem>

#include "league/event/schedule.h"
#include "tests/league/fixture.h"

namespace chuhe::league {
namespace {

class LeagueDatabase : public League {
 protected:
  /// A mock that runs the shell command when it starts a search, once `m.db` is open for writing.
  Words meddler(std::string_view command, std::string_view arguments = "") const {
    const std::string script = fmt::format(
        "while read -r line; do\n"
        "  case $line in go*) [ ! -e m.db ] || [ -e done ] || {{ touch done; {}; }};; esac\n"
        "  echo \"$line\"\ndone | exec {} {}\n",
        command, client::shell_quoted(kMock), arguments);
    std::filesystem::remove(folder.path("done"));
    folder.write_script("meddler", script);
    return words("--engine cmd=./meddler proto=uci");
  }
};

TEST_F(LeagueDatabase, ItsLossStopsTheEventAndHarmsNoOtherFile) {
  match(mock() + mock());
  const std::string other = folder.read(database);
  for (const char* shard : {"", "--shard 1/2"})
    for (const std::string_view command : {"rm m.db", "cp 1.db new; mv new m.db", "cp 1.db m.db"}) {
      SCOPED_TRACE(fmt::format("{} {}", command, shard));
      const test::ProgramRun run = league(words("match --each depth=1 --max-plies 4 --games 2000 --db m.db") +
                                          words(shard) + meddler(command) + mock());
      EXPECT_EQ(run.status, 2);
      EXPECT_THAT(run.err, testing::ContainsRegex("m.db: .* while it was being written"));
      EXPECT_THAT(run.out, Not(HasSubstr("games")));
      EXPECT_TRUE(command == "rm m.db" || folder.read("m.db") == other);
      std::filesystem::remove(folder.path("m.db"));
      EXPECT_THAT(folder.files(), testing::ElementsAre("1.db", "done", "meddler"));
    }
}

TEST_F(LeagueDatabase, ItsLossIsNoticedInTheMiddleOfAGame) {
  const test::ProgramRun run =
      league(words("match --each st=100000 --db m.db") + meddler("rm m.db", "fault=hang at=2") + mock());
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("m.db: it was deleted"));
  EXPECT_THAT(run.err, Not(HasSubstr("league resume")));
}

TEST_F(LeagueDatabase, OnlyAShardDoesWithoutWal) {
  for (const std::string_view shard : {"", "--shard 2/2", "--shard 1/1"}) {
    const test::ProgramRun run = league(words("match --each depth=1 --max-plies 4 --games 4 --db m.db") + words(shard) +
                                        meddler("ls >listing") + mock());
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(folder.read("listing").find("m.db-shm") != std::string::npos, shard.empty()) << shard;
    std::filesystem::remove(folder.path("m.db"));
  }
}

TEST_F(LeagueDatabase, ACopyHasTheGamesAndASlowReaderHoldsUpNoShard) {
  for (const char* shard : {"", "--shard 1/1"}) {
    match(mock() + mock(), fmt::format("--each depth=1 --max-plies 2 {}", shard));
    PlayedGame game = games(database).at(0);
    Store writer = Store::write(folder.path(database)).value();
    Settings longer = writer.settings();
    longer.games = 4;
    ASSERT_TRUE(writer.extend(longer));
    EXPECT_TRUE(Store::read(folder.path(database))->for_each_game([&](const PlayedGame& read) {
      game.pairing = Schedule(longer)[read.pairing.number + 2];
      return writer.add(game).and_then([&] { return writer.checkpoint(); });
    }));
    test::run_program({"cp", database, "copy.db"}, "", folder.path());
    EXPECT_EQ(games("copy.db").size(), 4U);
  }
}

TEST_F(LeagueDatabase, EveryGameOfALongEventIsVisitedOnce) {
  match(mock() + mock(), "--each depth=1 --max-plies 1 --games 2100");
  std::int64_t next = 30;
  const auto visit = [&](const PlayedGame& game) { return game.pairing.number == next++ ? Result<>() : fail("a gap"); };
  EXPECT_TRUE(Store::read(folder.path(database))->for_each_game(visit, {}, 30, 2050));
  EXPECT_EQ(next, 2080);
  EXPECT_THAT(last.out, HasSubstr("2100 of 2100 games"));
}

TEST_F(LeagueDatabase, NoTextInItReachesTheTerminalAsACommand) {
  match(mock("name=\x1b[2J") + mock("", "name=\x1b[2K"), "--each depth=1 --max-plies 2 --event \x1b[2J -v");
  EXPECT_THAT(last.out, HasSubstr("\\x1B[2J"));
  EXPECT_THAT(last.out + last.err, Not(HasSubstr("\x1b")));
  store::Database::open_unchecked(folder.path(database), store::Access::Write)
      ->execute(
          "UPDATE games SET reason = char(27, 155), started = char(27, 155);"
          "UPDATE settings SET value = char(27, 155) WHERE key = 'event';"
          "UPDATE engine_settings SET setting = setting || char(27, 155) WHERE setting LIKE 'name=%'");
  for (const char* command : {"report", "report --json", "export"}) {
    const test::ProgramRun run = league(words(command) + Words{database});
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out + run.err, Not(testing::AnyOf(HasSubstr("\x1b"), HasSubstr("\u009B")))) << command;
  }
}

TEST_F(LeagueDatabase, NoOutputGetsTheNameOfAnotherKindOfFile) {
  match(mock() + mock());
  folder.write("a.pgn", "1. h2e2 *");
  for (const char* command :
       {"export 1.db -o b.xqf", "report 1.db -o b.docx", "report 1.db --json -o b.html", "merge 1.db -o b.pgn",
        "make-suite a.pgn -o b.pgn", "suite a.epd -o b.pdf", "resume 1.db --log b.db",
        "match --engine depth=1 --engine depth=2 --db b.pgn", "tune --engine depth=1 --vary a --games 2 --db b.json"}) {
    const test::ProgramRun run = league(words(command));
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr("that is the name of")) << command;
  }
  EXPECT_THAT(folder.files(), testing::ElementsAre("1.db", "a.pgn"));
}

}  // namespace
}  // namespace chuhe::league
