// Each folder here has the files that one release wrote, and in contents.txt what they hold: a command after `$ `,
// then lines that its output must have, in that order. The command must succeed.

#include <filesystem>

#include <gmock/gmock.h>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "tests/robustness/shell.h"
#include "tests/support/scratch.h"

namespace chuhe::test {
namespace {

namespace fs = std::filesystem;

void expect_contents(const Scratch& copy, std::string_view contents) {
  std::string_view command;
  std::string rest;
  for (const std::string_view line : split(contents, '\n')) {
    if (line.starts_with("$ ")) {
      command = line.substr(2);
      const ShellRun run = run_shell(std::string(command), copy.path());
      EXPECT_EQ(run.status, 0) << command << '\n' << run.err;
      rest = run.err + run.out;
    } else if (const std::size_t at = rest.find(line); at != std::string::npos) {
      rest.erase(0, at + line.size());
    } else {
      ADD_FAILURE() << command << "\nlacks " << line << "\nin " << rest;
    }
  }
}

TEST(StoredFiles, OfEveryReleaseOpenWhole) {
  int releases = 0;
  for (const auto& folder : fs::directory_iterator(CHUHE_SOURCE_DIR "/tests/stored")) {
    if (!folder.is_directory()) continue;
    SCOPED_TRACE(folder.path());
    ++releases;
    const Scratch copy;
    fs::copy(folder, copy.path());
    const std::string contents = copy.read("contents.txt");
    for (const std::string& name : copy.files())
      EXPECT_TRUE(name == "contents.txt" || contents.find(name) != std::string::npos) << name << " is never opened";
    expect_contents(copy, contents);
  }
  EXPECT_GT(releases, 0);
}

TEST(StoredFiles, ANewerVersionIsRefusedAndLeftAlone) {
  constexpr std::size_t kSqliteVersionAt = 63;
  const struct {
    std::string name;
    std::size_t at;
    std::string version;
    std::string command;
  } cases[] = {{"xiangqi.net", 8, {99}, "chuhe bench --option EvalFile=newer"},
               {"xiangqi.shard", 8, {99}, "chuhe-train chances newer"},
               {"game.xqf", 2, {19}, "xqftools convert newer"},
               {"wood.theme", 9, "99", "fen2bmp --show-theme --theme newer"},
               {"xiangqi-statistics.db", kSqliteVersionAt, {99}, "bookmaker explore newer"},
               {"xiangqi-statistics.db", kSqliteVersionAt, {99}, "bookmaker build \"$STORED/game.xqf\" --stats newer"},
               {"xiangqi-statistics.db", kSqliteVersionAt, {99}, "bookmaker merge newer -o merged.db"},
               {"xiangqi-league.db", kSqliteVersionAt, {99}, "league report newer"},
               {"xiangqi-league.db", kSqliteVersionAt, {99}, "league resume newer"},
               {"loop.db", kSqliteVersionAt, {99}, "chuhe-train plot newer"},
               {"tuning.db", kSqliteVersionAt, {99}, "league tune --engine depth=1 --vary Hash --games 2 --db newer"},
               {"trace.db", kSqliteVersionAt, {99}, "treeview show newer"}};
  for (const auto& [name, at, version, command] : cases) {
    const Scratch folder;
    std::string bytes = read_file(CHUHE_SOURCE_DIR "/tests/stored/0.1/" + name, 1 << 20).value();
    folder.write("newer", bytes.replace(at, version.size(), version));
    const ShellRun run = run_shell(command, folder.path());
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, testing::ContainsRegex("newer.*version [19]9")) << command;
    EXPECT_TRUE(folder.read("newer") == bytes) << command;
  }
}

}  // namespace
}  // namespace chuhe::test
