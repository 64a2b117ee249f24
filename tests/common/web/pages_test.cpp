#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "common/core/strings.h"
#include "common/web/export.h"
#include "common/web/tree_json.h"
#include "common/web/zip.h"
#include "tests/common/record/reading.h"
#include "tests/support/run_program.h"
#include "tests/support/scratch.h"

namespace chuhe::web {
namespace {

using testing::HasSubstr;

Result<ExportedFile> exported(const test::Reading& reading, std::string_view format) {
  std::vector<const AnyRecord*> games;
  games.reserve(reading.entries.size());
  for (const RecordEntry& entry : reading.entries) games.push_back(&entry.record.value());
  return export_games(games, format, Notation::Chinese, "zh-TW");
}

/// Runs a statement of Python on the archive `z`, once its checksums have passed.
std::string with_python(std::string_view archive, const std::string& statement) {
  const test::Scratch folder;
  const test::ProgramRun run =
      test::run_program({"python3", "-X", "utf8", "-c",
                         "import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); assert not z.testzip(); " + statement,
                         folder.write("a.zip", archive)});
  return run.out + run.err;
}

TEST(TreeJson, GivesMovesAndNotesWithoutCommands) {
  const test::Reading reading = test::read(
      "[FEN \"9/9/c8/9/9/1R7/9/9/9/3K5 b - - 0 7\"]\n{\"序\" [%csl Ra7]} 7... a7a4 $16 $4 {[%eval 9.00] [%mark ??] "
      "Blunder: chances fall from 40% to 2%. Better was a7a8. Why? [%clk 0:01:00]} ({or [%x]} 7... a7a8) 8. b4a4 *");
  EXPECT_EQ(boost::json::parse(tree_json(reading.record(), Notation::Wxf)), boost::json::parse(R"({
    "firstNumber": 7, "firstSide": 1, "parents": [-1, 0, 1, 0], "moves": ["", "a7a4", "b4a4", "a7a8"],
    "texts": ["", "C1+3", "R8.9", "C1-1"],
    "notes": {"0": {"comment": "\"序\"", "shapes": ["Ra7"]}, "3": {"preface": "or"},
      "1": {"comment": "Why?", "glyphs": [16, 4], "signs": "?? ±",
            "verdict": {"grade": "blunder", "before": 40, "after": 2, "better": "C1-1"}}}})"));
}

TEST(Export, OneFileReadsBackWhole) {
  const test::Reading games = test::read(
      "[Title \"<b>\\\"甲\\\" &amp;\"]\n\n{</script></pre></noscript><!-- a||b \\u0041 _u0041\n\n  [DhtmlXQ_red]x"
      "[/DhtmlXQ_red] <n m=\"h2e2\"/>} 1. h2e2 $1 {[%cal Gh0g2]} ({or} 1. g3g4) 1-0\n\n[White \"é\"]\n\n1. e4 *\n");
  for (const std::string format : {"pgn", "json", "html"}) {
    const ExportedFile file = exported(games, format).value();
    EXPECT_EQ(file.extension, '.' + format);
    EXPECT_THAT(file.warnings, testing::IsEmpty());
    EXPECT_EQ(exported(test::read(file.bytes), "pgn").value().bytes, exported(games, "pgn").value().bytes) << format;
  }
}

TEST(Export, ManyGamesOfXqfMakeAnArchive) {
  std::string text = "[Title \"甲/乙?\"]\n1. h2e2 *\n[White \"a\"]\n1. e4 *\n";
  for (int i = 0; i < 8; ++i) text += "[Round \"1\"]\n1. g3g4 *\n";
  const ExportedFile file = exported(test::read(text), "xqf").value();
  EXPECT_EQ(file.extension, ".zip");
  EXPECT_EQ(with_python(file.bytes, "n = z.namelist(); print(len(n), n[:2], z.read(n[0])[:2])"),
            "9 ['01 甲 乙.xqf', '03 game.xqf'] b'XQ'\n");
  ASSERT_EQ(file.warnings.size(), 8);
  EXPECT_EQ(file.warnings[0], "game 2: XQF cannot hold a game of chess");
  EXPECT_THAT(file.warnings[2], HasSubstr("Round"));
  EXPECT_THAT(file.warnings.back(), HasSubstr("3"));

  EXPECT_EQ(exported(test::read("1. h2e2 *"), "xqf").value().extension, ".xqf");
  EXPECT_EQ(exported(test::read("1. e4 e5 *"), "xqf").error().message, "XQF cannot hold a game of chess");
  EXPECT_FALSE(exported({}, "pgn"));
}

TEST(Export, AnArchiveHoldsMoreThan65535Files) {
  ZipWriter zip;
  for (int i = 0; i < 65'540; ++i) ASSERT_TRUE(zip.add(std::to_string(i), ""));
  const std::string archive = std::move(zip).finish();
  EXPECT_THAT(archive.substr(archive.size() - 98), testing::StartsWith("PK\6\6"));
  EXPECT_EQ(with_python(archive, "print(len(z.namelist()))"), "65540\n");
}

TEST(Export, NamesAreSafeOnWindows) {
  const auto stem = [](std::string_view tag, std::string_view value) {
    Record<Xiangqi> record;
    record.tags.set(tag, value);
    return file_stem(record);
  };
  EXPECT_EQ(stem("Title", "../a\\b:\t*c. "), "a b c");
  EXPECT_EQ(stem("Title", "Com1.x"), "_Com1.x");
  EXPECT_EQ(stem("Event", "?"), "game");
  EXPECT_EQ(stem("Red", "胡荣华"), "胡荣华");
  EXPECT_EQ(stem("Title", join(std::vector<std::string_view>(99, "棋"), "")).size(), 120);
}

}  // namespace
}  // namespace chuhe::web
