#include <algorithm>
#include <filesystem>

#include <gtest/gtest.h>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/system/paths.h"
#include "common/text/encoding.h"
#include "tests/support/data.h"
#include "tests/support/run_program.h"
#include "tests/support/scratch.h"

namespace chuhe {
namespace {

using Files = std::vector<std::string>;

constexpr const char* kGame = "[Red \"胡荣华\"]\n[Date \"1982\"]\n1. h2e2 {中炮} (1. g3g4) h9g7 1-0\n";
constexpr const char* kOtherGame = "[Red \"b\"]\n1. g0e2 g9e7 0-1\n";
constexpr const char* kConverted =
    "[Game \"Chinese Chess\"]\n[Date \"1982\"]\n[Red \"胡荣华\"]\n[Result \"1-0\"]\n\n1. 炮二平五 {中炮} (1. 兵三进一) "
    "1... 马８进７ 1-0\n\n";

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

class Xqftools : public testing::Test {
 protected:
  /// Runs a command line in the scratch folder. Its words are split at spaces, except for the `more` that follow.
  test::ProgramRun run(std::string_view line, const Files& more = {}, std::string_view input = "") const {
    const std::vector<std::string_view> parts = split_words(line);
    Files words(parts.begin(), parts.end());
    words[0] = CHUHE_BIN_DIR "/" + words[0];
    words.insert(words.end(), more.begin(), more.end());
    return test::run_program(words, input, scratch.path());
  }

  /// Runs a line of the shell that starts with one of our programs.
  test::ProgramRun shell(const std::string& line) const {
    return test::run_program({"sh", "-c", "\"$0\"/" + line, CHUHE_BIN_DIR}, "", scratch.path());
  }

  test::Scratch scratch;
};

TEST_F(Xqftools, ExplainsItself) {
  for (const auto line :
       {"xqftools", "xqftools convert", "xqftools check", "xqftools show", "xqftools judge", "xqftools codec",
        "xqf2pgn", "pgn2xqf", "mxq2pgn", "che2pgn", "chn2pgn", "ccm2pgn", "addecco"}) {
    EXPECT_TRUE(has(run(line, {"--help"}).out, "Examples:\n  " + std::string(line))) << line;
    EXPECT_TRUE(has(run(line, {"--version"}).out, "(Chuhe) ")) << line;
  }
  scratch.write("a.pgn", kGame);
  for (const auto line :
       {"xqftools", "xqftools fly", "xqftools convert a.pgn --to doc", "xqftools convert a.pgn --fast",
        "xqftools convert a.pgn --to json --encoding gbk", "xqftools convert missing.pgn", "xqftools judge"}) {
    const test::ProgramRun result = run(line);
    EXPECT_TRUE(result.status == 2 && result.out.empty() && !result.err.empty()) << line;
  }
}

TEST_F(Xqftools, ConvertsThroughXqfUnderTheOldNames) {
  scratch.write("a.pgn", kGame);
  EXPECT_EQ(run("pgn2xqf a.pgn b.xqf").status, 0);
  EXPECT_TRUE(scratch.read("b.xqf").starts_with("XQ\n"));
  const test::ProgramRun back = run("xqftools convert -", {}, scratch.read("b.xqf"));
  EXPECT_EQ(back.out + back.err, kConverted);
  EXPECT_EQ(run("xqf2pgn b.xqf a.pgn").status, 0);
  EXPECT_EQ(scratch.read("a.pgn"), kConverted);
}

TEST_F(Xqftools, KeepsTheTreeOfFoldersAndEveryOutput) {
  scratch.write("in/甲 乙/a.pgn", kGame);
  scratch.write("in/甲 乙/a.txt", kOtherGame);
  scratch.write("in/two.pgn", std::string(kGame) + kOtherGame);
  scratch.write("in/README", "notes");
  EXPECT_EQ(run("xqftools convert in -o out --to xqf").status, 0);
  const Files files = scratch.files();
  EXPECT_EQ(Files(files.begin() + 4, files.end()),
            (Files{"out/two-0001.xqf", "out/two-0002.xqf", "out/甲 乙/a.xqf", "out/甲 乙/a~2.xqf"}));
  EXPECT_EQ(scratch.read("out/two-0002.xqf"), scratch.read("out/甲 乙/a~2.xqf"));
}

TEST_F(Xqftools, WritesLibrariesAndSingleRecordsForXiangqiBridge) {
  scratch.write("a.pgn", std::string(kGame) + "[White \"c\"]\n1. e4 *\n" + kOtherGame);
  const test::ProgramRun library = run("xqftools convert a.pgn -o 精选.cbl");
  EXPECT_TRUE(library.status == 1 && has(library.err, "game 2: CBL cannot hold a game of chess")) << library.err;
  const std::string back = run("xqftools convert 精选.cbl").out;
  EXPECT_TRUE(has(back, "[Library \"精选\"]") && has(back, "{中炮} (1. 兵三进一)") && has(back, "相三进五")) << back;

  EXPECT_EQ(run("xqftools convert 精选.cbl --to cbl --title 名局 -o out/").status, 0);
  EXPECT_TRUE(has(run("xqftools convert out/精选.cbl").out, "[Library \"名局\"]"));
  EXPECT_TRUE(has(run("xqftools convert 精选.cbl -o one.cbr").err, "a CBR file holds one game"));
  EXPECT_EQ(run("xqftools convert 精选.cbl --to cbr -o each").status, 0);
  EXPECT_EQ(scratch.files(), (Files{"a.pgn", "each/精选-0001.cbr", "each/精选-0002.cbr", "out/精选.cbl", "精选.cbl"}));
  EXPECT_EQ(run("xqftools convert 精选.cbl -o b.cbl --encoding gbk").status, 2);
}

TEST_F(Xqftools, WritesAPositionPerLine) {
  scratch.write("a.pgn", std::string(kGame) + kOtherGame);
  EXPECT_EQ(run("xqftools convert a.pgn -o a.fen").status, 0);
  EXPECT_TRUE(has(run("xqftools check a.fen").out + run("xqftools check a.fen").err, "6 games with 0 moves"));
  EXPECT_TRUE(has(run("xqftools convert a.pgn --to epd").out, " sm g9e7; c9 \"0-1\";\n"));
}

TEST_F(Xqftools, NeverOverwritesAnInputOrLeavesHalfAFile) {
  const std::string games = std::string(kGame) + kOtherGame;
  scratch.write("a.pgn", games);
  scratch.write("old.xqf", "old");
  for (const auto line : {"xqftools convert a.pgn -o ./a.pgn", "xqftools convert a.pgn -o .",
                          "xqftools codec a.pgn -o a.pgn", "xqftools convert a.pgn -o old.xqf",
                          "xqftools convert a.pgn -o new.cbf", "xqftools convert missing.pgn -o a.pgn"})
    EXPECT_EQ(run(line).status, 2) << line;
  EXPECT_EQ(scratch.files(), (Files{"a.pgn", "old.xqf"}));
  EXPECT_EQ(scratch.read("a.pgn") + scratch.read("old.xqf"), games + "old");
}

TEST_F(Xqftools, GivesTheSameOutputForAnyThreadCount) {
  for (int i = 0; i < 60; ++i)
    scratch.write(fmt::format("in/{}.pgn", i),
                  fmt::format("1. h2{}2 h9g7 2. a0a{}\n{}", char('c' + i % 5), i % 4, kGame));
  const test::ProgramRun one = run("xqftools convert in --to json --unique -j 1");
  const test::ProgramRun many = run("xqftools convert in --to json --unique -j 8");
  EXPECT_EQ(one.status, 1);
  EXPECT_EQ(one.out + one.err, many.out + many.err);
  EXPECT_EQ(split(one.out, '\n').size(), 16U);  // 5 lines of two plies and 10 of three, then the end
}

TEST_F(Xqftools, ReadsALongFileInPartsWithTheSameResult) {
  std::string games;
  for (int i = 0; games.size() < 900'000; ++i)
    games +=
        fmt::format("[Event \"{}\"]\n1. h2{}2 {{{:200}}} h9g7 2. a0a{}\n{}", i, char('c' + i % 5), i, i % 4, kGame);
  scratch.write("in/a.pgn", kOtherGame);
  scratch.write("in/b.pgn", games);
  scratch.write("in/c.pgn", kOtherGame);
  for (const std::string command : {"check in", "convert in", "convert - --index 7,2000", "find in --red 胡 --csv"}) {
    const test::ProgramRun one = run("xqftools " + command + " -j 1", {}, games);
    const test::ProgramRun many = run("xqftools " + command + " -j 3", {}, games);
    EXPECT_EQ(many.status, 1) << command;
    EXPECT_TRUE(one.out == many.out && one.err == many.err) << command;
  }
}

TEST_F(Xqftools, WritesNoFileWithoutGames) {
  scratch.write("a.pgn", kGame);
  for (const std::string command : {"xqftools convert", "xqftools find"}) {
    const test::ProgramRun none = run(command + " a.pgn --result 0-1 -o hits.pgn");
    EXPECT_EQ(none.status, 0);
    EXPECT_TRUE(has(none.err, "hits.pgn is not written")) << none.err;
    EXPECT_FALSE(std::filesystem::exists(std::filesystem::path(scratch.path()) / "hits.pgn"));
  }
}

TEST_F(Xqftools, RecodesALongTextAcrossItsBlocks) {
  std::string given;
  std::string expected;
  constexpr int kLines = 200'000;
  for (int i = 0; i < kLines; ++i) {
    given += i % 3 == 0 ? "[Red \"于\"]\r\r\n" : "头发 后车\r\n";
    expected += i % 3 == 0 ? "[Red \"于\"]\n" : "頭髮 後車\n";
  }
  const test::ProgramRun big5 = run("xqftools codec --script traditional --to big5 --line-ends lf", {}, given + "😀");
  EXPECT_TRUE(decode(big5.out, Encoding::Big5) == expected + "?");
  EXPECT_TRUE(big5.err.starts_with(fmt::format("<stdin>:{}: error: big5 cannot hold", kLines + 1))) << big5.err;
  const std::string line_ends = run("xqftools codec --line-ends lf", {}, given).out;
  EXPECT_EQ(std::ranges::count(line_ends, '\n'), kLines);
  EXPECT_FALSE(has(line_ends, "\r"));
}

TEST_F(Xqftools, RefusesTheExtensionOfAnotherKindOfFile) {
  scratch.write("a.pgn", kGame);
  for (const auto line : {"xqftools convert a.pgn -o a.docx", "xqftools convert a.pgn --to json -o b.pgn",
                          "xqftools convert a.pgn --to pgn -o a.cbr", "xqftools annotate a.pgn -o a.epub",
                          "xqftools codec a.pgn -o a.xlsx", "xqf2pgn a.pgn a.png", "addecco a.pgn -o a.obk"}) {
    const test::ProgramRun refused = run(line);
    EXPECT_TRUE(refused.status == 2 && has(refused.err, "that is the name of")) << line;
  }
  EXPECT_EQ(scratch.files(), Files{"a.pgn"});
  for (const auto line : {"xqftools convert a.pgn -o a.txt", "xqftools codec a.pgn -o b.pgn"})
    EXPECT_EQ(run(line).status, 0) << line;
}

TEST_F(Xqftools, AClosedStreamNeverBecomesTheOutputFile) {
  scratch.write("a.pgn", "[Mood \"lost in XQF\"]\n1. h2e2 *\n");
  EXPECT_TRUE(has(run("xqftools convert a.pgn -o a.xqf").err, "warning"));
  EXPECT_EQ(shell("xqftools convert a.pgn -o b.xqf 2>&-").status, 0);
  EXPECT_EQ(scratch.read("b.xqf"), scratch.read("a.xqf"));
  EXPECT_EQ(shell("xqftools convert a.pgn >&-").status, 2);
}

TEST_F(Xqftools, RewritingInPlaceNeverUndoesAnotherChange) {
  // The engine adds a game to the file when it starts, which is after the file was opened.
  scratch.write_script("engine", "echo '1. g3g4 *' >>a.pgn\nexec '" CHUHE_BIN_DIR "/chuhe'\n");
  scratch.write("a.pgn", kGame);
  const Files before = scratch.files();
  const test::ProgramRun refused = run("xqftools annotate a.pgn --in-place --depth 1 --engine ./engine");
  EXPECT_EQ(refused.status, 2);
  EXPECT_TRUE(has(refused.err, "a.pgn: another program changed it")) << refused.err;
  EXPECT_TRUE(scratch.read("a.pgn").starts_with(std::string(kGame) + "1. g3g4 *\n"));
  EXPECT_EQ(scratch.files(), before);

  if (!kOnWindows) std::filesystem::create_symlink("a.pgn", scratch.path("link.pgn"));
  EXPECT_EQ(run("addecco --in-place -j 3 a.pgn ./a.pgn", {kOnWindows ? "A.PGN" : "link.pgn"}).status, 0);
}

TEST_F(Xqftools, MergesCopiesInThePlaceOfTheFirst) {
  scratch.write("in/a.pgn", "[Date \"1982\"]\n1. h2e2 h9g7 *\n" + std::string(kOtherGame));
  scratch.write("in/b.pgn", kGame);
  scratch.write("c.pgn", "[Red \"c\"]\n1. h2e2 h9g7 0-1\n");
  EXPECT_TRUE(run("xqftools convert in --unique").out.starts_with(kConverted));
  EXPECT_TRUE(run("xqftools convert in/a.pgn - --unique", {}, kGame).out.starts_with(kConverted));
  EXPECT_EQ(run("xqftools convert in --unique --split -o out").status, 0);
  EXPECT_EQ(scratch.read("out/a-0001.pgn"), kConverted);
  EXPECT_EQ(scratch.files(), (Files{"c.pgn", "in/a.pgn", "in/b.pgn", "out/a-0001.pgn", "out/a-0002.pgn"}));

  const test::ProgramRun conflict = run("xqftools convert in/b.pgn c.pgn --unique");
  EXPECT_TRUE(
      conflict.err.starts_with("c.pgn:1: warning: game 1: it is a copy of game 1 (in/b.pgn:1), but the results "
                               "conflict: 1-0 is kept, and this copy has 0-1\n"))
      << conflict.err;
  EXPECT_TRUE(has(conflict.out, "[Red2 \"c\"]\n[Result2 \"0-1\"]\n[Result \"1-0\"]")) << conflict.out;
}

TEST_F(Xqftools, MergesCopiesBeforeItFilters) {
  const test::ProgramRun merged =
      run("xqftools convert --unique --player a --notation iccs", {},
          "[Red \"a\"]\n1. h2e2 *\n[Site \"s\"]\n1. h2e2 (1. c3c4) *\n[Red \"b\"]\n1. g3g4 *");
  EXPECT_TRUE(has(merged.out, "[Site \"s\"]") && has(merged.out, "H2-E2 (1. C3-C4)") && !has(merged.out, "G3"))
      << merged.out;
  EXPECT_TRUE(has(merged.err, "1 of 2 games match")) << merged.err;
}

TEST_F(Xqftools, CountsTheDatesThatItCannotPlace) {
  std::string games;
  for (const auto date : {"86-4-29", "10/29/99", "7.15", "7.16", "", "03/08/1999", "2006"})
    games += fmt::format("[Date \"{}\"]\n1. h2e2 *\n", date);
  const test::ProgramRun checked = run("xqftools check --date 1986-04-29..1999-06 --date 1999-10", {}, games);
  EXPECT_TRUE(has(checked.out, "2 of 7 games match")) << checked.out;
  EXPECT_EQ(checked.err,
            "--date left out 1 game without a date\n"
            "--date left out 2 games whose date cannot be read, such as '7.15'\n"
            "--date left out 1 game whose date may be inside or outside the range, such as '03/08/1999'\n");
}

TEST_F(Xqftools, OneBadGameCostsOneGame) {
  scratch.write("a.pgn", std::string("1. h2e2\n马８进６ *\n") + kOtherGame);
  scratch.write("b.xqf", "%PDF-1.4");
  const std::string faults =
      "a.pgn:2: error: game 1: ply 2: '马８进６' is illegal: the horse cannot move from h9 to f8\n"
      "b.xqf: error: not a game record: it is a PDF document\n";
  const std::string totals = "2 games with 3 moves in 2 files; 2 errors, 0 warnings; 1 game kept in part";
  const test::ProgramRun converted = run("xqftools convert a.pgn b.xqf --notation wxf");
  EXPECT_EQ(converted.status, 1);
  EXPECT_EQ(converted.err, faults + "read " + totals + "; wrote 2 games\n");
  EXPECT_TRUE(has(converted.out, "1. C2.5 *") && has(converted.out, "1. B3+5 B7+5 0-1"));
  const test::ProgramRun checked = run("xqftools check a.pgn b.xqf");
  EXPECT_EQ(checked.status, 1);
  EXPECT_EQ(checked.err + checked.out, faults + totals + '\n');
}

TEST_F(Xqftools, Filters) {
  scratch.write("a.pgn", std::string(kGame) + kOtherGame);
  for (const auto filter : {"--player 胡榮華", "--result 1-0", "--date 1980..1989", "--opening B-D",
                            "--position rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR"}) {
    const std::string out = run(std::string("xqftools convert a.pgn ") + filter).out;
    EXPECT_TRUE(has(out, "胡荣华") && !has(out, "0-1")) << filter;
  }
}

TEST_F(Xqftools, AddsOpeningsInPlaceOnlyWhenAsked) {
  const std::string big5 = encode("[Red \"呂欽\"]\n1. 相三進五 馬８進７", Encoding::Big5).bytes;
  scratch.write("in/a.pgn", big5);
  scratch.write("in/bad.pgn", "1. g0e2 a1a1");
  EXPECT_TRUE(has(run("addecco in/a.pgn").out, "[ECCO \"A13\"]\n[Opening \"飞相对进左马\"]"));
  EXPECT_EQ(scratch.read("in/a.pgn"), big5);
  EXPECT_EQ(run("addecco --in-place in").status, 1);
  EXPECT_TRUE(has(decode(scratch.read("in/a.pgn"), Encoding::Big5),
                  "[Red \"呂欽\"]\n[ECCO \"A13\"]\n[Opening \"飛相對進左馬\"]"));
  EXPECT_EQ(scratch.read("in/bad.pgn"), "1. g0e2 a1a1");
}

TEST_F(Xqftools, RewritingInPlaceKeepsEveryByteOfText) {
  const std::string damaged = "[Red \"胡荣华\"]\n1. 炮二平五 {\xFF} *\n";
  scratch.write("damaged.pgn", damaged);
  scratch.write("late.pgn", kOtherGame + std::string(200'000, '\n') + encode(kGame, Encoding::Gbk).bytes);
  EXPECT_EQ(run("xqftools convert --in-place damaged.pgn late.pgn").status, 1);
  EXPECT_EQ(scratch.read("damaged.pgn"), damaged);
  EXPECT_TRUE(has(decode(scratch.read("late.pgn"), Encoding::Gbk), "1. H2-E2 {中炮}"));
}

TEST_F(Xqftools, RewritesHongKongsBig5InPlace) {
  scratch.write("a.pgn", encode("[Site \"彩虹邨\"]\n1. 炮二平五 馬８進７ {堃} *", Encoding::Big5Hkscs).bytes);
  EXPECT_EQ(run("addecco --in-place a.pgn").status, 0);
  const std::string text = decode(scratch.read("a.pgn"), Encoding::Big5Hkscs);
  EXPECT_TRUE(has(text, "彩虹邨") && has(text, "中炮對進左馬") && has(text, "馬８進７ {堃}")) << text;
}

TEST_F(Xqftools, JudgesMovesPastedWithTheirResult) {
  EXPECT_EQ(run("xqftools judge --moves", {"1. 炮二平五 马８进７ 1-0"}).out, "* the game goes on after ply 2\n");
}

TEST_F(Xqftools, ShowsPositions) {
  scratch.write("a.pgn", std::string(kOtherGame) + kGame);
  EXPECT_TRUE(has(run("xqftools show a.pgn").out, "1. 相三进五 象７进５ 0-1"));
  const std::string out = run("xqftools show a.pgn --index 2 --ply 1").out;
  EXPECT_TRUE(has(out, "2  +----炮---+----+----炮---+----+----o----+\n")) << out;
  EXPECT_TRUE(out.ends_with("/1C2C4/9/RNBAKABNR b - - 1 1\n\n中炮\n")) << out;
  EXPECT_TRUE(has(run("xqftools show a.pgn --move 1").out, "After 1... 象７进５ (ply 2 of 2); Red to move"));
  EXPECT_EQ(run("xqftools show a.pgn --move 2").status, 2);
  EXPECT_EQ(run("xqftools show a.pgn --index 3").status, 2);
}

TEST_F(Xqftools, JudgesAndExplains) {
  const std::string fen = "4k4/9/c8/9/9/1R7/9/9/9/3K5 w";
  const std::string moves = "b4a4 a7b7 a4b4 b7a7 b4a4 a7b7 a4b4 b7a7 b4a4";
  const std::string out = run("xqftools judge", {"--fen", fen, "--moves", moves}).out;
  EXPECT_TRUE(out.starts_with("0-1 Red loses by perpetual chase of the black cannon")) << out;
  EXPECT_TRUE(has(out, "at ply 8 of 9\n  ply 1   Red   b4a4 车八平九  chases the cannon on a7, as on every move\n"))
      << out;
  EXPECT_EQ(run("xqftools judge --rules eleeye", {"--fen", fen, "--moves", moves}).out,
            "* the game goes on after ply 9\n");
  EXPECT_TRUE(run("xqftools judge --game chess", {"--moves", "1. f3 e5 2. g4 Qh4#"})
                  .out.starts_with("0-1 Black wins by checkmate"));
  EXPECT_EQ(run("xqftools judge", {"--moves", "h2e2 h2e2"}).err,
            "xqftools judge: --moves: ply 2: 'h2e2' is illegal: there is no piece on h2\n");
  const std::string games = run("xqftools judge -", {}, kGame + ("[FEN \"" + fen + "\"]\n" + moves)).out;
  EXPECT_TRUE(games.starts_with(
      "* <stdin>:1: game 1: the game goes on after ply 2; the record says 1-0\n0-1 <stdin>:4: game 2: Red loses"))
      << games;
}

TEST_F(Xqftools, RecodesText) {
  const std::string big5 =
      run("xqftools codec --encoding big5 --script traditional --line-ends crlf", {}, "后车进一\n\n").out;
  EXPECT_EQ(decode(big5, Encoding::Big5), "後車進一\r\n\r\n");
  EXPECT_EQ(run("xqftools codec --script simplified", {}, big5).out, "后车进一\r\n\r\n");
  EXPECT_EQ(run("xqftools codec --line-ends lf", {}, big5).out, big5.substr(0, 8) + "\n\n");
  const test::ProgramRun lossy = run("xqftools codec --to big5", {}, "a\n车");
  EXPECT_EQ(lossy.status, 1);
  EXPECT_TRUE(lossy.err.starts_with("<stdin>:2: error: big5 cannot hold the characters '车'"));
  EXPECT_EQ(run("xqftools codec --from-base64", {}, run("xqftools codec --base64", {}, big5).out).out, big5);
  EXPECT_TRUE(run("xqftools codec --hex", {}, "XQ").out.starts_with("0000:0000  58 51 "));
}

TEST_F(Xqftools, ChangingTheScriptGivesNoRareCharacters) {
  EXPECT_EQ(run("xqftools codec --script simplified", {}, "傌二進三 俥一平二 僤").out, "马二进三 车一平二 僤");
  EXPECT_EQ(run("xqftools codec --script traditional", {}, "[Red \"于幼华\"]\n由于群众因为").out,
            "[Red \"于幼華\"]\n由於群眾因為");
  for (const auto& [script, encoding] : {std::pair("simplified", Encoding::Gbk), {"traditional", Encoding::Big5}}) {
    std::string all;
    for (char32_t code = 0x4E00; code < 0xA000; ++code) {
      std::string line;
      append_utf8(line, code);
      if (is_in_code_page(line, encoding)) all += line + '\n';
    }
    const std::string converted = run("xqftools codec --script", {script}, all).out;
    EXPECT_EQ(converted.size(), all.size());
    EXPECT_EQ(encode(converted, encoding).missing, "");
  }
}

using XqftoolsData = Xqftools;

TEST_F(XqftoolsData, MergingCopiesLosesNothing) {
  const std::string annotated = test::data_path("records/xqf/v18-010.xqf");
  const std::string json = run("xqftools convert --to json", {annotated}).out;
  const auto member = [&](const std::string& start, char end) {
    const std::size_t at = json.find(start) + start.size();
    return json.substr(at, json.find(end, at) - at);
  };
  std::string moves = member("\"moves\":[", ']');
  std::ranges::replace_if(moves, [](char c) { return c == '"' || c == ','; }, ' ');
  scratch.write("bare.pgn", fmt::format("[FEN \"{}\"]\n{}*\n", member("\"fen\":\"", '"'), moves));
  EXPECT_TRUE(run("xqftools convert --unique bare.pgn", {annotated}).out == run("xqftools convert", {annotated}).out);

  const std::string course = test::data_path("records/cbl/course-middle.cbl");
  const test::ProgramRun twice = run("xqftools convert --unique", {course, course});
  EXPECT_TRUE(has(twice.err, "222 duplicates merged; wrote 222 games")) << twice.err;
  EXPECT_TRUE(twice.out == run("xqftools convert", {course}).out);
}

TEST_F(XqftoolsData, JudgesTheCollectedRepetitions) {
  const Files lines = test::data_lines("rules/repetition.tsv");
  ASSERT_GT(lines.size(), 1U);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const std::vector<std::string_view> row = split(lines[i], '\t');
    const std::string out = run("xqftools judge", {"--fen", std::string(row[1]), "--moves", std::string(row[2])}).out;
    EXPECT_EQ(out.substr(0, out.find(' ')), row[3] == "red-loses"     ? "0-1"
                                            : row[3] == "black-loses" ? "1-0"
                                            : row[3] == "draw"        ? "1/2-1/2"
                                                                      : "*")
        << row[0];
  }
}

}  // namespace
}  // namespace chuhe
