// Each command that writes meets each mishap. None may leave a damaged file, or claim a success that it did not have.

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <map>

#include <gmock/gmock.h>

#include "common/core/strings.h"
#include "tests/robustness/shell.h"
#include "tests/support/scratch.h"

namespace chuhe::test {
namespace {

struct Job {
  std::string name;
  std::string before;  ///< makes the files that are there already
  std::string command;
  /// For a file that grows, rather than appears whole: how to go on after a mishap, and how to print what it holds.
  std::string resume{};
  std::string print{};
  bool states_times = false;  ///< so that two whole outputs agree only in their count of lines
};

void PrintTo(const Job& job, std::ostream* stream) { *stream << job.command; }

const std::string kMatch =
    "league match --engine name=a --engine name=b --each cmd=chuhe-mock-engine depth=1 "
    "--games 2 --max-plies 4 -q --db a.db";
const std::string kTune =
    "league tune --engine depth=1 option.Hash=1 --vary MultiPV=2,1,3 --games 4 --max-plies 2 --db a.db";
const std::string kSelfPlay = "chuhe-train selfplay --hand --games 2 --nodes 1 -j 1 -o .";
const std::string kAddGames = "bookmaker build \"$STORED/xiangqi.pgn\" --stats a.db";
const std::string kGrow =
    "bookmaker grow \"$STORED/xiangqi.dat\" --stats a.db --max-plies 1 --depth 1 -j 1 --engine option.Hash=1";
const std::string kIndex = "xqftools index \"$STORED/xiangqi.pgn\" \"$STORED/chess.pgn\" -j 1 -o a.db";
const std::string kMockEngine = " --engine chuhe-mock-engine";

const Job kJobs[] = {
    {"Convert", "echo old >a.pgn", "xqftools convert \"$STORED/game.xqf\" -o a.pgn"},
    {"Split", "echo old >xiangqi-0002.xqf", "xqftools convert \"$STORED/xiangqi.pgn\" --to xqf -o ./"},
    {"ConvertInPlace", "cat \"$STORED/xiangqi.pgn\" >a.pgn", "xqftools convert a.pgn --ecco --in-place"},
    {"Codec", "cat \"$STORED/xiangqi.pgn\" >a.pgn", "xqftools codec a.pgn --to gbk --in-place"},
    {"Annotate", "echo old >a.pgn", "xqftools annotate \"$STORED/legacy.pgn\" --depth 1 -j 1 -o a.pgn" + kMockEngine},
    {"Index", "", kIndex, kIndex, "xqftools convert a.db"},
    {"IndexMore", "xqftools index \"$STORED/game.xqf\" -o a.db", kIndex, kIndex, "xqftools convert a.db"},
    {"FindToCsv", "echo old >a.csv", "xqftools find \"$STORED/xiangqi.pgn\" -o a.csv"},
    {"BuildBook", "echo old >a.dat", "bookmaker build \"$STORED/xiangqi.pgn\" -o a.dat"},
    {"BuildObk", "echo old >a.obk", "bookmaker build \"$STORED/xiangqi.pgn\" -o a.obk"},
    {"EditBook", "cat \"$STORED/xiangqi.dat\" >a.dat", "bookmaker edit a.dat --add a0a1=5"},
    {"MergeBooks", "echo old >a.bin", "bookmaker merge \"$STORED/chess.bin\" \"$STORED/chess.bin\" -o a.bin"},
    {"Statistics", "", kAddGames, kAddGames, "bookmaker build --stats a.db -o -"},
    {"Grow", "", kGrow, kGrow, "bookmaker explore a.db"},
    {"Match", "", kMatch, "league resume a.db || " + kMatch, "league export a.db --bare | grep -v '^\\['"},
    {"Tune", "", kTune, kTune, kTune},
    {"MergeMatches", "", "league merge \"$STORED/xiangqi-league.db\" -o a.db"},
    {"Export", "echo old >a.pgn", "league export \"$STORED/xiangqi-league.db\" -o a.pgn"},
    {"Report", "league report \"$STORED/chess-league.db\" --html -o .",
     "league report \"$STORED/xiangqi-league.db\" --html -o ."},
    {"MakeSuite", "echo old >a.epd", "league make-suite \"$STORED/xiangqi.pgn\" -o a.epd"},
    {"Suite", "", "league suite \"$STORED/xiangqi.epd\" -o a.txt --engine cmd=chuhe-mock-engine depth=1", "", "", true},
    {"RecordTree", "cat \"$STORED/probe.db\" >a.db", "treeview record --depth 1 -o a.db"},
    {"ExportTree", "echo old >a.json", "treeview export \"$STORED/trace.db\" -o a.json"},
    {"Diagrams", "echo old >a-2.png", "fen2bmp start empty --size 100 -o a.png"},
    {"SelfPlay", "", kSelfPlay, kSelfPlay, "cat *.shard"},
    {"ExportPositions", "echo old >a.txt", "chuhe-train export \"$STORED/xiangqi.shard\" -o a.txt"},
    {"Train", "echo old >a.net; chuhe-train selfplay --hand --games 100 --nodes 1 -j 1 -o .",
     "chuhe-train train . --width 64 --epochs 1 -j 1 -o a.net"}};

class Writing : public testing::TestWithParam<Job> {
 protected:
  using Files = std::map<std::string, std::string>;

  void SetUp() override {
    const Scratch folder;
    run_shell(job_.before, folder.path());
    before_ = files_in(folder);
    const ShellRun run = run_shell(job_.command, folder.path());
    ASSERT_EQ(run.status, 0) << run.err;
    after_ = files_in(folder);
    ASSERT_TRUE(before_ != after_);
    for (const std::string& name : folder.files()) size_ = std::max(size_, folder.read(name).size());
    printed_ = run_shell(job_.print, folder.path()).out;
    ASSERT_EQ(printed_.empty(), job_.print.empty());
  }

  Files files_in(const Scratch& folder) const {
    Files files;
    for (const std::string& name : folder.files())
      files[name] = job_.states_times ? std::to_string(std::ranges::count(folder.read(name), '\n')) : folder.read(name);
    return files;
  }

  /// Runs the job in a new folder, and checks what is left there.
  ShellRun attempt(const Mishap& mishap) const {
    namespace fs = std::filesystem;
    const Scratch folder;
    for (const auto& [name, bytes] : before_) folder.write(name, bytes);
    if (mishap.unprivileged) fs::permissions(folder.path(), fs::perms::owner_write, fs::perm_options::remove);
    ShellRun run = run_shell("exec " + job_.command, folder.path(), mishap);
    fs::permissions(folder.path(), fs::perms::owner_write, fs::perm_options::add);
    SCOPED_TRACE(fmt::format("status {}: {}", run.status, run.err));
    if (job_.resume.empty())
      expect_old_or_new(files_in(folder), run.status);
    else
      expect_resumable(folder, run.status);
    return run;
  }

  void expect_old_or_new(const Files& files, int status) const {
    const auto holds = [](const Files& known, const auto& file) { return std::ranges::count(known, file) == 1; };
    const bool may_leave_draft = status == 128 + SIGKILL || (status > 128 && after_.contains("a.db"));
    for (const auto& file : files) {
      if (may_leave_draft && file.first.starts_with('.')) continue;
      EXPECT_TRUE(holds(after_, file) || (status != 0 && holds(before_, file)))
          << file.first << " has " << in_quotes(file.second);
    }
    for (const auto& [name, bytes] : status == 0 ? after_ : before_) EXPECT_TRUE(files.contains(name)) << name;
  }

  void expect_resumable(const Scratch& folder, int status) const {
    if (status != 0) {
      const ShellRun resumed = run_shell(job_.resume, folder.path());
      EXPECT_EQ(resumed.status, 0) << resumed.err;
    }
    EXPECT_EQ(printable(run_shell(job_.print, folder.path()).out), printable(printed_));
    EXPECT_EQ(folder.files().size(), after_.size()) << testing::PrintToString(folder.files());
  }

  void expect_refusal(const Mishap& mishap) const {
    const ShellRun run = attempt(mishap);
    if (run.status == kCannotArrange) GTEST_SKIP() << "this system does not allow the mishap";
    EXPECT_THAT(run.status, testing::AnyOf(1, 2)) << run.err;
    EXPECT_THAT(run.err, testing::ContainsRegex("File too large|Permission denied"));
  }

  const Job& job_ = GetParam();
  Files before_;
  Files after_;
  std::size_t size_ = 0;  // of the largest output
  std::string printed_;
};

TEST_P(Writing, NoMishapLeavesDamageOrAFalseSuccess) {
  for (const std::size_t room : {std::size_t(0), size_ * 2 / 3}) {
    SCOPED_TRACE(fmt::format("with room for {} bytes", room));
    expect_refusal({.file_size = room, .ignores_size_signal = true});
  }
  EXPECT_NE(attempt({.file_size = size_ / 2}).status, 0);
  expect_refusal({.unprivileged = true});
  for (const int signal : {SIGINT, SIGKILL})
    for (int changes = 1;; changes *= 2) {
      SCOPED_TRACE(fmt::format("signal {} after {} changes", signal, changes));
      const ShellRun run = attempt({.signal = signal, .changes_before_signal = changes});
      if (run.status == kCannotArrange) GTEST_SKIP() << "this system does not allow tracing";
      EXPECT_TRUE(run.signalled || (changes > 1 && run.status == 0)) << run.err;
      if (!run.signalled) break;
    }
}

INSTANTIATE_TEST_SUITE_P(Commands, Writing, testing::ValuesIn(kJobs), [](const auto& test) { return test.param.name; });

TEST(StandardOutput, AFullDiskOrAClosedPipeIsNoSuccess) {
  const std::string commands[] = {"chuhe perft 1",
                                  "chuhe --version",
                                  "echo uci | chuhe",
                                  "chuhe-play",
                                  "chuhe-train chances xiangqi.shard",
                                  "xqftools --help",
                                  "xqftools convert game.xqf",
                                  "xqftools check game.xqf",
                                  "xqftools show game.xqf",
                                  "xqftools judge xiangqi.pgn",
                                  "xqftools find xiangqi.pgn",
                                  "xqftools explore xiangqi.pgn",
                                  "xqftools codec xiangqi.pgn",
                                  "xqftools annotate legacy.pgn --depth 1" + kMockEngine,
                                  "bookmaker build xiangqi.pgn -o -",
                                  "bookmaker convert xiangqi.dat --to obk -o -",
                                  "bookmaker probe xiangqi.dat",
                                  "bookmaker explore xiangqi-statistics.db",
                                  "league report xiangqi-league.db",
                                  "league export xiangqi-league.db",
                                  "league make-suite xiangqi.pgn",
                                  "league suite xiangqi.epd --engine cmd=chuhe-mock-engine depth=1",
                                  kMatch,
                                  "treeview show trace.db",
                                  "treeview export trace.db --to dot",
                                  "fen2bmp start --size 100 --to png -o -"};
  for (const std::string& command : commands) {
    const Scratch folder;
    run_shell("ln -s \"$STORED\"/* .", folder.path());
    const ShellRun full = run_shell(command + " >/dev/full", folder.path());
    EXPECT_EQ(full.status, 2) << command;
    EXPECT_THAT(full.err, testing::ContainsRegex("No space left|could not be written")) << command;
    // The number of a closed stream must not go to a file that the command opens.
    EXPECT_EQ(run_shell("rm -f a.db; " + command + " >&-", folder.path()).status, 2) << command;
    const ShellRun closed = run_shell("rm -f a.db; " + command, folder.path(), {.closed_pipe = true});
    EXPECT_THAT(closed.status, testing::AnyOf(2, 128 + SIGPIPE)) << command;
    EXPECT_THAT(closed.err, testing::Not(testing::HasSubstr("--help"))) << command;
  }
}

}  // namespace
}  // namespace chuhe::test
