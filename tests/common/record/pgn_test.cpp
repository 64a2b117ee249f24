#include <gtest/gtest.h>

#include "common/notation/fen.h"
#include "tests/common/record/reading.h"

namespace chuhe {
namespace {

using test::read;

/// The outlines of text that has no fault.
std::string clean(std::string text) {
  const test::Reading reading = read(std::move(text));
  return reading.outlines() + reading.faults();
}

TEST(Pgn, KeepsVariationsCommentsAndGlyphs) {
  EXPECT_EQ(clean("{intro} 1. h2e2!? {a}{b} ({why} 1. g3g4 (1. c3c4) 1... b7c7 +/-) (1. c0e2 $14) ; c\n"
                  "1... h9g7 (1. ...h7e7 2. h0g2) (红优) * {after}"),
            "{intro} [h2e2 $5 {a\nb\nc} [h9g7 {红优\nafter}] [h7e7 h0g2]] [{why} g3g4 b7c7 $16] [c3c4] [c0e2 $14]");
}

TEST(Pgn, DetectsTheNotation) {
  for (const auto text : {"1. 炮二平五 马８进７", "1.炮二平五馬8進7", "１．炮二平五　马８进７；",
                          "1、炮二平五，马８进７。", "1 H2-E2 H9-G7", "h2e2 h9g7", "1. h3e3 h10g8", "1. C2.5 h8+7",
                          "1. Ｃ２＝５ Ｈ８＋７", "1. Che2 Hg7", "1. Che3 Nhg8", "[Format \"WXF\"] 1. h2e2 马8进7",
                          "Moves: 1. h2e2 h9g7", "FORMAT WXF\nSTART{\n1. C2.5 H8+7\n}END"})
    EXPECT_EQ(clean(text), "h2e2 h9g7") << text;
}

TEST(Pgn, TellsChessFromXiangqi) {
  const test::Reading reading = read(
      "1. h2e2 *\n[Event \"b\"]\n1. e4 e5 *\n[Variant \"xiangqi\"]\n1. e4 e5 *\n"
      "[White \"a\"]\n1. Che2 *\n[Variant \"Crazyhouse\"]\n1. e4 *");
  EXPECT_EQ(reading.outlines(), "h2e2 | e2e4 e7e5 | e3e4 e6e5 | h2e2 | rejected");
  EXPECT_EQ(reading.record(3).tags["Red"], "a");
  EXPECT_EQ(reading.faults(), "f:8: error: game 5: the variant 'crazyhouse' is neither Xiangqi nor orthodox chess\n");
}

TEST(Pgn, WritesChessAsItIsUsuallyWritten) {
  const std::string text =
      "[White \"a\"]\n[Black \"b\"]\n[Result \"0-1\"]\n\n1. f3 $2 (1. Nf3 d5) 1... e5 2. g4 {oh} 2... Qh4# 0-1\n\n";
  EXPECT_EQ(test::write(*read(text).entries.at(0).record).bytes, text);
}

TEST(Pgn, WarnsWhenRanksCouldCountFromEitherNumber) {
  const std::string game = "[FEN \"3k5/9/9/2C6/9/2C6/9/9/9/4K4 w\"]\n1. Cc9";
  EXPECT_EQ(read(game).outlines(), "c6c8");
  EXPECT_NE(read(game).faults().find("also legal from 0"), std::string::npos);
  EXPECT_EQ(clean("[Format \"SAN-XBoard\"]" + game), "c6c9");
}

TEST(Pgn, SettlesAnAmbiguousMoveByTheRestOfTheGame) {
  const std::string start = "[FEN \"3k5/9/9/2P6/9/2P6/9/9/9/4K4 w\"]\n1. P7+1 K4+1 ";
  EXPECT_EQ(clean(start + "2. P-.6"), "c4c5 d9d8 c5d5");
  EXPECT_EQ(clean(start), "c6c7 d9d8f:2: warning: game 1: ply 1: 'P7+1' is taken as c6c7, but also fits c4c5\n");
}

TEST(Pgn, FindsWhereGamesEnd) {
  EXPECT_EQ(clean("1. h2e2 *\n[Event \"b\"]\n1. g3g4\n[Event \"c\"]\n[Event \"d\"]\n\n\n[Red \"r\"]1. c3c4 1-0 thanks\n"
                  "www.example.com[Event \"e\"]\n1. b2e2\n======\nadvertisement\n1. h0g2 0-1"),
            "h2e2 | g3g4 |  | c3c4 {thanks\nwww.example.com} | b2e2 | {advertisement} h0g2");
  EXPECT_EQ(clean("1. h2e2\n1... h9g7\n2. h0g2\n1. c3c4\n\nGame three\n[Event \"c\"]\n1) g3g4 c6c5 2) h0g2"),
            "h2e2 h9g7 h0g2 | c3c4 | {Game three} g3g4 c6c5 h0g2");
}

TEST(Pgn, TheWayAFileWasSavedChangesNothing) {
  const std::string text = "[Red \"呂欽\"]\n[Result \"1-0\"]\n1. 炮二平五 {包功\n許} 馬８進７ 1-0\n";
  std::vector<std::string> variants = {"\xEF\xBB\xBF" + text, "----\n\n" + text, text + "\x1A",
                                       "［red　“呂欽”］\n[ RESULT  \"１－０\" ]\n1. 炮二平五 ｛包功\n許｝ 馬８進７"};
  for (const auto line_end : {"\r", "\r\n", "\r\r\n"}) {
    std::string& variant = variants.emplace_back();
    for (const char c : text) variant += c == '\n' ? line_end : std::string(1, c);
  }
  for (const Encoding encoding : {Encoding::Gbk, Encoding::Big5, Encoding::Utf16Le, Encoding::Utf16Be})
    for (const std::string_view prefix : {file_prefix(encoding), std::string_view()})
      variants.push_back(std::string(prefix) + encode(text, encoding).bytes);
  for (const std::string& variant : variants) {
    const test::Reading reading = read(variant);
    EXPECT_EQ(reading.faults(), "");
    EXPECT_EQ(test::write(reading.record()).bytes, test::write(read(text).record()).bytes) << variant;
  }
}

TEST(Pgn, ReadsTagsAsRealFilesHaveThem) {
  const test::Reading reading = read(
      "[Event \"the \"Five Rams\" cup\"]\n[Site \"C:\\games\\\"]\n[Round 3]\n[Red \"a\\\"]b\"]\n"
      "[Title \"two\nlines\"]\n[Mood \"\"]\n[Result \"红胜\"]\n");
  std::string tags;
  for (const Tag& tag : reading.record().tags) tags += tag.name + '=' + tag.value + ';';
  EXPECT_EQ(tags, "Event=the \"Five Rams\" cup;Site=C:\\games\\;Round=3;Red=a\"]b;Title=two lines;Mood=;");
  EXPECT_EQ(reading.record().result, Outcome::RedWins);
  EXPECT_EQ(reading.faults(), "");
}

TEST(Pgn, AZeroByteInATagIsASpace) {
  std::string game = "[Event \"a@b\"]\n1. h2e2 *";
  std::ranges::replace(game, '@', '\0');
  EXPECT_EQ(read(game).record().tags["Event"], "a b");
}

TEST(Pgn, RepeatedTagsAreWrittenAsOneGame) {
  Record<Xiangqi> record = read("1. h2e2 *").record();
  for (const char* name : {"Event2", "Event", "Event", "event2"}) record.tags.add({name, "x"});
  for (const Notation notation : {Notation::Iccs, Notation::San}) {
    const test::Reading again = read(test::write(record, {.notation = notation}).bytes);
    EXPECT_EQ(again.outlines(), "h2e2");
    EXPECT_EQ(std::ranges::distance(again.record().tags), 4);
  }
}

TEST(Pgn, TakesLooseTagsAndLabelledLines) {
  for (const auto header : {"[Red '甲']\n[FEN '@']", "[FEN @]\n[Red 甲]", "[Red: \"甲\"]\n[FEN=\"@\"]",
                            "象棋网\n红方：甲\n黑方: \nFEN: @", "Red: 乙\n[Red \"甲\"][FEN \"@\"]"}) {
    std::string game = header + std::string("\n1. 车九平八 *\n");
    game.replace(game.find('@'), 1, "4k4/9/9/9/9/R8/9/9/9/3K5 w");
    const test::Reading reading = read(game + game);
    EXPECT_EQ(reading.faults(), "") << header;
    ASSERT_EQ(reading.entries.size(), 2U) << header;
    EXPECT_EQ(test::main_line(reading.record(1)), "a4b4") << header;
    EXPECT_EQ(reading.record(1).tags["Red"], "甲") << header;
  }
  EXPECT_EQ(clean("标题: 一\n1. h2e2\n标题: 二\n1. g3g4\n[Event 三]\n1. c3c4"), "h2e2 | g3g4 | c3c4");
  EXPECT_EQ(clean("1. h2e2\n[Black resigns]"), "h2e2 {Black resigns}");
}

TEST(Pgn, DropsNoMovesSilently) {
  EXPECT_EQ(clean("h2e2 h9g7 1-0\nb2e2 b9c7 0-1\n"), "h2e2 h9g7 | b2e2 b9c7");
  EXPECT_EQ(clean("1. h2e2 h9g7\n------\n2. h0g2 *"), "h2e2 h9g7 h0g2");
  EXPECT_EQ(clean("[Event \"a\"] 1. h2e2 h9g7 *\n2. h0g2"),
            "h2e2 h9g7 {2. h0g2}f:2: warning: game 1: moves after the result are kept as a comment: '2. h0g2'\n");
  EXPECT_EQ(clean("[Event \"a\"] 1. h2e2 * (1... g3g4)"),
            "h2e2 {(1... g3g4)}f:1: warning: game 1: moves after the result are kept as a comment: '(1... g3g4)'\n");
}

TEST(Pgn, ProseAfterAGameWithoutAResultIsNoError) {
  EXPECT_EQ(clean("1. h2e2\nGame 2\nof the match\n[Event \"b\"]\n1. g3g4\n感谢使用本软件\n"),
            "h2e2 | {Game 2\nof the match} g3g4 {感谢使用本软件}");
  for (const auto text : {"1. h2e2\n马８进\n", "1. h2e2\nwhat now\n2. h0g2", "1. h2e2\nxx 2.h0g2"})
    EXPECT_TRUE(read(text).entries.at(0).has_errors()) << text;
}

TEST(Pgn, ReadsMovesAsBooksPrintThem) {
  EXPECT_EQ(clean("1. e4 d5 2. e5 f5= 3. exf6e.p. ♞xf6 N (♟h6) 4. Bb5+± c6 5. d4+- *"),
            "e2e4 d7d5 e4e5 f7f5 $10 e5f6 [g8f6 $146 f1b5 $16 c7c6 d2d4 $18] [h7h6]");
  EXPECT_EQ(clean("1. 炮二平五 (炮八平五亦可) 马８进７ (3 分钟)"), "h2e2 {炮八平五亦可} h9g7 {3 分钟}");
}

TEST(Pgn, OneBadGameCostsOneGame) {
  const test::Reading reading = read(
      "[Event \"a\"]\r\n1. h2e2 h9g7\r\n2. h0h2 i9h9 *\r\n"
      "[Event \"b\"]\n1. h2e2 {never closed\n"
      "[Event \"c\"]\n1. g3g4 {closed} (1. c3c4 *\n"
      "[Event \"d\"]\n[FEN \"9/9 w\"]\n"
      "[Event \"e\"]\n1. 炮二平五 马８");
  EXPECT_EQ(reading.outlines(), "h2e2 h9g7 | h2e2 {never closed} | [g3g4 {closed}] [c3c4] | rejected | h2e2");
  EXPECT_EQ(reading.faults(),
            "f:3: error: game 1: ply 3: 'h0h2' is illegal: the horse cannot move from h0 to h2; dropped with the 1 "
            "move after it\n"
            "f:5: error: game 2: a comment is not closed by }; the game may be truncated\n"
            "f:7: error: game 3: a variation is not closed; the game may be truncated\n"
            "f:9: error: game 4: the FEN '9/9' has 2 ranks instead of 10\n"
            "f:11: error: game 5: ply 2: '马8' is not a move; the file may be truncated\n");
}

TEST(Pgn, AVariationTakesThePlaceOfAnIllegalMove) {
  EXPECT_EQ(read("1. h2e2 {a} 1... h7g6 ({b} 1... h9g7 {c}) ({d} 1... b9c7) *").outlines(),
            "h2e2 {a\nb} [h9g7 {c}] [{d} b9c7]");
}

TEST(Pgn, AHeadingBelowTheTagsIsAComment) {
  EXPECT_EQ(clean("[Event \"a\"]\n第一局 顺炮\n1. h2e2"), "{第一局 顺炮} h2e2");
}

TEST(Pgn, KeepsRecordsThatCannotBePlayed) {
  const test::Reading reading =
      read("[FEN \"4k4/9/9/9/9/9/9/9/9/R8 w\"]\n1. 车九进九 将５进１ *\n[FEN \"9/9/9/9/9/9/9/9/9/9\"]\n{page}");
  EXPECT_EQ(reading.outlines(), "a0a9 e9e8 | {page}");
  EXPECT_EQ(reading.faults(),
            "f:1: warning: game 1: the start position is not playable: Red has no king\n"
            "f:3: warning: game 2: the board is empty\n");
}

TEST(Pgn, MovesOfSurplusPiecesReadBack) {
  const test::Reading reading = read("[FEN \"3k5/9/R8/R8/R8/R8/R8/R8/R8/4K4 w\"]\n1. a1b1 (1. a7b7)");
  for (const Notation notation : {Notation::Chinese, Notation::Wxf, Notation::San})
    EXPECT_EQ(read(test::write(reading.record(), {.notation = notation}).bytes).outlines(), "[a1b1] [a7b7]");
}

TEST(Pgn, LegacyHasXqWizardsLayout) {
  const test::Reading reading =
      read("[Red \"a \\\"b\\\"\"][Site \"\"][Event \"e\"] 1. h2e2 {x) 亇} h9g7 (1... h7e7) 2. h0g2 1-0");
  const WrittenRecord written = test::write(reading.record(), {.legacy = true});
  // The second byte of 亇 in GBK is that of a closing brace.
  EXPECT_EQ(decode(written.bytes, Encoding::Gbk),
            "[Game \"Chinese Chess\"]\r\n[Event \"e\"]\r\n[Red \"a “b”\"]\r\n[Result \"1-0\"]\r\n"
            "  1. 炮二平五\r\n{(x\uFF09 亇}\r\n  1.          马８进７\r\n(1... 炮８平５)\r\n  2. 马二进三 1-0\r\n");
  EXPECT_EQ(written.losses.size(), 3U);
  EXPECT_NE(test::write(reading.record(), {.notation = Notation::Iccs, .legacy = true}).bytes.find("1. H2-E2"),
            std::string::npos);
}

}  // namespace
}  // namespace chuhe
