#include <filesystem>
#include <numeric>

#include <gtest/gtest.h>

#include "common/cli/help.h"
#include "common/cli/inputs.h"
#include "common/cli/ordered_work.h"
#include "common/cli/output_name.h"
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

TEST(CommandLine, HelpComesFromTheDefinition) {
  const Command command{
      "go", "Go somewhere.", "PLACE", "", {{"speed", "N", "how fast", 's'}}, {{"t go home", "Return."}}};
  EXPECT_EQ(
      help_text(command, "t go"),
      "Usage: t go [OPTION]... PLACE\nGo somewhere.\n\nOptions:\n  -s, --speed N  how fast\n"
      "  -h, --help     show this help\n      --version  show the version\n\nExamples:\n  t go home\n      Return.\n");
}

TEST(Inputs, WalksFoldersInOrderAndOnce) {
  const test::Scratch scratch;
  for (const auto name : {"b", "a/2", "a/1", ".git/x", "out/y"}) scratch.write(name, "");
  std::filesystem::create_directory_symlink(scratch.path(), scratch.path("a/loop"));
  std::string names;
  for (const InputFile& file : find_inputs(std::vector{scratch.path(), scratch.path("a/1")}, scratch.path("out")).files)
    names += std::string(file.relative()) + (file.named ? "! " : " ");
  EXPECT_EQ(names, "a/1 a/2 b 1! ");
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
