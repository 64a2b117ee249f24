// Bad engines, kills, and the engines that Debian has.

#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

#ifndef _WIN32
#include <sys/resource.h>
#endif

#include "common/client/detect.h"
#include "tests/league/fixture.h"
#include "tests/support/child.h"

namespace chuhe::league {
namespace {

#ifndef _WIN32
/// A zombie that waits for the system to reap it does not count.
bool is_running(std::string_view id) {
  std::string status;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", id)), status);
  return !status.empty() && status[status.rfind(')') + 2] != 'Z';
}

/// The wait is a guard against hangs, not a timing.
Words survivors(const std::string& ids) {
  Words left = words(ids);
  for (int attempt = 0; attempt < 2000 && !left.empty(); ++attempt) {
    if (attempt > 0) std::this_thread::sleep_for(milliseconds(10));
    std::erase_if(left, [](const std::string& id) { return !is_running(id); });
  }
  return left;
}

/// `league`, whose process id is known.
class RunningLeague {
 public:
  RunningLeague(const test::Scratch& folder, const Words& arguments)
      : child_(Words{"/bin/sh", "-c", R"(cd "$0" && echo $$ && exec "$@")", folder.path(), kLeague} + arguments),
        id_(std::stoi(child_.read_until("").back())) {}

  /// Sends the signal once so many games have ended, and gives the exit status.
  int signal_after(int games, int signal, bool ends = true) {
    while (games-- > 0) child_.read_until("Game ");
    kill(id_, signal);
    if (ends) child_.finish();
    return child_.exit_status();
  }

 private:
  test::Child child_;
  pid_t id_;
};
#endif

TEST_F(League, TellsFaultsApartAndPlaysOn) {
  for (const auto& [fault, limit, termination] : {std::tuple("crash", "nodes=1", Termination::Crash),
                                                  {"illegal", "nodes=1", Termination::IllegalMove},
                                                  {"garbage", "nodes=1", Termination::IllegalMove},
                                                  {"none", "nodes=1", Termination::IllegalMove},
                                                  {"slow", "tc=0.05", Termination::TimeLoss},
                                                  {"hang", "tc=0.05", Termination::Stall}}) {
    const auto played = match(
        mock("", "name=Good depth=1") + mock(fmt::format("fault={}", fault), fmt::format("name=Bad {}", limit)), "");
    ASSERT_EQ(played.size(), 2U) << fault;
    for (const PlayedGame& game : played) EXPECT_EQ(game.pairing.players[game.ending.loser()], 1) << fault;
    EXPECT_THAT(last.out, HasSubstr(fmt::format("Faults   Bad: {} 2\n", to_string(termination))));
    EXPECT_THAT(last.err, HasSubstr("Game 2: Bad 0-1 Good: Red "));
  }
}

TEST_F(League, AsksForUnscaledScoresUnlessToldOtherwise) {
  const Words engine{"--engine", "cmd=" CHUHE_BIN_DIR "/chuhe"};
  match(engine + Words{"name=Plain"} + engine + Words{"name=Scaled", "option.Scale Score=true"},
        "--each depth=1 --games 1 --max-plies 2 --log log");
  const std::string log = folder.read("log");
  EXPECT_THAT(log, HasSubstr("Plain > setoption name Scale Score value false\n"));
  const std::string setting = "Scaled > setoption name Scale Score value ";
  EXPECT_THAT(log.substr(log.rfind(setting)), testing::StartsWith(setting + "true"));
}

TEST_F(League, KeepsMemoryAndLogBoundedUnderAFlood) {
  for (const char* fault : {"fault=flood", "fault=endless"}) {
    const auto played = match(mock(fault, "timeout=0.1") + mock(), "--each depth=1 --games 1 --log log");
    EXPECT_EQ(played.at(0).ending.termination, Termination::Stall) << fault;
  }
  EXPECT_LT(folder.read("log").size(), 8U << 20);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !defined(_WIN32)
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  EXPECT_LT(usage.ru_maxrss, 100 << 10);
#endif
}

TEST_F(League, SaysWhyAnEngineCannotPlay) {
  for (const auto& [command, message] :
       {std::pair("cmd=./absent", "engine 2 (./absent): cmd: "), {"cmd=sh -c 'exit 3'", "exited with status 3"}}) {
    const test::ProgramRun run = league(words("match --each depth=1 --db m.db") + mock() + Words{"--engine", command});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(message));
  }
  for (const auto& [arguments, message] : {std::pair("base=1 line=h3e3", "'h3e3', is not legal: it needs base=1"),
                                           {"game=chess line=d2d4", "it plays chess"}})
    EXPECT_THAT(league(words("match --each depth=1 --db m.db") + mock() + mock(arguments)).err, HasSubstr(message));
  EXPECT_THAT(league(words("match --game chess --each depth=1 --db m.db") + mock("line=h2e2") + mock()).err,
              HasSubstr("it plays Xiangqi"));
  EXPECT_FALSE(is_fault(match(mock("base=1", "base=1") + mock()).at(1).ending.termination));
}

TEST_F(League, StopsWithTheCauseWhenAnEngineHasGone) {
  folder.write_script("thrice", "echo >>starts\n[ $(wc -l <starts) -gt 3 ] && exit 7\nexec " +
                                    client::shell_quoted(kMock) + " fault=crash");
  const test::ProgramRun run = league(words("match --each depth=1 --db m.db --engine ./thrice proto=uci") + mock());
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("could not be started in 3 attempts: exited with status 7"));
  EXPECT_EQ(games("m.db").size(), 1U);
}

#ifndef _WIN32
TEST_F(League, LeavesNoProcessBehind) {
  const Words event = words("match --each depth=1 --max-plies 10 -v");
  match(mock("quit=ignore children=true pids=pids") + mock());
  EXPECT_EQ(RunningLeague(folder, event + words("--games 100000 --db int.db") +
                                      mock("quit=ignore children=true pids=pids") + mock())
                .signal_after(1, SIGINT),
            130);
  EXPECT_EQ(RunningLeague(folder, event + words("--games 100000 --db kill.db") + mock("quit=ignore pids=pids") + mock())
                .signal_after(1, SIGKILL),
            -SIGKILL);
  EXPECT_EQ(words(folder.read("pids")).size(), 21U);
  EXPECT_THAT(survivors(folder.read("pids")), testing::IsEmpty());
  for (const PlayedGame& game : games("int.db")) EXPECT_FALSE(is_fault(game.ending.termination));
}

TEST_F(League, ResumesAfterKillsToTheSameGames) {
  folder.write("o.txt", "h2e2\nb2e2\nc3c4\ng3g4\ng0e2\n");
  const Words event =
      words("match --each depth=1 --games 60 --max-plies 60 --openings o.txt -j 2 -v") + mock() + mock("seed=2");
  league(event + words("--db whole.db"));
  RunningLeague(folder, event + words("--db cut.db")).signal_after(2, SIGKILL);
  for (std::size_t kills = 0, stored = 0; kills < 4 && (stored = games("cut.db").size()) < 57; ++kills) {
    RunningLeague(folder, words("resume cut.db -v")).signal_after(3, SIGKILL);
    EXPECT_GE(games("cut.db").size(), stored + 3);
  }
  EXPECT_EQ(league(words("resume cut.db")).status, 0);
  EXPECT_EQ(outlines("cut.db"), outlines("whole.db"));
}

TEST_F(League, ChargesNoEngineForTheTimeThatItIsSuspended) {
  const Words event = words("match --each tc=2 --max-plies 6 --db m.db -v") + mock("fault=slow") + mock();
  RunningLeague running(folder, event);
  running.signal_after(1, SIGSTOP, false);
  std::this_thread::sleep_for(milliseconds(2200));
  EXPECT_EQ(running.signal_after(0, SIGCONT), 0);
  EXPECT_EQ(games("m.db").at(1).ending.termination, Termination::AdjudicatedLength);
}
#endif

TEST_F(League, LetsNoBrokenEngineDecideATest) {
  const test::ProgramRun run = league(words("match --each depth=1 --sprt --db m.db") + mock() + mock("fault=crash"));
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("10 games in a row were lost by a fault"));
}

TEST_F(League, ResumesWithMoreGamesAndAMovedEngine) {
  folder.write("o.txt", "h2e2\nb2e2\nc3c4\n");
  match(mock() + mock("seed=2"), "--each depth=1 --max-plies 9 --openings o.txt --games 6");
  const Words whole = outlines(database);
  const std::string gone = folder.link_program("gone", kMock);
  match(words("--engine ./gone name=A proto=uci") + mock("seed=2"), "--each depth=1 --max-plies 9 --openings o.txt");
  std::filesystem::remove(gone);
  const test::ProgramRun run = league({"resume", database, "--games", "6", "--engine", "name=A", kMock});
  EXPECT_EQ(run.err, "");
  EXPECT_EQ(outlines(database), whole);
  EXPECT_THAT(league({"resume", "--engine", "name=A", "cmd=sh", database}).err,
              HasSubstr("is not the program that began"));
}

TEST_F(League, LetsOnlyOneProgramWrite) {
  match(mock() + mock());
  const Result<Store> writer = Store::write(folder.path(database));
  EXPECT_THAT(league({"resume", database}).err, HasSubstr("another league is writing it"));
  EXPECT_EQ(league({"report", database}).status, 0);
}

TEST_F(League, RefusesAnImpossibleStoredTime) {
  for (const std::string_view change : {"elapsed_us = -9223372036854775808", "clock_ms = 9223372036854775807"}) {
    match(mock() + mock());
    store::Database::open_unchecked(folder.path(database), store::Access::Write)
        ->execute(fmt::format("UPDATE moves SET {} WHERE game = 2 AND ply = 3", change));
    EXPECT_THAT(league({"export", database}).err, HasSubstr("game 2 is damaged: the time of move 3 is out of range"));
  }
}

TEST_F(League, TalksWithTimeStamps) {
  const test::ProgramRun run = league({"talk", kMock, "--wait", "60"}, "uci\r\nquit");
  EXPECT_THAT(run.out, testing::ContainsRegex("^ +[0-9]+\\.[0-9]{6} > uci\n"));
  EXPECT_THAT(run.out, HasSubstr(" < uciok\n"));
  EXPECT_EQ(run.err, "It exited with status 0.\n");
}

#ifndef _WIN32
TEST(Process, KeepsNoPipeOfAnotherOpen) {
  Process first = Process::start({"sh", {"-c", "cat; echo done"}}).value();
  Process second = Process::start({"sh", {"-c", "ls /proc/$$/fd"}}).value();
  std::string descriptors;
  while (const auto line = second.read_line(now() + std::chrono::minutes(1)).value_or(std::nullopt))
    descriptors += line->text;
  EXPECT_EQ(descriptors, "012");
}
#endif

class DebianEngines : public League {
 protected:
  void SetUp() override {
    for (const char* name : {"fairy-stockfish", "sjaakii", "maxqi"})
      if (!std::filesystem::exists(path_of(name))) GTEST_SKIP() << name << " is not installed";
  }
  static std::string path_of(std::string_view name) { return fmt::format("/usr/games/{}", name); }
};

TEST_F(DebianEngines, AreProbed) {
  for (const auto& [name, protocol, entry] :
       {std::tuple("fairy-stockfish", "proto=uci", "proto=uci base=1 letters=NB variant=xiangqi"),
        {"fairy-stockfish", "proto=ucci", "proto=ucci base=0 letters=NB clock=ms"},
        {"sjaakii", "proto=ucci", "proto=ucci base=1 letters=HE"},
        {"maxqi", "nice=0", "proto=xboard base=0 letters=HE"}}) {
    const test::ProgramRun run = league({"probe", path_of(name), protocol});
    EXPECT_THAT(run.out, HasSubstr(entry)) << run.err;
  }
}

TEST_F(DebianEngines, PlayARoundRobinInThreeProtocols) {
  folder.write("o.txt", "r1bakabr1/9/1cn3nc1/p1p1p3p/6p2/9/P1P1P1P1P/N1C1C1N2/9/R1BAKABR1 b moves a9b9\n");
  Words event = words("round-robin --each depth=3 --openings o.txt --max-plies 60 --db r.db --engine proto=ucci");
  for (const auto& [name, protocol] :
       {std::pair("fairy-stockfish", "proto=uci"), {"sjaakii", "proto=ucci"}, {"maxqi", "proto=xboard"}})
    event = event + Words{"--engine", path_of(name), protocol};
  const test::ProgramRun run = league(event);
  EXPECT_THAT(run.out, HasSubstr("12 of 12 games")) << run.err;
  EXPECT_THAT(run.out, HasSubstr("Faults   none")) << run.err;
}

TEST_F(DebianEngines, HaveTheirScalesMeasuredForAdjudication) {
  for (const char* name : {"fairy-stockfish", "sjaakii", "maxqi"}) {
    match(Words{"--engine", "cmd=" + path_of(name)} + mock(), "--each depth=2 --games 1 --max-plies 2 --resign");
    const std::optional<double> scale = Store::read(folder.path(database))->settings().players[0].engine.scale;
    EXPECT_THAT(scale, testing::Optional(testing::AllOf(testing::Gt(0.3), testing::Lt(3)))) << name;
  }
}

}  // namespace
}  // namespace chuhe::league
