#include <gif_lib.h>
#include <gmock/gmock.h>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "fen2bmp/command.h"
#include "fen2bmp/formats/bmp.h"
#include "tests/support/run_program.h"
#include "tests/support/scratch.h"

namespace chuhe::fen2bmp {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Words = std::vector<std::string>;

constexpr const char* kRookEnding = "3k5/9/9/9/9/9/9/9/4R4/4K4 w - - 0 1";
constexpr const char* kGame = "1. h2e2 h9g7 2. e2e6 g7e6 *\n";
constexpr const char* kAwkward = "<b>&amp; \"红先\" (a\\b)";

struct GifFrame {
  draw::Image shown;
  int delay = 0;  ///< in hundredths of a second
};

std::vector<GifFrame> play_gif(const std::string& path) {
  const FileHandle file = open_file(path, "rb").value();
  const auto read = [](GifFileType* from, GifByteType* bytes, int count) {
    return int(std::fread(bytes, 1, count, static_cast<std::FILE*>(from->UserData)));
  };
  GifFileType* const gif = DGifOpen(file.get(), read, nullptr);
  if (gif == nullptr || DGifSlurp(gif) != GIF_OK) throw std::runtime_error("giflib cannot read " + path);
  std::vector<GifFrame> frames;
  draw::Image screen(gif->SWidth, gif->SHeight);
  for (int number = 0; number < gif->ImageCount; ++number) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, number, &control);
    EXPECT_LE(control.DisposalMode, DISPOSE_DO_NOT);
    const GifImageDesc& area = gif->SavedImages[number].ImageDesc;
    const GifColorType* const colours = (area.ColorMap != nullptr ? area.ColorMap : gif->SColorMap)->Colors;
    for (int i = 0; i < area.Width * area.Height; ++i)
      if (const int index = gif->SavedImages[number].RasterBits[i]; index != control.TransparentColor)
        screen.pixels.at((area.Top + i / area.Width) * screen.width + area.Left + i % area.Width) =
            colours[index].Red << 16 | colours[index].Green << 8 | colours[index].Blue;
    frames.push_back({screen, control.DelayTime});
  }
  DGifCloseFile(gif, nullptr);
  return frames;
}

class Program : public testing::Test {
 protected:
  test::ProgramRun run(Words words, std::string_view input = "") const {
    words.insert(words.begin(), CHUHE_BIN_DIR "/fen2bmp");
    return test::run_program(std::move(words), input, folder_.path());
  }
  void draw(const Words& words, std::string_view input = "") const {
    const test::ProgramRun done = run(words, input);
    EXPECT_EQ(done.status, 0) << done.err;
  }
  std::string tool(const Words& words) const {
    const test::ProgramRun done = test::run_program(words, "", folder_.path());
    EXPECT_EQ(done.status, 0) << words[0] << ": " << done.err;
    return done.out;
  }
  static bool installed(std::string_view programs) {
    return test::run_program({"sh", "-c", fmt::format("for p in {}; do command -v $p || exit 1; done", programs)})
               .status == 0;
  }

  /// How far ImageMagick's reading of a file is from one of our bitmaps: the mean over the channels, out of 255.
  double distance(Words reading, std::string_view bitmap, int width, int height) const {
    reading.insert(reading.begin(), "convert");
    reading.insert(reading.end(), {"-crop", fmt::format("{}x{}+0+0", width, height), "-type", "TrueColor", "bmp3:-"});
    return distance(read_bmp(tool(reading), width, height).value(), bitmap);
  }
  double distance(const draw::Image& theirs, std::string_view bitmap) const {
    const draw::Image ours = read_bmp(folder_.read(bitmap), theirs.width, theirs.height).value();
    double sum = 0;
    for (std::size_t i = 0; i < ours.pixels.size(); ++i)
      for (const int shift : {0, 8, 16})
        sum += std::abs(int(ours.pixels[i] >> shift & 255) - int(theirs.pixels[i] >> shift & 255));
    return sum / double(3 * ours.pixels.size());
  }

  test::Scratch folder_;
};

TEST_F(Program, OtherProgramsSeeTheSamePictureInEveryFormat) {
  if (!installed("convert identify pdftoppm rsvg-convert")) GTEST_SKIP() << "needs ImageMagick, Poppler and librsvg";
  for (const char* name : {"a.bmp", "a.png", "a.svg", "a.pdf"})
    draw({"start", "-s", "400", "--arrow", "h2h9", "-o", name});
  draw({"start", "--classic"});
  tool({"pdftoppm", "-r", "96", "-singlefile", "a.pdf", "page"});
  EXPECT_EQ(distance({"a.bmp"}, "a.bmp", 400, 440), 0);
  EXPECT_EQ(distance({"FEN2BMP.BMP"}, "FEN2BMP.BMP", 210, 234), 0);
  EXPECT_EQ(distance({"a.png"}, "a.bmp", 400, 440), 0);
  EXPECT_LT(distance({"a.svg"}, "a.bmp", 400, 440), 2);
  draw({"start", "-s", "400", "-o", "plain.svg"});
  const auto screen = [&](const char* name) { return tool({"convert", name, "-crop", "20x20+310+110", "rgb:-"}); };
  EXPECT_TRUE(screen("a.svg") == screen("plain.svg")) << "the arrow covers the cannon on h7";
  // Poppler moves thin lines to whole pixels in its own way.
  EXPECT_LT(distance({"page.ppm"}, "a.bmp", 400, 440), 8);
  EXPECT_GT(distance({"a.png", "-rotate", "180"}, "a.bmp", 400, 440), 8);

  draw({"start", "-s", "400", "-t", "print", "--transparent", "-o", "clear.png"});
  draw({"start", "-s", "400", "-t", "print", "-o", "white.bmp"});
  EXPECT_EQ(tool({"identify", "-format", "%[opaque]", "clear.png"}), "false");
  EXPECT_LT(distance({"clear.png", "-flatten"}, "white.bmp", 400, 440), 0.5);
}

TEST_F(Program, AnSvgIsSmallAndShowsWhatTheBitmapDoes) {
  if (!installed("convert rsvg-convert")) GTEST_SKIP() << "needs ImageMagick and librsvg";
  for (const auto& [options, height] : {std::pair{Words{"--moves", "h2e2"}, 660},
                                        {{"-t", "print", "--arrow", "b2b9", "--mark", "e0", "--turn"}, 660},
                                        {{"-t", "night", "--pieces", "western", "--coordinates", "iccs"}, 660},
                                        {{"--game", "chess", "--moves", "e4"}, 600},
                                        {{"--game", "chess", "-t", "print"}, 600}}) {
    for (const char* name : {"a.svg", "a.bmp"}) {
      Words words = options;
      words.insert(words.end(), {"start", "-o", name});
      draw(words);
    }
    EXPECT_LE(folder_.read("a.svg").size(), 25'000U) << testing::PrintToString(options);
    EXPECT_LT(distance({"a.svg"}, "a.bmp", 600, height), 1.5) << testing::PrintToString(options);
  }
}

TEST_F(Program, AGifPlaysTheGame) {
  draw({"-s", "200", "-c", "{n}", "-o", "game.gif", "--delay", "0.5"}, kGame);
  draw({"-s", "200", "-c", "{n}", "-o", "ply.bmp", "--every-move"}, kGame);
  const std::vector<GifFrame> frames = play_gif(folder_.path("game.gif"));
  ASSERT_EQ(frames.size(), 5U);
  for (int frame = 0; frame < 5; ++frame) {
    const auto& [shown, delay] = frames[frame];
    EXPECT_EQ(delay, frame < 4 ? 50 : 150);
    const double right = distance(shown, fmt::format("ply-{}.bmp", frame + 1));
    EXPECT_LT(right, 2.5) << frame;
    EXPECT_GT(distance(shown, fmt::format("ply-{}.bmp", (frame + 1) % 5 + 1)), right + 0.3) << frame;
  }
}

TEST_F(Program, TakesListsAndNegativeNumbersOfMoves) {
  const auto fens = [&](Words words) {
    words.insert(words.end(), {"--to", "fen"});
    return run(words, kGame).out;
  };
  const std::string expected = fens({"-p", "3"}) + fens({"-p", "1"}) + fens({"-p", "2"});
  EXPECT_EQ(split(trim(expected), '\n').size(), 3U);
  EXPECT_EQ(fens({"--ply", "-1", "-p", "1，-2"}), expected);
  EXPECT_EQ(fens({"-m", "-1", "-m", "2"}), fens({"-p", "2,4"}));

  draw({"-s", "100", "-o", "end.gif", "--from", "2"}, kGame);
  EXPECT_EQ(play_gif(folder_.path("end.gif")).size(), 3U);
  draw({"-s", "100", "-o", "slides.gif", "--move", "1,2"}, kGame);
  EXPECT_EQ(play_gif(folder_.path("slides.gif")).size(), 2U);
}

TEST_F(Program, ChromiumShowsEveryImage) {
  if (!installed("chromium convert")) GTEST_SKIP() << "needs Chromium and ImageMagick";
  std::string page = "<body style='margin:0;display:flex'>";
  for (const char* name : {"a.svg", "a.png", "a.bmp", "a.gif"}) {
    draw({"start", "-s", "200", "-o", name});
    page += fmt::format("<img src={} height=220>", name);
  }
  Words browser = {"chromium",
                   "--headless",
                   "--disable-gpu",
                   "--disable-quic",
                   "--no-first-run",
                   "--disable-background-networking",
                   "--disable-component-update",
                   "--disable-sync",
                   "--user-data-dir=" + folder_.path("profile"),
                   "--window-size=900,500",
                   "--screenshot=shot.png",
                   "file://" + folder_.write("page.html", page)};
  if (tool({"id", "-u"}) == "0\n") browser.emplace_back("--no-sandbox");
  tool(browser);
  for (int i = 0; i < 4; ++i)
    EXPECT_LT(distance({"shot.png", "-crop", fmt::format("200x220+{}+0", 200 * i), "+repage"}, "a.bmp", 200, 220), 4)
        << i;
}

TEST_F(Program, CaptionsStayText) {
  EXPECT_THAT(run({"start", "--to", "svg", "-c", kAwkward + std::string("\x01.")}).out,
              HasSubstr(">&lt;b&gt;&amp;amp; &quot;红先&quot; (a\\b) .</text>"));
  if (!installed("pdftotext")) GTEST_SKIP() << "needs Poppler";
  std::string puzzles;
  for (int i = 0; i < 5; ++i) puzzles += fmt::format("{} ; {}\n", kRookEnding, kAwkward);
  draw({"-o", "sheet.pdf", "--grid", "2x2", "--title", "Mates", "-c", "{n}: {title}"}, puzzles);
  const std::string text = tool({"pdftotext", "sheet.pdf", "-"});
  const std::vector<std::string_view> pages = split(text, '\f');
  ASSERT_EQ(pages.size(), 3U);
  EXPECT_THAT(std::string(pages[0]), HasSubstr(fmt::format("4: {}", kAwkward)));
  EXPECT_THAT(std::string(pages[1]), testing::AllOf(HasSubstr("Mates"), HasSubstr(fmt::format("5: {}", kAwkward))));
}

TEST_F(Program, ATerminalGetsTheBoardsColoursAndNoCodeOfACaption) {
  const std::string command = fmt::format("'{}/fen2bmp' start --to ansi -c 'a\x1b[2Jb\u009B2Jc'", CHUHE_BIN_DIR);
  const std::string shown = tool({"script", "--quiet", "--return", "--command", command, "/dev/null"});
  EXPECT_THAT(shown, testing::AllOf(HasSubstr("\x1b["), HasSubstr("a [2Jb 2Jc")));
}

TEST_F(Program, WarnsOfCharactersThatNoFontHas) {
  const std::string unassigned = "\U0003FFFD";
  const test::ProgramRun done = run({"start", "-s", "100", "-c", "红" + unassigned, "-o", "a.png"});
  EXPECT_EQ(done.status, 0);
  EXPECT_THAT(done.err, HasSubstr("no installed font has '" + unassigned + "'"));
}

TEST_F(Program, APngStatesItsSizeOnPaperIfAsked) {
  using namespace std::string_literals;
  EXPECT_THAT(run({"start", "-s", "100", "--dpi", "254", "--to", "png"}).out,
              HasSubstr("pHYs\0\0\x27\x10\0\0\x27\x10\1"s));
  EXPECT_THAT(run({"start", "-s", "100", "--to", "png"}).out, testing::Not(HasSubstr("pHYs")));
}

TEST_F(Program, AGameWarnsOnceOfOneFault) {
  EXPECT_EQ(run({"--every-move", "-e", "remove e0"}, kGame).err,
            "<stdin>:1: game 1: warning: the position breaks the rules: Red has no king\n");
}

TEST_F(Program, ArgumentsAndThemesThatAreNotUtf8AreRefusedByName) {
  const std::string gbk = "\xBA\xEC\xCF\xC8";
  for (const Words& words :
       {Words{"start", "-c", gbk}, Words{"start", "--moves", gbk}, Words{kRookEnding + (';' + gbk)}}) {
    const test::ProgramRun done = run(words);
    EXPECT_EQ(done.status, 2) << words.back();
    EXPECT_THAT(done.err, HasSubstr("is not UTF-8"));
  }
  folder_.write("utf16.ini", std::string("\xFF\xFE"
                                         "b\0",
                                         4));
  EXPECT_THAT(run({"--show-theme", "-t", "utf16.ini"}).err, HasSubstr("utf16.ini:1: the line is not UTF-8"));
  folder_.write("remarks.ini", fmt::format("# {0}\nline = red ; {0}\nmark = red # {0}\n", gbk));
  draw({"--show-theme", "-t", "remarks.ini"});
}

TEST_F(Program, WhatAThemeLeavesOutIsWhiteInABitmap) {
  const std::string theme = folder_.write("clear.ini", "base = flat\nboard = none");
  const std::string bytes = run({"start", "-s", "200", "-t", theme, "--to", "bmp"}).out;
  EXPECT_EQ(read_bmp(bytes, 200, 220).value().at(0, 0), 0xFFFFFFFF);
}

TEST_F(Program, ClassicFilesHaveTheOldFormat) {
  draw({"--classic", "--mono", "-o", "x.bmp"}, "rheqkqehr/9/9/9/9/9/9/9/9/4K4");
  draw({"--classic", "start", "--game", "chess", "-o", "c.bmp"});
  EXPECT_EQ(folder_.read("x.bmp").size(), 25390U);
  EXPECT_EQ(folder_.read("c.bmp").size(), 32886U);
  using namespace std::string_literals;
  EXPECT_EQ(folder_.read("x.bmp").substr(10, 24), "v\0\0\0(\0\0\0\xD2\0\0\0\xEA\0\0\0\1\0\4\0\0\0\0\0"s);
  EXPECT_EQ(folder_.read("x.bmp").substr(54, 8), "\0\0\0\0\0\0\x80\0"s);
}

TEST_F(Program, ABatchIsTheSameOnAnyNumberOfThreads) {
  std::string fens;
  for (int i = 0; i < 45; ++i) fens += fmt::format("{} moves e1{}1 ; {}\n", kRookEnding, "abcdf"[i % 5], i);
  for (const std::string_view format : {"png", "svg"}) {
    for (const char* threads : {"1", "2"})
      draw({"-s", "100", "-t", "flat", "-j", threads, "-o", fmt::format("{}/{{n}}.{}", threads, format)}, fens);
    for (int i = 1; i <= 45; ++i)
      ASSERT_TRUE(folder_.read(fmt::format("1/{:02}.{}", i, format)) ==
                  folder_.read(fmt::format("2/{:02}.{}", i, format)))
          << i << format;
  }
  EXPECT_EQ(folder_.files().size(), 180U);
}

TEST_F(Program, DrawsWhatItCanAndSaysTheRest) {
  const test::ProgramRun done =
      run({"-s", "100", "-o", "p.png"}, fmt::format("{}\n9/9/9/9/9/9/9/9/9/4Z4\n9/9/9/9/9/9/9/9/9/4K4\n", kRookEnding));
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.err, HasSubstr("<stdin>:2: rank 0 of the FEN, '4Z4', has 'Z'"));
  EXPECT_THAT(done.err, HasSubstr("<stdin>:3: warning: the position breaks the rules: Black has no king"));
  EXPECT_THAT(folder_.files(), ElementsAre("p-1.png", "p-2.png"));
}

TEST_F(Program, EditsPrintTheFen) {
  EXPECT_EQ(run({"empty", "-e", "put Ke0 Re1", "-e", "put kd9"}).out, std::string(kRookEnding) + '\n');
  EXPECT_EQ(run({"3k5/9/9/9/9/9/9/9/4R4/4K4", "b", "-", "-", "0", "1", "-e", "turn red", "-o", "a.svg"}).out,
            std::string(kRookEnding) + '\n');
  EXPECT_THAT(folder_.files(), ElementsAre("a.svg"));
}

TEST_F(Program, WrongUseSaysWhatIsAllowedAndLeavesNoFile) {
  const std::pair<Words, const char*> cases[] = {
      {{"--size", "8001", "-o", "a.png"}, "100 and 8000"},
      {{"--size", "2001", "-o", "a.gif"}, "100 and 2000"},
      {{"-o", "a.jpg"}, ".bmp, .png, .svg"},
      {{"--to", "png", "-o", "a.docx"}, "that is the name of a document"},
      {{"--arrow", "h2j2", "-o", "a.png"}, "from a0 to i9"},
      {{"--arrow", "h2h2", "-o", "a.png"}, "two different points"},
      {{"--arrow", "车一进五", "-o", "a.png"}, "give a move, or two points"},
      {{"--move", "1,x", "-o", "a.png"}, "--move: 'x'"},
      {{"--move", "", "-o", "a.png"}, "--move: ''"},
      {{"--move", "1,2", "--from", "1", "-o", "a.gif"}, "several are chosen"},
      {{"--mark", "e0", "--game", "chess", "-o", "a.png"}, "from a1 to h8"},
      {{"--mark", "e4:star", "-o", "a.png"}, "circle, square, cross, dot"},
      {{"--theme", "oak", "-o", "a.png"}, "wood, flat, print"},
      {{"--pieces", "big", "-o", "a.png"}, "traditional, simplified"},
      {{"--grid", "0x3", "-o", "a.pdf"}, "from 1 to 8"},
      {{"--transparent", "-o", "a.bmp"}, "is for png, svg and pdf"},
      {{"--classic", "--size", "300"}, "does not go with --size"},
      {{"--classic", "--tiles", "."}, "CBOARD.BMP"},
      {{"--moves", "h2e2 h2e2", "-o", "a.png"}, "ply 2"},
      {{"--caption", std::string(1001, 'a'), "-o", "a.png"}, "the most is 1000"},
      {{"start", "--to", "png"}, "takes one image"}};
  for (auto [words, hint] : cases) {
    words.insert(words.begin(), "start");
    const test::ProgramRun done = run(words);
    EXPECT_EQ(done.status, 2) << hint;
    EXPECT_THAT(done.err, HasSubstr(hint));
  }
  EXPECT_THAT(run({"3k5/9/9/9/9/9/9/9/9/4K.3", "-o", "a.png"}).err, HasSubstr("rank 0 of the FEN, '4K.3', has '.'"));
  EXPECT_THAT(run({"games/old/a.pgn", "-o", "a.png"}).err, HasSubstr("no such file"));
  EXPECT_THAT(folder_.files(), IsEmpty());
}

TEST_F(Program, NeverWritesOverItsInput) {
  folder_.write("a.fen", kRookEnding);
  EXPECT_EQ(run({"a.fen", "-e", "clear", "-o", "./a.fen"}).status, 2);
  EXPECT_EQ(folder_.read("a.fen"), kRookEnding);
}

TEST_F(Program, TheExamplesOfItsHelpWork) {
  std::string game;
  for (int i = 0; i < 6; ++i) game += "h0g2 h9g7 g2h0 g7h9 ";
  folder_.write("game.pgn", game);
  folder_.write("game.xqf", kGame);
  folder_.write("puzzles.fen", fmt::format("{0}\n{0}\n", kRookEnding));
  for (const cli::Example& example : command().examples)
    tool({"sh", "-c", fmt::format("'{}'/{}", CHUHE_BIN_DIR, example.command)});
  EXPECT_THAT(folder_.files(), testing::IsSupersetOf({"mate.png", "figure.svg", "game.gif", "sheet.pdf"}));
}

}  // namespace
}  // namespace chuhe::fen2bmp
