// Records as people paste and save them: text without PGN's tags, tables, pages and Pengfei's XML.

#include <gmock/gmock.h>

#include "common/core/random.h"
#include "common/notation/fen.h"
#include "common/record/pgn/move_words.h"
#include "tests/common/record/reading.h"

namespace chuhe {
namespace {

using testing::HasSubstr;

constexpr std::string_view kRooks = "3k5/9/r8/9/9/9/9/9/8R/4K4";

/// Each game's tags, start, tree and result, and then the faults.
std::string summary(std::string text) {
  const test::Reading reading = test::read(std::move(text));
  std::string all;
  for (const RecordEntry& entry : reading.entries) {
    all += entry.index > 1 ? " | " : "";
    if (!entry.record) {
      all += "rejected";
      continue;
    }
    std::visit(
        [&](const auto& record) {
          for (const Tag& tag : record.tags) all += fmt::format("{}={}; ", tag.name, tag.value);
          const std::string fen = to_fen(record.start);
          if (!record.has_usual_start()) all += fmt::format("<{}> ", fen.substr(fen.find(' ') + 1, 1));
          all += test::outline(*entry.record);
          if (record.result != Outcome::Ongoing) all += fmt::format(" {}", to_string(record.result));
        },
        *entry.record);
  }
  return all + reading.faults();
}

std::string with_rooks(std::string text) {
  for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@')) text.replace(at, 1, kRooks);
  return summary(text);
}

TEST(TextRecords, APositionAboveTheMovesIsTheirStart) {
  for (const auto text :
       {"@ w - - 0 1\n1. 车一平二", "@\n\n车一平二", "FEN：@ r\n1. R1.2", "position fen @ w moves i1h1", "@ w i1h1",
        "\"@ w\",i1h1", "@ w\n着法: 车一平二", "初始局面: @ w\n第1回合 车一平二"})
    EXPECT_EQ(with_rooks(text), "<w> i1h1") << text;
  EXPECT_EQ(with_rooks("如图 @ w\n解法：车一平二"), "Title=如图; <w> {解法：} i1h1");
  EXPECT_EQ(with_rooks("@ w\n1. i1h1\n@ b\n1... a7b7\nposition startpos moves h2e2"), "<w> i1h1 | <b> a7b7 | h2e2");
  EXPECT_EQ(with_rooks("马后炮\n@ w\n双车错\n@ b\n"), "Title=马后炮; <w>  | Title=双车错; <b> ");
  EXPECT_EQ(with_rooks("@ w - - bm i1h1; id \"a; b\";\n@ b ; two"), "Title=a; b; <w> {bm i1h1} | Title=two; <b> ");
  EXPECT_EQ(with_rooks("@\u00A0w\u00A0;\u00A0bm\u00A0i1h1\u00A0;\u3000id\tone\u00A0"), "Title=one; <w> {bm i1h1}");
  EXPECT_EQ(summary("B8/5k3/9/9/9/9/9/9/9/4K4 w\nC2a2b2/5k3/9/9/9/9/9/9/9/4K4 b").substr(0, 11), "<w>  | <b> ");
  EXPECT_THAT(summary("3k5/9/r8/9/9/9/9/8R/4K4 w\n1. 炮二平五"), HasSubstr("f:1: error: game 1: the FEN"));
}

TEST(TextRecords, TheFirstSideFollowsTheEvidence) {
  for (const auto text : {"@\n1... R1.2", "@\n1. 车１平２", "@\n1. ………… 车一平二", "@\na7b7"})
    EXPECT_EQ(with_rooks(text), "<b> a7b7") << text;
  EXPECT_EQ(with_rooks("@\n1. R1.2\n2. R1.3 R2.3"), "<b> a7b7 i1g1 b7c7");
  EXPECT_EQ(with_rooks("@\n1. 车1平2 车1平3"), "<w> i1h1 a7c7");
  EXPECT_EQ(summary("炮８平５ 马二进三"), "<b> h7e7 h0g2");
  EXPECT_EQ(summary("1. 炮二平五 马八进七"), "h2e2 h9g7");
  // The FEN goes before the numerals, and the conflict is named.
  EXPECT_EQ(with_rooks("@ w\n车１平２ 车一平三"),
            "<w> i1h1 a7c7f:2: warning: game 1: '车１平２' has Black's numerals, but it is Red's turn\n");
}

TEST(TextRecords, AMissingMoveDoesNotSwapTheColours) {
  for (const auto text : {"1. 炮二平五\n2. 马二进三\n3. 车一平二", "1. C2.5\n2. H2+3 H8+7",
                          "1. 炮二平五 马８进\n2. 马二进三", "1. 炮二平五\n红方先行。\n2. 马二进三 车９平８"}) {
    const test::Reading reading = test::read(text);
    EXPECT_EQ(test::main_line(reading.record()), "h2e2") << text;
    EXPECT_TRUE(reading.entries.at(0).has_errors()) << text;
  }
  EXPECT_THAT(summary("1. h2e2 h9g7 3. h0g2"), HasSubstr("warning: game 1: 'h0g2' is numbered 3"));
  EXPECT_THAT(summary("12. h2e2 h9g7"), HasSubstr("is numbered 12, but no position is given"));
  for (const auto text : {"1. 炮二平五 2. 马８进７ 3. 马二进三", "（1）炮二平五 马8进7\n(2) 马二进三",
                          "红：炮二平五 黑：马8进7\n红方: 马二进三", "1. C2.5\n1. H8+7\n2. H2+3",
                          "1. h2e2 h9g7\n2.\nh0g2", "1,炮二平五,马8进7\n2,马二进三,", "1. h2e2 | h9g7 |\n2. h0g2 |"})
    EXPECT_EQ(summary(text), "h2e2 h9g7 h0g2") << text;
}

TEST(TextRecords, ColumnsAreReadByTheirNumbers) {
  EXPECT_EQ(summary("1. c3c4 g6g5   3. g0e2 {x} 1-0\n2. b0c2 h9g7\n\n1. h2e2"),
            "c3c4 g6g5 b0c2 h9g7 g0e2 {x} 1-0 | h2e2");
}

TEST(TextRecords, RemarksAreKeptWhereTheyStand) {
  EXPECT_EQ(summary("序言\n1. 炮二平五 当头炮。\n马８进７\n炮８平５亦可。\n马二进三 是正着\n五七炮\n2. 马二进三 "
                    "车９平８ 出车 3. 车一平二"),
            "{序言} h2e2 {当头炮。} h9g7 {炮８平５亦可。\n马二进三 是正着\n五七炮} h0g2 i9h9 {出车} i0h0");
  EXPECT_EQ(summary("1. h2e2 h9g7 如改走 2. b0c2 则平稳\n2. h0g2"), "h2e2 h9g7 {如改走 2. b0c2 则平稳} h0g2");
  EXPECT_EQ(summary("1. e4 e5\nThe open game, as in 1997.\n2. Nf3 and Black resigns 1-0"),
            "e2e4 e7e5 {The open game, as in 1997.} g1f3 {and Black resigns} 1-0");
  EXPECT_EQ(summary("1. h2e2 h9g7\n2. h0g2 i9h9\n如改走：\n2. b0c2 c6c5\n3. a0a1 b9c7\n红优。\n3. i0h0 g6g5"),
            "h2e2 h9g7 h0g2 i9h9 {如改走：\n2. b0c2 c6c5\n3. a0a1 b9c7\n红优。} i0h0 g6g5");
  EXPECT_EQ(summary("[Event \"a\"] 1. e4 *\n\nI prefer 1. d4.\n\n[Event \"b\"] 1. d4 *\nOr 1. c4 e5"),
            "Event=a; e2e4 | Event=b; {I prefer 1. d4.} d2d4 {Or 1. c4 e5}");
  EXPECT_EQ(summary("<p>1. 炮二平五 马8进7</p>\n<p>2. 马二进三</p>"), "{<p>} h2e2 h9g7 {</p>\n<p>} h0g2 {</p>}");
  EXPECT_EQ(summary("1. h2e2 h9g7\n黑方认输，红胜。"), "h2e2 h9g7 {黑方认输，红胜。} 1-0");
  EXPECT_THAT(summary("1. h2e2 h9g7\n以下 2. h0g2 i9h9"), HasSubstr("are taken for part of a remark"));
}

TEST(TextRecords, EachGameGetsItsOwnHeadingAndResult) {
  EXPECT_EQ(summary("第1局 甲甲 先负 乙乙\n1. h2e2\n第2局 丙丙 后胜 丁丁\n1. c3c4\n第三局\n1. g3g4"),
            "Title=第1局 甲甲 先负 乙乙; Red=甲甲; Black=乙乙; h2e2 0-1 | "
            "Title=第2局 丙丙 后胜 丁丁; Red=丁丁; Black=丙丙; c3c4 0-1 | Title=第三局; g3g4");
  EXPECT_EQ(summary("1. h2e2 h9g7\n结果: 红胜\n\n1. c3c4\n和棋\n1. g3g4"), "h2e2 h9g7 1-0 | c3c4 1/2-1/2 | g3g4");
  EXPECT_EQ(summary("红方: 甲\n1. h2e2\n结果: 黑胜\n红方: 乙\n1. c3c4\n\n结果: 和棋\n红方: 丙\n1. g3g4"),
            "Red=甲; h2e2 0-1 | Red=乙; c3c4 | Red=丙; g3g4 1/2-1/2");
  EXPECT_EQ(summary("顺炮\n1. h2e2 h7e7\n屏风马\n1. h2e2 h9g7"), "{顺炮} h2e2 h7e7 | {屏风马} h2e2 h9g7");
  EXPECT_EQ(summary("甲: 1. h2e2 h7e7\n乙: 1. h2e2 h9g7"), "{甲:} h2e2 h7e7 | {乙:} h2e2 h9g7");
  EXPECT_EQ(
      summary(
          "[Event \"a\"]\n1. h2e2 1-0\n====\n欢迎\nhttp://example.com/\n\n下一局很精彩。\n\n[Event \"b\"]\n1. c3c4 *"),
      "Event=a; h2e2 {欢迎\nhttp://example.com/} 1-0 | Event=b; {下一局很精彩。} c3c4");
  EXPECT_EQ(summary("红方姓名：甲\n浏览: 3\n（引言）\n1. 炮二平五\n（好）\n1. ………… 马８进７ 红胜"),
            "RedName=甲; Red=甲; {浏览: 3\n引言} h2e2 {好} h9g7 1-0");
}

TEST(TextRecords, WhatARemarkMentionsIsNotPlayed) {
  EXPECT_EQ(summary("1. h2e2\ng6g5 is one way.\n1... h9g7\n如改走卒7进1，红胜。"),
            "h2e2 {g6g5 is one way.} h9g7 {如改走卒7进1，红胜。}");
  for (const auto remark : {"红方出车。2.马二进三 是常见走法。", "以下是：马二进三，车9平8，红胜。"})
    EXPECT_THAT(summary(fmt::format("1. h2e2 h9g7\n{}", remark)),
                testing::StartsWith(fmt::format("h2e2 h9g7 {{{}}}f:2: warning", remark)));
  EXPECT_EQ(with_rooks("@ w\n1. i1h1\n终局：\n3k5/9/r8/9/9/9/9/9/7R1/4K4 b\n红胜"),
            "<w> i1h1 {终局：\n3k5/9/r8/9/9/9/9/9/7R1/4K4 b} 1-0");
  for (const auto heading : {"# name, moves, eval", "The game, FEN, and notes", "棋谱,请指点"})
    EXPECT_EQ(test::main_line(test::read(fmt::format("{}\n1. h2e2 h9g7\n2. h0g2", heading)).record()),
              "h2e2 h9g7 h0g2");
}

TEST(TextRecords, ProseWithinAHeaderDoesNotEndIt) {
  EXPECT_EQ(summary("[Event \"a\"] 好局\n[Red \"b\"]\n1. h2e2"), "Event=a; Red=b; {好局} h2e2");
  EXPECT_EQ(summary("{一} 二三\n[Event \"a\"]\n1. h2e2"), "Event=a; {一\n二三} h2e2");
  EXPECT_EQ(summary("第1局\u00A0甲 先胜 乙 2020年\n1. h2e2"),
            "Title=第1局 甲 先胜 乙 2020年; Red=甲; Black=乙; h2e2 1-0");
}

TEST(TextRecords, TitlesAndLabelsSayWhoPlayedAndWhoStarts) {
  EXPECT_EQ(summary("乙(黑) 胜 甲(红)\n1. h2e2"), "Title=乙(黑) 胜 甲(红); Red=甲; Black=乙; h2e2 0-1");
  EXPECT_EQ(summary("红方：甲 黑方：乙 结果：黑胜\n1. h2e2\n红方：想了很久"),
            "Red=甲; Black=乙; h2e2 {红方：想了很久} 0-1");
  EXPECT_EQ(summary("Đỏ: A\nKết quả: Đen thắng\n1. P2-5"), "Red=A; h2e2 0-1");
  EXPECT_EQ(summary("1. h2e2\n甲 先胜 乙\n\n1. c3c4\n丙 先负 丁"),
            "Title=甲 先胜 乙; Red=甲; Black=乙; h2e2 1-0 | Title=丙 先负 丁; Red=丙; Black=丁; c3c4 0-1");
  EXPECT_EQ(summary("第1局 甲 先胜 乙\n（缺）\n第2局 丙 先负 丁\n1. h2e2"),
            "Title=第2局 丙 先负 丁; Red=丙; Black=丁; {第1局 甲 先胜 乙\n缺} h2e2 0-1");
  EXPECT_EQ(summary("1. 炮二平五 红胜 1. 兵七进一 黑胜"), "h2e2 1-0 | c3c4 0-1");
  EXPECT_EQ(with_rooks("黑先\n@"), "Title=黑先; <b> ");
  EXPECT_EQ(with_rooks("@ b - - c9 \"1-0\";"), "<b> {c9 \"1-0\"}");
}

TEST(TextRecords, LinesWithoutNumbersAreToldApartByTheirMoves) {
  EXPECT_EQ(summary("h2e2 h9g7\nh0g2 i9h9\ni0h0"), "h2e2 h9g7 h0g2 i9h9 i0h0");
  EXPECT_EQ(summary("炮二平五\n马８进７\n马二进三"), "h2e2 h9g7 h0g2");
  EXPECT_EQ(summary("h2e2 h9g7\nc3c4 g6g5 # x\n\ng0e2 b7d7"), "h2e2 h9g7 | c3c4 g6g5 {x} | g0e2 b7d7");
  EXPECT_EQ(summary("h2e2 h9g7\nh0g2 i9h9\n\nh2e2 h7e7\ne2e6 d9e8\nh0g2 i9i8"),
            "h2e2 h9g7 h0g2 i9h9 | h2e2 h7e7 e2e6 d9e8 h0g2 i9i8");
  EXPECT_THAT(summary("h2e2 h9g7\nc3c4 g6g5"), HasSubstr("can go on with the game or start another"));
  EXPECT_THAT(summary("h2e2 h9g7 h0g2\nh2e2 h9g7 b0c2\nh2e2 h9h7\nc3c4"),
              testing::StartsWith("h2e2 h9g7 h0g2 | h2e2 h9g7 b0c2 | h2e2 | c3c4f:3: error: game 3"));
}

TEST(TextRecords, SpacesMayBeMissingOrInsideMoves) {
  for (const auto text : {"h2e2h9g7h0g2", "H2-E2H9-G7H0-G2", "h3e3h10g8h1g3", "C2.5H8+7H2+3",
                          "1 炮 二 平 五 马 8 进 7 2 马二 进三", "1.P2-5M8.7 2.M2.3"})
    EXPECT_EQ(summary(text), "h2e2 h9g7 h0g2") << text;
  EXPECT_THAT(typed_move_words("1. 马 二 进 三, h9g7h2e2 2.Pháo 2 bình 5! 1-0"),
              testing::ElementsAre("马二进三", "h9g7", "h2e2", "P2-5"));
}

TEST(TextRecords, TheWholeGameDecidesBetweenVietnameseAndWxf) {
  for (const auto text : {"1. P2-5 M8.7", "1. P2–5 m8.7", "1. Pháo 2 bình 5 Mã 8 tấn 7", "PHAO 2 BINH 5, ma 8 tien 7",
                          "Pha\u0301o hai bi\u0300nh na\u0306m Ma\u0303 8 ta\u0302\u0301n 7"})
    EXPECT_EQ(summary(text), "h2e2 h9g7") << text;
  EXPECT_EQ(summary("1. Tướng 5 tấn 1 Tượng 3 tấn 5 2. Tg5/1"), "e0e1 c9e7 e1e0");
  EXPECT_EQ(summary("1. B7.1 P8-5"), "c3c4 h7e7");
  const std::string start = "3k5/9/9/9/6P2/9/9/6C2/9/4K4 w\n";
  EXPECT_EQ(summary(start + "1. P3.2 Tg4.1"), "<w> g2g4 d9d8");
  EXPECT_EQ(summary(start + "1. P3.2 K4+1"), "<w> g5h5 d9d8");
  EXPECT_THAT(summary(start + "1. P3.2"), HasSubstr("also legal in Vietnamese"));
}

TEST(TextRecords, EveryNotationReadsBackAGameInAnyLayout) {
  Random random(17);
  for (int game = 0; game < 60; ++game) {
    const auto notation = Notation(game % std::size(kNotationNames));
    Position<Xiangqi> pos = Position<Xiangqi>::start();
    std::string text = "第1局\n";
    std::string line;
    std::vector<std::string> remarks;
    for (int ply = 0; ply < 120 && !pos.legal_moves().empty(); ++ply) {
      const auto moves = pos.legal_moves();
      const auto move = moves[random.below(moves.size())];
      if (ply % 2 == 0) text += fmt::format("{}. ", ply / 2 + 1);
      text += write_move(pos, move, notation) + (random.below(3) == 0 ? "\n" : " ");
      if (random.below(8) == 0) text += remarks.emplace_back(fmt::format("这是第{}处评注。", ply)) + '\n';
      line += (ply > 0 ? " " : "") + move.name();
      pos = pos.after(move);
    }
    const test::Reading reading = test::read(fmt::format("{0}\n{0}", text));
    ASSERT_EQ(reading.entries.size(), 2U) << text;
    EXPECT_EQ(reading.faults(), "") << text;
    for (const std::size_t index : {0, 1}) {
      EXPECT_EQ(test::main_line(reading.record(index)), line) << text;
      for (const std::string& remark : remarks) EXPECT_THAT(test::outline(reading.record(index)), HasSubstr(remark));
    }
  }
}

TEST(TextRecords, MovesThatYieldNoGameAreAnError) {
  for (const auto text :
       {"红方先走炮二平五然后黑方跳马。", "张三,李四,1-0,h2e2 h9g7", "[Event \"a\"]\n[Moves \"h2e2 h9g7\"]",
        "[Event \"a\"]\n(炮二平五亦可) *",
        "[DhtmlXQ][DhtmlXQ_length]9[/DhtmlXQ_length][DhtmlXQ_movelist][/DhtmlXQ_movelist][/DhtmlXQ]"}) {
    const test::Reading reading = test::read(text);
    ASSERT_EQ(reading.entries.size(), 1U) << text;
    EXPECT_TRUE(reading.entries[0].has_errors()) << text;
  }
  EXPECT_EQ(summary("日期: 2020\nB12 中炮进三兵"), "not a game record: it is text without tags or moves");
  EXPECT_EQ(with_rooks("i1h1 30 @ w\n"), "not a game record: it is an opening book");
}

TEST(TextRecords, AGamePastTheLimitOfTagsStaysOneGame) {
  std::string text;
  for (int tag = 0; tag < 10'050; ++tag) text += fmt::format("[T{} \"x\"]\n", tag);
  const test::Reading reading = test::read(fmt::format("{}[FEN \"{} w\"]\n1. i1h1 *", text, kRooks));
  EXPECT_EQ(reading.outlines(), "i1h1");
  EXPECT_THAT(reading.faults(), HasSubstr("more than the limit of 10000 tags"));
}

TEST(TextRecords, IccsIsWrittenAsOtherReadersNeedIt) {
  EXPECT_THAT(test::write(test::read("1. h2e2 h9g7").record(), {.notation = Notation::Iccs}).bytes,
              HasSubstr("[Format \"ICCS\"]\n\n1. H2-E2 H9-G7 *"));
  EXPECT_THAT(test::write(*test::read("1. e4").entries.at(0).record, {.notation = Notation::Iccs}).bytes,
              HasSubstr("1. e2e4"));
}

TEST(Tables, HaveAGameInEachRow) {
  for (const char separator : {',', ';', '\t'}) {
    std::string text =
        "对局~~~\n\n红方~Result~备注~着法\r\n\"甲 \"\"a\"\"\"~红胜~\"x\ny\"~1. 炮二平五 "
        "马８进７\n~~~\n~0-1~~c3c4~g6g5\n";
    std::ranges::replace(text, '~', separator);
    EXPECT_EQ(summary(text), "Red=甲 \"a\"; {对局\n备注: x\ny} h2e2 h9g7 1-0 | c3c4 g6g5 0-1") << separator;
  }
  EXPECT_EQ(with_rooks("@ b,1-0,a7b7 i1h1\n@ w;*;i1h1"), "<b> a7b7 i1h1 1-0 | <w> i1h1");
  EXPECT_EQ(with_rooks("Title,FEN\nMate,@ b\n"), "Title=Mate; <b> ");
  EXPECT_EQ(with_rooks("fen\tresult\tmoves\n@ b\t1-0\t['a7b7', 'i1h1']"), "<b> a7b7 i1h1 1-0");
  EXPECT_THAT(summary("red,moves\na,h2e2\nb,h2h3 h2h4\n"), HasSubstr("f:3: error: game 2: ply 2"));
  EXPECT_THAT(summary("red,moves\nb,c3c4\n\"a,h2e2\n"), HasSubstr("a quote in the row at line 3 is not closed"));
}

TEST(Pages, HaveTheirMovesInAScript) {
  const std::string block = "[DhtmlXQ][DhtmlXQ_red]甲[/DhtmlXQ_red][DhtmlXQ_movelist][/DhtmlXQ_movelist][/DhtmlXQ]\n";
  const std::string script = "<script>m = '[DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist]';</script>\n";
  for (const std::string& page : {block + script, script + block, block + "var DhtmlXQ_movelist = '77477062';"})
    EXPECT_EQ(summary(page), "Red=甲; h2e2 h9g7") << page;
  EXPECT_EQ(summary(block + "'[0_1_0]77477062[/0_1_0][0_2_1]7242[/0_2_1]' [DhtmlXQ_comment1]x[/DhtmlXQ_comment1]" +
                    block + script),
            "Red=甲; h2e2 {x} [h9g7] [h7e7] | Red=甲; h2e2 h9g7");
}

TEST(Pages, KeepATextGameBesideABlock) {
  const std::string block = "[DhtmlXQ][DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist][/DhtmlXQ]\n";
  EXPECT_EQ(summary(block + "1. 炮二平五 马8进7\n第二局\n1. 兵七进一 卒7进1\n"), "h2e2 h9g7 | Title=第二局; c3c4 g6g5");
}

TEST(Pages, MayHaveTheirGameAsText) {
  EXPECT_EQ(
      summary(
          "<html><style>p{}</style><h1>甲 先胜 乙</h1><!-- x > y --><p>1. 炮二平五&nbsp;<b>马8进7</b><br>红 < 黑</p>"),
      "Title=甲 先胜 乙; Red=甲; Black=乙; h2e2 h9g7 {红 < 黑} 1-0");
}

TEST(Pfc, EveryAttributeIsATagThatPgnCanHold) {
  EXPECT_EQ(with_rooks(R"(<n a:b="1" variant="2" m="@ w"/>)"), "a_b=1; variantText=2; <w> ");
}

TEST(Pfc, APostHasManyGames) {
  EXPECT_EQ(with_rooks("一\n<n m=\"@ w\"><n m=\"i1h1\"/></n>\n二\n<n m=\"@ b\"/>完"), "<w> {一} i1h1 | <b> {二\n完}");
}

TEST(Pfc, KeepsTheTreeAndTheTags) {
  const std::string record =
      "<n version=\"2\" win=\"0-1\" m=\"@ w\" red=\"甲\" create-time=\"2020\" c=\"a\nb < & c\">"
      "<n m=\"i1g1\" /><n m=\"i1h1\" default=\"true\" c=\"&quot;\"><n m=\"a7b7\"/></n></n>";
  for (const std::string& text :
       {"<?xml version=\"1.0\"?>" + record, "[pfchessrecord]<!--" + record + "-->[/pfchessrecord]"})
    EXPECT_EQ(with_rooks(text), "Red=甲; Date=2020; <w> {a\nb < & c} [i1h1 {\"} a7b7] [i1g1] 0-1");
  EXPECT_THAT(with_rooks(record.substr(0, record.size() - 12)), HasSubstr("truncated"));
}

}  // namespace
}  // namespace chuhe
