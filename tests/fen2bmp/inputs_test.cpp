#include <gmock/gmock.h>

#include "common/core/strings.h"
#include "common/text/encoding.h"
#include "fen2bmp/arrows.h"
#include "fen2bmp/edits.h"
#include "fen2bmp/fen_lines.h"
#include "fen2bmp/formats/text.h"
#include "fen2bmp/sources.h"
#include "tests/support/scratch.h"

namespace chuhe::fen2bmp {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kEnding = "3k5/9/9/9/9/9/9/9/4R4/4K4 w - - 0 1";
constexpr const char* kCastles = "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1";

draw::Scene scene_of(std::string_view fen) { return {parse_fen_line(fen).value().setup}; }

std::string edited(std::string_view fen, std::string_view edits) {
  draw::Scene scene = scene_of(fen);
  const Result<> done = apply_edits(scene, edits);
  return done ? scene.fen() : done.error().message;
}

/// Each scene's FEN and caption, and then the messages.
std::vector<std::string> read(std::string_view bytes, const Selection& selection = {}) {
  const test::Scratch folder;
  const SceneList reading = read_scenes(std::vector{folder.write("in", bytes)}, selection).value();
  std::vector<std::string> found;
  found.reserve(reading.scenes.size());
  for (const draw::Scene& scene : reading.scenes) found.push_back(scene.fen() + '|' + scene.caption);
  for (const Message& message : reading.messages) found.push_back(message.text);
  return found;
}

TEST(FenLines, TakeTitlesAsPeopleWriteThem) {
  for (const std::string_view rest : {" ; 杀 a;b", "；杀 a;b", " # 杀 a;b", "\t杀 a;b", ",杀 a;b"})
    EXPECT_THAT(read(kEnding + std::string(rest)), ElementsAre(std::string(kEnding) + "|杀 a;b")) << rest;
  EXPECT_THAT(read("r3k3/8/8/8/8/8/8/4K2R w Kq - bm O-O; id \"WAC 1\";"),
              ElementsAre(std::string(kCastles) + "|WAC 1"));
  EXPECT_THAT(read(fmt::format("position fen {} moves e1d1", kEnding)),
              ElementsAre("3k5/9/9/9/9/9/9/9/3R5/4K4 b - - 1 1|"));
}

TEST(FenLines, TakeASpreadsheet) {
  for (const std::string_view separator : {",", ";", "\t"})
    EXPECT_THAT(
        read(fmt::format("FEN{1}Title\n\"{0}\"{1}\"a, \"\"b\"\"; c\"\n{1}\n{0}{1}\"d\" e{1}\n", kEnding, separator)),
        ElementsAre(std::string(kEnding) + "|a, \"b\"; c", std::string(kEnding) + "|\"d\" e"))
        << separator;
}

TEST(FenLines, AWrongCountOfRanksNamesTheRightBoard) {
  EXPECT_THAT(parse_fen_line("k7/8/8/8/8/8/8/8/K7").error().message, HasSubstr("9 ranks instead of 8"));
  EXPECT_THAT(parse_fen_line("3k5/9/9/9/9/9/9/4K4").error().message, HasSubstr("8 ranks instead of 10"));
  EXPECT_THAT(parse_fen_line("k7/9/8/8/8/8/8/K7").error().message, HasSubstr("rank 7"));
}

TEST(FenLines, TakeDashesForTheCounters) {
  EXPECT_EQ(parse_fen_line("k7/8/8/8/8/8/8/K7 w - - - - moves Ka2").value().moves, "Ka2");
}

TEST(FenLines, AFaultyFieldIsNotTakenForAMoveOrATitle) {
  EXPECT_THAT(parse_fen_line("k7/8/8/8/8/8/8/K7 w KX -").error().message, HasSubstr("castling rights 'KX'"));
  EXPECT_THAT(parse_fen_line("fen 3k5/9/9/9/9/9/9/4车4/9/4K4 w").error().message, HasSubstr("has '车'"));
  EXPECT_THAT(parse_fen_line(kEnding + std::string(" junk")).error().message, HasSubstr("with 'junk'"));
}

TEST(FenLines, ReadAlikeHoweverTheFileWasSaved) {
  const std::string text = fmt::format("# 題目\r\n{} ; 紅先勝，單車殺將\r\n\r\n{}", kEnding, kCastles);
  for (const Encoding encoding : {Encoding::Utf8, Encoding::Utf16Le, Encoding::Utf16Be, Encoding::Gbk, Encoding::Big5})
    EXPECT_THAT(read(std::string(file_prefix(encoding)) + encode(text, encoding).bytes),
                ElementsAre(std::string(kEnding) + "|紅先勝，單車殺將", std::string(kCastles) + '|'))
        << to_string(encoding);
}

TEST(FenLines, ABadOneCostsOnlyItself) {
  EXPECT_THAT(read(fmt::format("3k5/9/9/9/9/9/9/4X4/9/4K4\n{}\n8/8/8/8/8/8/8 w\n", kEnding)),
              ElementsAre(StartsWith(kEnding), HasSubstr("in:1: rank 2 of the FEN, '4X4', has 'X'"),
                          testing::AllOf(HasSubstr("in:3: "), HasSubstr("7 ranks instead of 8"))));
}

TEST(Records, GiveTheChosenPositions) {
  constexpr std::string_view kGames =
      "[Red \"甲\"]\n[Black \"乙\"]\n1. h2e2 h9g7 2. h0g2 1-0\n\n[Event \"b\"]\n1. e4 *\n";
  EXPECT_THAT(read(kGames), ElementsAre(HasSubstr("/1C2C1N2/9/RNBAKAB1R b - - 3 2|"), HasSubstr("/4P3/")));
  EXPECT_THAT(read(kGames, {.index = 1, .after = {{1}}}), ElementsAre(HasSubstr("/1C2C4/9/RNBAKABNR w - - 2 2|")));
  EXPECT_THAT(
      read(kGames, {.index = 1, .after = {{2, true}}, .every_move = true, .caption = "{n} {title} {move} {turn} {x}"}),
      ElementsAre(EndsWith("|1 甲 – 乙  Red to move {x}"), EndsWith("|2 甲 – 乙 1. 炮二平五 Black to move {x}"),
                  EndsWith("|3 甲 – 乙 1... 马８进７ Red to move {x}")));
  EXPECT_THAT(read(kGames, {.index = 1, .after = {{3}}}), ElementsAre(HasSubstr("from move 1 to move 2")));
  EXPECT_THAT(read(kGames, {.index = 3}), ElementsAre(HasSubstr("there is no game 3; the file has 2")));
}

TEST(Records, AVariationGoesOnFromTheChosenPosition) {
  constexpr std::string_view kRecord = "1. h2e2 h9g7 2. h0g2 *";
  EXPECT_THAT(
      read(kRecord,
           {.after = {{1, true}}, .moves = "炮8平5", .notation = Notation::Traditional, .caption = "{turn-zh}"}),
      ElementsAre("rnbakabnr/9/1c2c4/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2|紅先"));
  EXPECT_THAT(read(kRecord, {.moves = "h2e2"}), ElementsAre(HasSubstr("--moves: ply 1")));
}

TEST(Records, TextInATagIsNotAField) {
  EXPECT_THAT(read("[Event \"{n}\"]\n1. h2e2 *", {.caption = "{event}"}), ElementsAre(EndsWith("|{n}")));
}

constexpr std::string_view kFromMoveSeven =
    "[FEN \"3k5/9/9/9/9/9/9/9/4R4/4K4 b - - 0 7\"]\n7... d9d8 8. e1e2 d8d9 9. e2e3 *";

/// The move that led to each scene, with its number, and then the messages.
std::vector<std::string> moves_shown(Selection selection) {
  selection.notation = Notation::Iccs;
  selection.caption = "{move}";
  std::vector<std::string> shown = read(kFromMoveSeven, selection);
  for (std::string& line : shown) line.erase(0, line.find('|') + 1);
  return shown;
}

TEST(Records, GiveSeveralPositionsInTheOrderAskedFor) {
  EXPECT_THAT(moves_shown({.after = {{8}, {0}, {7}}}), ElementsAre("8... d8d9", "", "7... d9d8"));
  EXPECT_THAT(moves_shown({.after = {{30}, {9}}}), ElementsAre("9. e2e3", HasSubstr("from move 7 to move 9")));
}

TEST(Records, CountFromTheEnd) {
  EXPECT_THAT(moves_shown({.after = {{-1, true}, {-4, true}, {-1}}}), ElementsAre("8... d8d9", "", "8. e1e2"));
  EXPECT_THAT(moves_shown({.after = {{-5, true}}}), ElementsAre(HasSubstr("has 4 plies")));
}

TEST(Records, StartJustBeforeTheFirstMoveAskedFor) {
  const auto from = [](MoveNumber first) { return moves_shown({.from = first, .every_move = true}); };
  EXPECT_THAT(from({9}), ElementsAre("8... d8d9", "9. e2e3"));
  EXPECT_THAT(from({8}), ElementsAre("7... d9d8", "8. e1e2", "8... d8d9", "9. e2e3"));
  EXPECT_EQ(from({4, true}), from({9}));
  EXPECT_EQ(from({-1, true}), from({9}));
  EXPECT_THAT(from({-1}), ElementsAre("8. e1e2", "8... d8d9", "9. e2e3"));
  for (const int early : {-40, 0, 1, 7}) EXPECT_EQ(from({early}).size(), 5U) << early;
  EXPECT_THAT(from({12}), ElementsAre(HasSubstr("from move 7 to move 9")));
  EXPECT_THAT(moves_shown({.after = {{7}}, .from = MoveNumber{9}, .every_move = true}),
              ElementsAre(HasSubstr("--from comes after")));
}

TEST(Records, CaptionsFollowTheirScript) {
  const auto caption = [](std::string_view bytes, Notation otherwise, const char* pattern = "{move} {turn-zh}") {
    const std::string line = read(bytes, {.notation = otherwise, .follows_script = true, .caption = pattern}).at(0);
    return line.substr(line.find('|') + 1);
  };
  for (const Notation otherwise : {Notation::Chinese, Notation::Traditional}) {
    EXPECT_EQ(caption("[Red \"胡荣华\"]\n1. h2e2 h9g7 *", otherwise), "1... 马８进７ 红先");
    EXPECT_EQ(caption("1. h2e2 h9g7 {屏風馬} *", otherwise), "1... 馬８進７ 紅先");
    EXPECT_EQ(caption("1. 炮二平五 马８进７ *", otherwise), "1... 马８进７ 红先");
    EXPECT_EQ(caption(encode("1. 炮二平五 馬８進７ *", Encoding::Big5).bytes, otherwise), "1... 馬８進７ 紅先");
    EXPECT_EQ(caption(kEnding, otherwise, "第{n}题 {turn-zh}"), "第1题 红先");
  }
  EXPECT_EQ(caption("1. h2e2 h9g7 *", Notation::Traditional), "1... 馬８進７ 紅先");
}

/// Such as `h2e2 e4:d02b20`.
std::string marks_text(const std::vector<draw::Mark>& marks) {
  const auto name = [](draw::Point point) { return Xiangqi::Square::at(point.file, point.rank).name(); };
  std::string text;
  for (const draw::Mark& mark : marks) {
    text += (mark.shape == draw::Shape::Arrow ? name(mark.from) : "") + name(mark.to);
    for (const char* colour : {"green", "red", "blue", "yellow"})
      if (mark.paint == draw::parse_colour(colour).value()) text += fmt::format(":{}", colour);
    text += ' ';
  }
  return std::string(trim(text));
}

TEST(Arrows, TakeMovesOfEitherSideInAnyNotation) {
  const auto arrows = [](std::string_view text) {
    const auto marks = parse_arrows(text, {Position<Xiangqi>::start().setup()});
    return marks ? marks_text(*marks) : marks.error().message;
  };
  for (const char* text : {"h2e2", "H2-E2", "炮二平五", "C2.5", "C2=5", "P2-5", "Che2", "ｈ２ｅ２"})
    EXPECT_EQ(arrows(text), "h2e2") << text;
  EXPECT_EQ(arrows("a0i9"), "a0i9");
  EXPECT_EQ(arrows("马８进７：red"), "h9g7:red");
  EXPECT_EQ(arrows("马八进七"), "b0c2");
  EXPECT_EQ(arrows("1. C2.5 N8+7:blue"), "h2e2:blue h9g7:blue");
  EXPECT_EQ(arrows("车一进一 车一平六"), "i0i1 i1d1");
  EXPECT_THAT(arrows("车一进五"), HasSubstr("illegal"));
  EXPECT_THAT(arrows(":red"), HasSubstr("neither a move nor two points"));
  EXPECT_THAT(arrows("C2.5:pink"), HasSubstr("not a colour"));
  // Ranks count from 0 here.
  EXPECT_EQ(marks_text(parse_arrows("O-O O-O-O", scene_of(kCastles)).value()), "e0g0 e7c7");
}

TEST(Arrows, ComeFromTheCommentOfThePositionShown) {
  const auto marks = [](std::string_view record, const Selection& selection) {
    const test::Scratch folder;
    const SceneList list = read_scenes(std::vector{folder.write("in", record)}, selection).value();
    std::vector<std::string> texts;
    texts.reserve(list.scenes.size());
    for (const draw::Scene& scene : list.scenes) texts.push_back(marks_text(scene.marks));
    return texts;
  };
  constexpr std::string_view kRecord = "{[%csl Ye4]} 1. h2e2 h9g7 {[%cal Gh0g2,Re2e6,Xa0a1] [%csl Be6]} *";
  EXPECT_THAT(marks(kRecord, {.every_move = true, .moves = "a3a4"}),
              ElementsAre("e4:yellow", "", "h0g2:green e2e6:red e6:blue", ""));
  EXPECT_THAT(marks(kRecord, {.draws_comments = false}), ElementsAre(""));
  EXPECT_THAT(marks("[White \"A\"]\n1. e4 {[%cal Gg8f6,Gi1i2]} *", {}), ElementsAre("g7f5:green"));
}

TEST(Edits, ChangeThePosition) {
  EXPECT_EQ(edited(kEnding, "put Ca0 p@i9; remove e1; move d9e8; turn black"), "8p/4k4/9/9/9/9/9/9/9/C3K4 b - - 0 1");
  EXPECT_EQ(edited(kEnding, "rotate"), "4K4/4R4/9/9/9/9/9/9/9/5k3 w - - 0 1");
  EXPECT_EQ(edited(kEnding, "flip-horizontal"), "5k3/9/9/9/9/9/9/9/4R4/4K4 w - - 0 1");
  EXPECT_EQ(edited(kEnding, "flip-vertical"), "4K4/4R4/9/9/9/9/9/9/9/3k5 w - - 0 1");
  EXPECT_EQ(edited(kEnding, "swap-colors"), "4k4/4r4/9/9/9/9/9/9/9/3K5 b - - 0 1");
  EXPECT_EQ(edited(kEnding, "clear"), "9/9/9/9/9/9/9/9/9/9 w - - 0 1");
  EXPECT_EQ(edited(kCastles, "rotate-right"), "7r/8/8/8/K6k/8/8/R7 w - - 0 1");
  EXPECT_EQ(edited(kCastles, "rotate-left; rotate-right"), kCastles);
  EXPECT_EQ(edited(kCastles, "swap-colors"), "4k2r/8/8/8/8/8/8/R3K3 b Qk - 0 1");
  EXPECT_EQ(edited(kCastles, "remove h1"), "r3k3/8/8/8/8/8/8/4K3 w q - 0 1");
  EXPECT_EQ(edited("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "swap-colors"), "4k3/8/8/8/3Pp3/8/8/4K3 b - d3 0 1");
  EXPECT_EQ(edited("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "remove d5"), "4k3/8/8/4P3/8/8/8/4K3 w - - 0 1");
}

TEST(Edits, SayWhatIsAllowed) {
  EXPECT_THAT(edited(kEnding, "spin"), HasSubstr("choose one of put, remove"));
  EXPECT_THAT(edited(kEnding, "put Qa0"), HasSubstr("KABNRCP"));
  EXPECT_THAT(edited(kCastles, "put Qa0"), HasSubstr("from a1 to h8"));
  EXPECT_THAT(edited(kEnding, "remove a0"), HasSubstr("no piece on a0"));
  EXPECT_THAT(edited(kEnding, "rotate-left"), HasSubstr("only a chess board"));
  EXPECT_THAT(edited(kEnding, "put"), HasSubstr("put Ra1"));
}

TEST(Themes, ReadBackAndBuildOnEachOther) {
  for (const std::string_view name : draw::kThemeNames)
    EXPECT_EQ(draw::parse_theme(draw::write_theme(*draw::load_theme(name)), "t").value(), *draw::load_theme(name))
        << name;
  draw::Theme expected = *draw::load_theme("print");
  expected.red_ink = {0xCC0000FF};
  EXPECT_EQ(draw::parse_theme("# mine\r\nbase = \"print\"  # plain\r\nRed_Ink=#c00 ; brighter", "t").value(), expected);
}

TEST(Themes, FaultsNameTheLine) {
  const auto fault = [](std::string_view text) { return draw::parse_theme(text, "t").error().message; };
  EXPECT_THAT(fault("\nboard = #12"), StartsWith("t:2: '#12' is not a colour"));
  EXPECT_THAT(fault("bord = red"), HasSubstr("choose one of version, base, board"));
  EXPECT_THAT(fault("version = 2"), HasSubstr("reads up to 1"));
  EXPECT_THAT(fault("line = red\nbase = flat"), StartsWith("t:2: base must come before"));
}

TEST(Text, BbsCodesAreThoseOfBbschess) {
  const std::string text = write_bbs(scene_of(kCastles), {}, false);
  EXPECT_THAT(text, StartsWith("\x1b\x1b[0;43;30m车\x1b\x1b[1;46;37m　"));
  EXPECT_THAT(text, EndsWith(fmt::format("\x1b\x1b[1;43;37m车\x1b\x1b[0m\r\n{}\r\n", kCastles)));
  EXPECT_EQ(split(trim(text), '\n').size(), 9U);
  const std::string xiangqi = write_bbs(scene_of(kEnding), {}, false);
  EXPECT_THAT(xiangqi, HasSubstr("-┼-(\x1b\x1b[1;31m车\x1b\x1b[0m)-┼-"));
  EXPECT_EQ(split(trim(xiangqi), '\n').size(), 20U);
}

TEST(Text, BlacksViewTurnsAndAMirrorDoesNot) {
  EXPECT_THAT(write_text(scene_of(kCastles), {true, false}, false), StartsWith("1  ♖ · · ♔ · · · ·\n"));
  EXPECT_THAT(write_text(scene_of(kCastles), {false, true}, false), StartsWith("8  · · · ♚ · · · ♜\n"));
  const std::string mirror = write_text(scene_of(kEnding), {false, true}, false);
  EXPECT_THAT(mirror, StartsWith("9  +----+----+----+----+----將"));
  EXPECT_THAT(mirror, EndsWith("i    h    g    f    e    d    c    b    a\n"));
}

}  // namespace
}  // namespace chuhe::fen2bmp
