// What `xqftools convert` prints, as Poppler reads it back.

#include <algorithm>
#include <map>

#include <gmock/gmock.h>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/record/walk.h"
#include "common/web/export.h"
#include "tests/common/record/reading.h"
#include "tests/support/data.h"
#include "tests/support/run_program.h"
#include "tests/support/scratch.h"
#include "xqftools/print/note.h"

namespace chuhe::xqftools::print {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Strings = std::vector<std::string>;

constexpr const char* kLesson = CHUHE_SOURCE_DIR "/tests/xqftools/print/lesson.pgn";
constexpr const char* kPuzzle =
    "[Task \"Mate in 1\"][Grade \"2\"][FEN \"3k5/9/9/9/9/9/9/9/4R4/4K4 w\"] 1. e1d1 1-0\n"
    "[Task \"Win material\"][FEN \"r2k5/9/9/9/9/9/9/9/R8/4K4 b\"] 1... a9a1 *\n";

std::string without_spaces(std::string_view text) {
  std::string kept = to_narrow(text);
  std::erase_if(kept, [](char c) { return std::uint8_t(c) <= ' '; });
  return kept;
}

class Pdf : public testing::Test {
 protected:
  void SetUp() override {
    if (test::run_program({"sh", "-c", "command -v pdftotext"}).status != 0) GTEST_SKIP() << "needs Poppler";
  }

  test::ProgramRun run(Strings words, std::string_view input = "") const {
    words.insert(words.begin(), {CHUHE_BIN_DIR "/xqftools", "convert"});
    return test::run_program(words, input, scratch_.path());
  }
  std::string tool(const Strings& words) const { return test::run_program(words, "", scratch_.path()).out; }

  /// Makes a.pdf, and gives its text in the order in which it is drawn. Each page ends with a form feed.
  std::string text_of(std::string_view records, Strings options = {}) const {
    options.insert(options.end(), {"-", "-o", "a.pdf"});
    const test::ProgramRun made = run(options, records);
    EXPECT_LE(made.status, 1) << made.err;
    return tool({"pdftotext", "-raw", "a.pdf", "-"});
  }

  /// The pixels of the first page, three bytes each.
  std::string pixels() const { return tool({"pdftoppm", "-r", "60", "-singlefile", "a.pdf"}); }

  /// Every move, and every paragraph of a comment that no page or diagram interrupts, can be searched for.
  void expect_whole(const std::string& bytes) const {
    const std::string text = without_spaces(text_of(bytes, {"--notation", "chinese"}));
    const auto expect_words = [&](const Note& note) {
      for (const std::string& paragraph : note.paragraphs) {
        const std::string words = without_spaces(paragraph);
        std::size_t at = 0;
        for (const char c : words) at = text.find(c, at);  // in order, whatever stands between
        const std::size_t part = std::min<std::size_t>(words.size(), 9);
        EXPECT_TRUE(at != std::string::npos && (text.find(words.substr(0, part)) != std::string::npos ||
                                                text.find(words.substr(words.size() - part)) != std::string::npos))
            << paragraph;
      }
    };
    const test::Reading reading = test::read(bytes);
    std::map<std::string, int> moves;
    for (std::size_t game = 0; game < reading.entries.size(); ++game) {
      const Record<Xiangqi>& record = reading.record(game);
      expect_words(read_note(record.tree.annotation(kRoot).comment, {}));
      for_each_move(record, [&](NodeId node, const xiangqi::Diagram& pos) {
        ++moves[without_spaces(write_move(pos, record.tree.move(node), Notation::Chinese))];
        expect_words(read_note(record.tree.annotation(node), {}));
      });
    }
    for (auto [move, count] : moves) {
      for (std::size_t at = 0; count > 0 && (at = text.find(move, at)) != std::string::npos; ++at) --count;
      EXPECT_EQ(count, 0) << move;
    }
  }

  test::Scratch scratch_;
};
using PdfData = Pdf;

TEST_F(Pdf, AnXqfLessonIsSetWhole) {
  const std::string xqf = run({kLesson, "--to", "xqf"}).out;
  expect_whole(xqf);
  EXPECT_THAT(without_spaces(text_of(xqf)),
              AllOf(HasSubstr("弃马十三着"), HasSubstr("马7退8??逃马"), HasSubstr("6.车九进一之后"),
                    HasSubstr("退车捉炮.变着:8...车1平2"), HasSubstr("红胜"), Not(HasSubstr("[%"))));
}

TEST_F(Pdf, VariationsFollowTheMoveThatTheyReplace) {
  EXPECT_EQ(
      without_spaces(text_of("1. e4 e5 (1... c5 2. Nf3 (2. c3 d5) d6 (2... e6 {x})) (1... e6) 2. Nf3 $1 $16 1-0")),
      "1.e4e5a)1...c52.Nf3(2.c3d5)2...d6Or2...e6xb)1...e62.Nf3!±1-01");
}

TEST_F(Pdf, HeadingsFollowTheNotation) {
  const std::string game = "[Round \"2\"][Date \"1999.??.??\"][Red \"a\"] 1. h2e2 (1. g3g4) 1/2-1/2";
  EXPECT_THAT(text_of(game, {"--notation", "traditional"}), AllOf(HasSubstr("輪"), HasSubstr("變著")));
  EXPECT_THAT(text_of(game, {"--notation", "vietnamese"}), AllOf(HasSubstr("vòng 2 · 1999\n"), HasSubstr("P2-5")));
  EXPECT_THAT(text_of("1. C2.5 (1. P3+1) N8+7 *"), AllOf(HasSubstr("Or"), HasSubstr("N8+7")));
}

TEST_F(Pdf, DiagramsComeEveryFewMoves) {
  const std::string text = text_of("1. e4 e5 2. Nf3 Nc6 3. Bb5 $201 a6 4. Ba4 Nf6 *", {"--diagram-every", "2"});
  EXPECT_THAT(text, AllOf(HasSubstr("After 2... Nc6"), HasSubstr("After 3. Bb5"), HasSubstr("After 4... Nf6"),
                          Not(HasSubstr("After 1")), Not(HasSubstr("After 3..."))));
}

TEST_F(Pdf, ArrowsHaveTheirColours) {
  const auto red_pixels = [&](const std::string& comment) {
    text_of("1. h2e2 {" + comment + "} *");
    const std::string page = pixels();
    int count = 0;
    for (std::size_t end = page.size(); end > 100; end -= 3)
      count += int(std::uint8_t(page[end - 3]) > std::uint8_t(page[end - 2]) + 80);
    return count;
  };
  EXPECT_GT(red_pixels("[%cal Re2e6]"), 20);
  EXPECT_EQ(red_pixels("[%cal Ge2e6]"), 0);
}

TEST_F(Pdf, AReviewReadsAsProseInTheHandoutsNotation) {
  EXPECT_THAT(text_of("{[%review] E\n[%review] Red: no moves to judge [%eval 0.1]} 1. a0a1 $4 {[%eval -9] [%mark ??] "
                      "Blunder: chances fall from 55% to 2%. Better was h2e2.} *",
                      {"--columns", "1"}),
              AllOf(HasSubstr("Engine review: E"), HasSubstr("to 2%. Better was 炮二平五."), Not(HasSubstr("[")),
                    Not(HasSubstr("eval"))));
}

TEST_F(Pdf, ALibraryHasAnOutlineAndNoHeadingEndsAPage) {
  std::string games;
  for (int i = 0; i < 90; ++i)
    games += fmt::format("[Title \"T{}) \\\\<b>\"][Category \"第{}章\"] 1. h2e2 {{{}}} *\n", i, i / 45,
                         std::string(i * 7 % 90, 'x'));
  const std::string text = text_of(games, {"--paper", "a5", "--title", "Book"});
  const std::vector<std::string_view> pages = split(text, '\f');
  ASSERT_GT(pages.size(), 5U);
  for (std::size_t page = 0; page + 1 < pages.size(); ++page) {
    const std::string number = fmt::format("\n{}", page + 1);
    EXPECT_THAT(std::string(trim(pages[page])), AllOf(testing::StartsWith("Book\n"), testing::EndsWith(number),
                                                      Not(testing::EndsWith("<b>" + number))));
  }
  const std::string xml = tool({"pdftohtml", "-xml", "-i", "-stdout", "a.pdf"});
  EXPECT_THAT(xml, AllOf(HasSubstr("<item page=\"1\">第0章</item>\n<outline>\n<item page=\"1\">T0) \\&lt;b&gt;</item>"),
                         HasSubstr(fmt::format("<item page=\"{}\">T89)", pages.size() - 1))));
}

TEST_F(Pdf, PuzzlesMakeASheetWithTheSolutionsAfterIt) {
  const std::string text = text_of(kPuzzle);
  const std::vector<std::string_view> pages = split(text, '\f');
  ASSERT_EQ(pages.size(), 3U);
  EXPECT_THAT(without_spaces(pages[0]),
              AllOf(HasSubstr("1.红先·1步杀★★☆☆☆"), HasSubstr("2.黑先·得子"), Not(HasSubstr("车"))));
  EXPECT_THAT(without_spaces(pages[1]), AllOf(HasSubstr("答案"), HasSubstr("车五平六"), HasSubstr("车1进8")));
  EXPECT_THAT(text_of(std::string(kPuzzle) + "[Red \"a\"] 1. h2e2 *"), Not(HasSubstr("答案")));
  EXPECT_THAT(text_of("1. e4 e5 *", {"--sheet"}), AllOf(HasSubstr("White to move"), HasSubstr("Solutions")));
}

TEST_F(Pdf, APuzzleIsSeenFromItsSolversSide) {
  // Black's discs are the only large black areas, and all of them stand on its back rank.
  const auto darkest_row = [&](const std::string& side) {
    text_of("[Task \"Win\"][FEN \"rnbakabnr/9/9/9/9/9/9/9/9/3K5 " + side + "\"] *");
    constexpr std::size_t kRowBytes = 3 * 497;
    const std::string page = pixels();
    std::vector<std::ptrdiff_t> dark;
    for (std::size_t at = 0; at + 7 * kRowBytes < page.size(); at += kRowBytes)
      dark.push_back(
          std::ranges::count_if(page.substr(at, 7 * kRowBytes), [](char c) { return std::uint8_t(c) < 99; }));
    return std::ranges::max_element(dark.begin() + 75, dark.end()) - dark.begin();  // below the title's rule
  };
  EXPECT_GT(darkest_row("b"), darkest_row("w") + 90);
}

TEST_F(Pdf, AnyDepthAndAnyTextIsPrinted) {
  std::string game = "[Title \"a\x01\"] {\x1B[31m" + std::string(20'000, 'w') + "} ";
  const char* const cycle[] = {"b0c2", "b9c7", "c2b0", "c7b9"};
  constexpr int kDepth = 1000;
  for (int ply = 0; ply < kDepth; ++ply) game += fmt::format("{} ({} ", ply % 2 == 0 ? "i3i4" : "i6i5", cycle[ply % 4]);
  expect_whole(game + std::string(kDepth, ')') + " *");
}

TEST_F(Pdf, SaysWhatItCannotDo) {
  EXPECT_THAT(run({"-", "-o", "a.pdf"}, "1. h2e2 {\U0010FFFD} *").err, HasSubstr("a.pdf: warning: no font has"));
  std::string games;
  for (int i = 0; i <= 10'000; ++i) games += "[Red \"a\"] 1. h2e2 *\n";
  const test::ProgramRun too_many = run({"-", "-o", "b.pdf"}, games);
  EXPECT_THAT(too_many.err, HasSubstr("at most 10000 games"));
  EXPECT_EQ(too_many.status, 2);
  EXPECT_THAT(run({kLesson, "-o", "b.pdf", "--player", "nobody"}).err, HasSubstr("no game"));
  EXPECT_THAT(run({kLesson, "-o", "b.pgn", "--paper", "a5"}).err, HasSubstr("--paper is for PDF"));
  EXPECT_EQ(scratch_.files(), Strings{"a.pdf"});
}

TEST_F(Pdf, AFolderGetsOneForEachInput) {
  scratch_.write("in/a.pgn", kPuzzle);
  EXPECT_EQ(run({"in", kLesson, "--to", "pdf", "-o", "out/"}).status, 0);
  EXPECT_EQ(run({"in", "--to", "pdf", "--split", "-o", "each/"}).status, 0);
  EXPECT_EQ(scratch_.files(),
            (Strings{"each/a-0001.pdf", "each/a-0002.pdf", "in/a.pgn", "out/a.pdf", "out/lesson.pdf"}));
  EXPECT_THAT(tool({"pdftotext", "each/a-0001.pdf", "-"}), HasSubstr("步杀"));
}

TEST(Export, ManyGamesMakeOneLibraryOrAnArchiveOfRecords) {
  const test::Reading games = test::read("[Title \"甲\"] 1. h2e2 {中炮} *\n[Title \"乙\"] 1. g3g4 *\n");
  const AnyRecord* const both[] = {&*games.entries.at(0).record, &*games.entries.at(1).record};
  const web::ExportedFile library = web::export_games(both, "cbl", Notation::Chinese, "").value();
  EXPECT_EQ(library.extension, ".cbl");
  EXPECT_EQ(test::read(library.bytes).outlines(), games.outlines());
  EXPECT_EQ(web::export_games(both, "cbr", Notation::Chinese, "").value().extension, ".zip");
  EXPECT_FALSE(web::export_games(both, "pdf", Notation::Chinese, ""));
}

TEST_F(PdfData, RealLessonsAreSetWhole) {
  for (const char* name : {"xqf/v10-001.xqf", "xqf/v18-013.xqf", "cbr/v1-opening-tree.cbr", "cbl/course-middle.cbl"}) {
    SCOPED_TRACE(name);
    expect_whole(read_file(test::data_path(std::string("records/") + name), kMaxRecordFile).value());
  }
}

}  // namespace
}  // namespace chuhe::xqftools::print
