#include "common/cli/help/help.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/cli/help/wrap.h"
#include "common/cli/nearest.h"

namespace chuhe::cli {
namespace {

using testing::HasSubstr;

Command sample_command() {
  return {"go",
          "Go \"somewhere\".",
          "PLACE",
          "",
          {{"speed", "N", "how fast", 's'}, {"quiet", "", "say nothing"}},
          {{"t go home", "Return."}}};
}

TEST(Help, ComesFromTheDefinition) {
  EXPECT_EQ(help_text(sample_command(), "t go"), R"(Usage: t go [OPTION]... PLACE
Go "somewhere".

Options:
  -s, --speed N    how fast
      --quiet      say nothing
      --lang LANG  the language of help and messages: en, zh (中文) or zh-Hant;
                   by default the system's
  -h, --help       show this help
      --version    show the version

Examples:
  t go home
      Return.
)");
}

TEST(Help, ListsEachTextForTranslators) {
  const std::string pot = help_messages(Program{"t", "Travel.", "One.\n  two", {sample_command(), sample_command()}});
  for (const char* text : {"Travel.", "One.", "  two", R"(Go \"somewhere\".)", "how fast", "Return."})
    EXPECT_THAT(pot, HasSubstr(fmt::format("#: help/t\nmsgid \"{}\"\n", text)));
  EXPECT_THAT(pot, HasSubstr("msgctxt \"value\"\nmsgid \"PLACE\"\n"));
  EXPECT_EQ(pot.find("how fast"), pot.rfind("how fast"));
}

TEST(Wrapping, BreaksChineseByItsWidth) {
  EXPECT_EQ(wrapped("one two three", 2, 9), "one two\n  three\n");
  EXPECT_EQ(wrapped("一二三四五", 0, 7), "一二三\n四五\n");
  EXPECT_EQ(wrapped("一二三。四", 0, 6), "一二\n三。四\n") << "no line starts with a full stop";
  EXPECT_EQ(wrapped("一二（三）", 0, 6), "一二\n（三）\n") << "no line ends with an opening bracket";
  EXPECT_EQ(wrapped("用 --fen 给出，或--moves", 0, 10), "用 --fen\n给出，或\n--moves\n");
}

TEST(Nearest, FindsASlipOrTheStartOfAName) {
  constexpr std::string_view kNames[] = {"--concurrency", "--games", "--game", "--output", "--tc"};
  EXPECT_EQ(nearest("--concurency", kNames), "--concurrency");
  EXPECT_EQ(nearest("--gmae", kNames), "--game");
  EXPECT_EQ(nearest("-GAMES", kNames), "--games");
  EXPECT_EQ(nearest("--out", kNames), "--output");
  EXPECT_EQ(nearest("--output-file", kNames), "--output");
  for (const char* far : {"--threads", "-x", "--", "", "--to"}) EXPECT_FALSE(nearest(far, kNames)) << far;
}

TEST(UsageErrors, NameTheOption) {
  const auto error = [](const std::string& word) {
    return parse_arguments(sample_command(), std::vector{word}).error().message;
  };
  EXPECT_EQ(error("--sped=3"), "there is no option '--sped'; did you mean --speed?");
  EXPECT_EQ(error("-x"), "there is no option '-x'");
  EXPECT_EQ(error("--speed"), "--speed needs a value");
  EXPECT_EQ(error("--speed="), "--speed needs a value");
  EXPECT_EQ(error("--quiet=yes"), "--quiet takes no value");
}

}  // namespace
}  // namespace chuhe::cli
