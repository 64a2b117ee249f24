#include <filesystem>
#include <numeric>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "common/cli/command_line.h"
#include "common/cli/copy_store.h"
#include "common/cli/inputs.h"
#include "common/cli/ordered_work.h"
#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/cli/table.h"
#include "common/system/paths.h"
#include "tests/support/scratch.h"

namespace chuhe::cli {
namespace {

Result<Arguments> parse(const std::vector<std::string>& words) {
  const Command command{
      .operands = "PATH...",
      .options = {
          {"output", "FILE", "", 'o'}, {"size", "N", ""}, {"name", "NAME", "", 0, true}, {"quiet", "", "", 'q'}}};
  return parse_arguments(command, words);
}

TEST(CommandLine, SortsOptionsFromOperands) {
  Arguments arguments = parse({"a", "-qo", "-", "--name=x y", "-", "--name", "z", "--size", "3", "--", "--b"}).value();
  EXPECT_EQ(arguments.operands(), (std::vector<std::string>{"a", "-", "--b"}));
  EXPECT_EQ(arguments.value("output"), "-");
  EXPECT_EQ(arguments.values("name").size(), 2U);
  EXPECT_TRUE(arguments.has("quiet"));
  EXPECT_EQ(arguments.integer("size", 1, 9), 3);
  EXPECT_FALSE(arguments.fault());
  EXPECT_FALSE(arguments.integer("size", 1, 2));
  EXPECT_EQ(arguments.fault()->message, "--size: '3' is not between 1 and 2");
}

TEST(CommandLine, RefusesWhatItDoesNotKnow) {
  EXPECT_FALSE(parse({"--out", "x"}));
  EXPECT_FALSE(parse({"--size"}));
  EXPECT_EQ(parse({"--size=1", "--size=2"}).error().message, "--size is given more than once");
}

TEST(Inputs, WalksFoldersInOrderAndOnce) {
  const test::Scratch scratch;
  for (const auto name : {"b", "a/2", "a/1", ".git/x", "out/y"}) scratch.write(name, "");
  if (!kOnWindows) std::filesystem::create_directory_symlink(scratch.path(), scratch.path("a/loop"));
  std::string names;
  for (const InputFile& file : find_inputs(std::vector{scratch.path(), scratch.path("a/1")}, scratch.path("out")).files)
    names += std::string(file.relative()) + (file.named ? "! " : " ");
  EXPECT_EQ(names, "a/1 a/2 b 1! ");
}

TEST(Inputs, KeepABrokenLinkAndLeaveOutADevice) {
  const test::Scratch scratch;
  std::filesystem::create_symlink("nowhere", scratch.path("broken"));
  std::filesystem::create_symlink("/dev/null", scratch.path("device"));
  const Inputs inputs = find_inputs(std::vector{scratch.path()});
  ASSERT_EQ(inputs.files.size(), 1U);
  EXPECT_EQ(inputs.files[0].relative(), "broken");
}

TEST(Table, CountsTheColumnsThatATerminalUses) {
  EXPECT_EQ(cell_width("红a"), 3U);
  EXPECT_EQ(cell_width("Nguye\u0302\u0303n"), 6U);
  EXPECT_EQ(cell_width("\uFF71"), 1U) << "half-width katakana";
}

TEST(OutputName, RefusesTheExtensionOfAnotherKindOfFile) {
  EXPECT_EQ(check_output_name("a.DOCX", {".pgn"}).error().message,
            "a.DOCX: that is the name of a document, and the output is not one; end the name with .pgn");
  for (const auto name : {"a.xlsx", "a.pdf", "a.cbr", "a.pgn.zip", "BOOK.DAT", "a.db", "a.json"})
    EXPECT_FALSE(check_output_name(name, {".pgn"})) << name;
  for (const auto name : {"-", "a", "a.PGN", "a.txt", "a.2006", "a.zip/b", "a.doc.pgn", "/dev/null"})
    EXPECT_TRUE(check_output_name(name, {".pgn"})) << name;
  EXPECT_TRUE(check_text_output_name("a.csv"));
  EXPECT_FALSE(check_text_output_name("a.xqf"));
}

#ifndef _WIN32
TEST(Output, ATerminalGetsNoControlCodes) {
  EXPECT_EQ(without_control_codes("红\t\x1b[2J\u009B\a\x7F\rx\r\n"), "红\t\\x1B[2J\\xC2\\x9B\\x07\\x7F\\x0Dx\r\n");
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  if (terminal < 0) GTEST_SKIP() << "this system has no terminals";
  ASSERT_TRUE(grantpt(terminal) == 0 && unlockpt(terminal) == 0);
  const std::string path = ptsname(terminal);
  const auto print = [&] {
    dup2(open(path.c_str(), O_WRONLY | O_NOCTTY), STDOUT_FILENO);
    const bool written =
        write_output("-", "a\x1b") && write_output(path, "b\x1b") && write_styled_output("-", "c\x1b.");
    print_message("d\x1b");
    _exit(written ? 0 : 1);
  };
  std::fflush(stdout);
  EXPECT_EXIT(print(), testing::ExitedWithCode(0), "d.x1B");
  std::string shown;
  for (char c = 0; c != '.' && read(terminal, &c, 1) == 1;) shown += c;
  close(terminal);
  EXPECT_EQ(shown, "a\\x1Bb\\x1Bc\x1b.");
}
#endif

TEST(CopyStore, GivesBackMoreThanItHoldsInMemory) {
  constexpr std::size_t kGames = 100;
  const auto comment = [](std::size_t game) { return std::string(100'000 + game, char('a' + game % 26)); };
  CopyStore store;
  std::vector<CopyStore::Id> firsts;
  for (std::size_t game = 0; game < kGames; ++game) {
    Record<Chess> record;
    add_comment(record.tree, kRoot, comment(game));
    const CopyStore::Id id = store.add(game % 3, CopyStore::pack(game, {.record = record})).value();
    if (id != CopyStore::kNone) firsts.push_back(id);
  }
  ASSERT_EQ(firsts.size(), 3U);
  for (std::size_t key = 0; key < 3; ++key) {
    std::size_t game = key;
    for (CopyStore::Id id = firsts[key]; id != CopyStore::kNone; id = store.next_copy(id), game += 3) {
      const CopyStore::Copy copy = store.get(id).value();
      EXPECT_EQ(copy.file, game);
      EXPECT_TRUE(std::get<Record<Chess>>(*copy.entry.record).tree.annotation(kRoot).comment == comment(game));
    }
    EXPECT_GE(game, kGames);
  }
}

TEST(OrderedWork, StepsRunInOrderWhileMemoryIsBounded) {
  std::vector<std::size_t> expected(600);
  std::iota(expected.begin(), expected.end(), 0);
  for (const unsigned threads : {1, 2, 7}) {
    std::vector<std::size_t> done;
    run_in_order(200, threads, [&](std::size_t job, const StepSink& emit) {
      for (std::size_t step = 0; step < 3; ++step)
        emit({[&done, number = 3 * job + step] { done.push_back(number); }, job % 5 << 22});
    });
    EXPECT_EQ(done, expected);
  }
}

TEST(OrderedWork, PassesAnExceptionOn) {
  const Job job = [](std::size_t index, const StepSink& emit) {
    if (index == 3) throw std::runtime_error("three");
    emit({[] {}, 1 << 30});
  };
  EXPECT_THROW(run_in_order(50, 4, job), std::runtime_error);
}

}  // namespace
}  // namespace chuhe::cli
