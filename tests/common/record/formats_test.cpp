// Each format's reader, on files made here byte by byte, and each writer against its reader.

#include <gtest/gtest.h>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/record/formats/cbl.h"
#include "tests/common/record/reading.h"
#include "tests/common/record/samples.h"
#include "tests/support/positions.h"

namespace chuhe {
namespace {

using test::cbl, test::old_cbl, test::plain_xqf, test::put, test::read, test::server_files, test::tree_files, test::u32;

constexpr std::string_view kTree = "{序} [h2e2 {中炮} h9g7] [g3g4]";

/// A tree of random legal moves, some with text that each format has to escape.
Record<Xiangqi> random_record(std::uint64_t seed, std::size_t size, std::uint64_t branching) {
  const std::string texts[] = {"a}b{c", "&#125; &amp; <br> ||\n|", "(甲\n[Event \"x\"]\n%u4E00 \\u4E00",
                               "[/DhtmlXQ_comment] 堃"};
  Random random(seed);
  std::vector<Position<Xiangqi>> positions = {seed % 2 == 0 ? Position<Xiangqi>::start()
                                                            : test::sample_positions(40, seed).back()};
  Record<Xiangqi> record{.result = Outcome(seed % 4), .start = positions[0].setup()};
  record.tags.set("Red", "a\"]\\[红|");
  while (record.tree.move_count() < size && positions[0].count_legal_moves() > 0) {
    const auto parent = NodeId(random.below(branching) == 0 ? random.below(positions.size()) : positions.size() - 1);
    const auto moves = positions[parent].legal_moves();
    if (moves.empty()) continue;
    const auto move = moves[random.below(moves.size())];
    positions.push_back(positions[parent].after(move));
    if (const NodeId node = record.tree.add(parent, move); random.below(8) == 0)
      add_comment(record.tree, node, texts[random.below(4)]);
  }
  return record;
}

std::vector<WriteOptions> readable_outputs() {
  std::vector<WriteOptions> outputs = {
      {.format = OutputFormat::Xqf}, {.format = OutputFormat::DhtmlXq}, {.format = OutputFormat::Cbr}};
  for (const std::string_view name : kNotationNames) outputs.push_back({.notation = *parse_notation(name)});
  return outputs;
}

TEST(Formats, AllGiveTheSameTree) {
  for (const std::string& bytes : tree_files()) {
    const test::Reading reading = read(bytes);
    SCOPED_TRACE(in_quotes(bytes));
    EXPECT_EQ(reading.outlines() + reading.faults(), kTree);
    EXPECT_EQ(reading.record().tags["Red"], "红");
    EXPECT_EQ(reading.record().result, Outcome::RedWins);
    EXPECT_TRUE(reading.record().has_usual_start());
  }
}

TEST(Formats, ALibrarysOwnTextBecomesTags) {
  for (const std::string& bytes : {cbl(), old_cbl()}) {
    const test::Reading reading = read(bytes);
    EXPECT_EQ(reading.record().tags["Library"], "橘中秘");
    EXPECT_EQ(reading.record().tags["LibraryDescription"], "明 朱晋桢");
  }
  std::string two_games = cbl();
  put(two_games, 66624, u32(7));
  const test::Reading reading = read(two_games);
  EXPECT_EQ(reading.record(1).tags["Library"], "橘中秘");
  EXPECT_EQ(reading.record(1).tags["LibraryDescription"], "");
}

TEST(Formats, GameServersAreToldByContent) {
  for (const std::string& bytes : server_files())
    EXPECT_EQ(read(bytes).outlines() + read(bytes).faults(), "h2e2 h9g7") << in_quotes(bytes);
  const test::Reading mxq = read(server_files()[0]);
  EXPECT_EQ(mxq.record().result, Outcome::BlackWins);
  EXPECT_EQ(mxq.record().tags["Black"], "b");
}

TEST(Formats, ATruncatedFileIsNamedAsSuch) {
  for (const std::string& bytes : tree_files())
    for (const std::size_t size : {bytes.size() / 2, bytes.size() - 9})
      EXPECT_NE(read(bytes.substr(0, size)).faults().find("truncated"), std::string::npos) << size << in_quotes(bytes);
  const char* const names[] = {"", "", "", "a.chn", "a.CCM", "a.ccm"};
  for (std::size_t i = 0; i < std::size(names); ++i) {
    const test::Reading reading =
        read(server_files()[i].substr(0, server_files()[i].size() - (i < 2 ? 9 : 2)), names[i]);
    EXPECT_EQ(reading.outlines(), "h2e2") << i;
    EXPECT_NE(reading.faults().find("truncated"), std::string::npos) << i;
  }
}

TEST(Formats, AForeignFileIsNamedAsSuch) {
  EXPECT_EQ(read("").faults(), "the file is empty");
  EXPECT_EQ(read("PK\3\4....", "a.xqf").faults(), "not a game record: it is a ZIP archive");
  EXPECT_EQ(read("Shopping:\n1. tea\n2. rice {white}\n").faults(),
            "not a game record: it is text without tags or moves");
  EXPECT_EQ(read(std::string(700, '\0')).faults(), "not a game record in any known format");
}

TEST(Formats, WhateverDamageLeavesCanBeWrittenAndRead) {
  std::vector<std::string> files = tree_files();
  for (const std::string& bytes : server_files()) files.push_back(bytes);
  for (const WriteOptions& options : readable_outputs())
    files.push_back(test::write(random_record(3, 30, 4), options).bytes);
  Random random(5);
  for (const std::string& file : files)
    for (int round = 0; round < 60; ++round) {
      std::string bytes = file;
      for (int i = random.between(1, 3); i > 0; --i)
        bytes[bytes.size() - 1 - random.below(std::min<std::size_t>(bytes.size(), round % 2 ? 150 : 1100))] =
            char(random.next());
      for (const RecordEntry& entry : read(bytes).entries) {
        if (!entry.record) continue;
        ASSERT_EQ(read(test::write(*entry.record).bytes).outlines(), test::outline(*entry.record)) << printable(bytes);
      }
    }
}

TEST(Formats, DhtmlXqFindsEarlyPliesFromDeepLines) {
  // Each line leaves the one before at its second move. Walking back line by line would take minutes.
  constexpr int kLines = 100'000;
  const char* const cycle[] = {"1927", "1022", "2719", "2210"};
  const auto moves = [&](int line) { return cycle[line % 4] + std::string(line % 2 == 0 ? "8384" : "8685"); };
  std::string text = "[DhtmlXQ][DhtmlXQ_movelist]" + moves(0);
  for (int line = 1; line < kLines; ++line)
    text += fmt::format("[DhtmlXQ_move_{}_{}_{}]{}", line - 1, line + 1, line, moves(line));
  for (int ply = 1; ply <= kLines; ++ply) text += fmt::format("[DhtmlXQ_comment{0}_{1}]{1}", kLines - 1, ply);
  const test::Reading reading = read(text + "[/DhtmlXQ]");
  ASSERT_EQ(reading.faults(), "");
  const auto& tree = reading.record().tree;
  NodeId node = tree.first_child(kRoot);
  for (int ply = 1; ply <= kLines; ++ply, node = tree.next_sibling(tree.first_child(node)))
    ASSERT_EQ(tree.annotation(node).comment, std::to_string(ply));
}

TEST(Formats, DhtmlXqDropsNoValueSilently) {
  const test::Reading reading =
      read("[DhtmlXQ_result]超时[DhtmlXQ_result]<br />[DhtmlXQ_movelist]7747[DhtmlXQ_movelist]1747[/DhtmlXQ]");
  EXPECT_EQ(reading.record().tags["ResultText"], "超时");
  EXPECT_EQ(reading.outlines() + reading.faults(),
            "h2e2f:1: warning: game 1: the field 'movelist' is repeated, and its later value is dropped: '1747'\n");
}

TEST(Formats, AnIllegalMoveCostsItsSubtree) {
  std::string bytes = plain_xqf();
  ++bytes[1024 + 8 + 2 + 1];  // h2e2 becomes h2e3
  EXPECT_EQ(read(bytes).outlines(), "{序} g3g4");
  EXPECT_EQ(read(bytes).faults(),
            "f: offset 1034: error: game 1: ply 1: 'h2e3' is illegal: the cannon cannot move from h2 to e3; dropped "
            "with the 1 move after it\n");
}

TEST(Formats, RoundTripsKeepTreeOrderAndText) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const Record<Xiangqi> record = random_record(seed, seed * 5, 4);
    for (const WriteOptions& options : readable_outputs()) {
      const WrittenRecord written = test::write(record, options);
      const test::Reading reading = read(written.bytes);
      SCOPED_TRACE(printable(written.bytes));
      ASSERT_EQ(reading.outlines() + reading.faults(), test::outline(record));
      EXPECT_TRUE(reading.record().tags == record.tags && reading.record().result == record.result);
      EXPECT_TRUE(reading.record().start.board == record.start.board &&
                  reading.record().start.side_to_move == record.start.side_to_move);
      for (const FormatLoss& loss : written.losses) EXPECT_NE(loss.message.find("counters"), std::string::npos);
    }
  }
}

/// `losses` gets those of the games and of the library, a line each.
std::string library_of(const std::vector<Record<Xiangqi>>& games, std::string& losses) {
  CblWriter library("unnamed");
  for (const Record<Xiangqi>& game : games) {
    WrittenRecord written = test::write(game, {.format = OutputFormat::Cbl});
    const std::vector<FormatLoss> more = library.add(game.tags, written.bytes).value();
    written.losses.insert(written.losses.end(), more.begin(), more.end());
    for (const FormatLoss& loss : written.losses) losses += loss.message + '\n';
  }
  return library.bytes();
}

TEST(Formats, ALibraryOfAnySizeReadsBackInOrder) {
  // The directory has room for 128, 256, 512 or 1,024 games, or else for just as many as there are.
  for (const auto& [count, capacity] : {std::pair(0, 128), {1, 128}, {129, 256}, {513, 1024}, {1030, 1030}}) {
    std::vector<Record<Xiangqi>> games(count);
    for (int i = 0; i < std::min(count, 8); ++i) games[i] = random_record(i, 100 * i, 4);  // up to three blocks
    for (int i = 0; i < count; ++i) games[i].tags.set("Title", fmt::format("第{}局", i));
    std::string losses;
    const std::string bytes = library_of(games, losses);
    EXPECT_EQ(bytes.substr(60, 4), u32(capacity));
    EXPECT_EQ((bytes.size() - 66624 - 276 * capacity) % 4096, 0U);
    const test::Reading reading = read(bytes);
    ASSERT_EQ(std::ssize(reading.entries), count);
    EXPECT_EQ(reading.faults(), "");
    for (int i = 0; i < count; ++i) {
      EXPECT_EQ(test::outline(reading.record(i)), test::outline(games[i]));
      EXPECT_EQ(reading.record(i).tags["Title"], games[i].tags["Title"]);
      EXPECT_EQ(reading.record(i).tags["Library"], "unnamed");
    }
  }
}

TEST(Formats, ALibraryKeepsItsFirstGamesDetails) {
  const Record<Xiangqi> game = read(cbl()).record();
  Record<Xiangqi> stranger;
  stranger.tags.set("Library", "梅花谱");
  std::string losses;
  const std::string bytes = library_of({game, game, stranger}, losses);
  EXPECT_EQ(losses, "CBL cannot hold the tag Library\n");
  EXPECT_TRUE(read(bytes).record().tags == game.tags);
  // XiangQi Bridge knows a game by its GUID, which the directory repeats as text.
  const auto guid = [&](std::size_t index) { return bytes.substr(66624 + 276 * 128 + 4096 * index + 20, 16); };
  EXPECT_NE(guid(0), guid(1));
  EXPECT_EQ(decode(bytes.substr(66624 + 20, 6), Encoding::Utf16Le), fmt::format("{{{:02X}", std::uint8_t(guid(0)[3])));
}

TEST(Formats, CbrHoldsAnyCharacterAndCutsNoneInHalf) {
  Record<Xiangqi> record = read("[ECCO \"C70\"][FEN \"3k5/9/9/9/9/9/9/9/9/RRR1K4 b - - 0 37\"] {Nguyễn 𠀀} *").record();
  record.tags.set("Red", std::string(30, 'a') + "𠀀");
  const WrittenRecord written = test::write(record, {.format = OutputFormat::Cbr});
  ASSERT_EQ(written.losses.size(), 1U);
  EXPECT_TRUE(written.losses[0].message.starts_with("CBR holds 62 bytes of the tag Red"));
  const Record<Xiangqi> again = read(written.bytes).record();
  EXPECT_EQ(again.tags["Red"], std::string(30, 'a'));
  EXPECT_EQ(again.tags["ECCO"], "C70");
  EXPECT_TRUE(again.start == record.start);
  EXPECT_EQ(test::outline(again), "{Nguyễn 𠀀}");
}

TEST(Formats, APositionPerLine) {
  const auto lines = [](const std::string& pgn, OutputFormat format) {
    return test::write(*read(pgn).entries.at(0).record, {.format = format});
  };
  const std::string ending = "[FEN \"3k5/9/9/9/9/9/9/9/9/R3K4 b - - 4 9\"] 9... d9d8 10. a0d0 (10. a0a1) 1-0";
  EXPECT_EQ(lines(ending, OutputFormat::Epd).bytes,
            "3k5/9/9/9/9/9/9/9/9/R3K4 b - - hmvc 4; fmvn 9; sm d9d8; c9 \"1-0\";\n"
            "9/3k5/9/9/9/9/9/9/9/R3K4 w - - hmvc 5; fmvn 10; sm a0d0; c9 \"1-0\";\n"
            "9/3k5/9/9/9/9/9/9/9/3RK4 b - - hmvc 6; fmvn 10; c9 \"1-0\";\n");
  EXPECT_EQ(lines("3k5/9/9/9/9/9/9/9/9/R3K4 b - - fmvn 9; hmvc 4;", OutputFormat::Fen).bytes,
            "3k5/9/9/9/9/9/9/9/9/R3K4 b - - 4 9\n");
  EXPECT_EQ(lines(ending, OutputFormat::Fen).losses.size(), 1U);
  EXPECT_EQ(lines("[FEN \"9/9/9/9/9/9/9/9/9/R8 w\"] 1. a0a1 *", OutputFormat::Fen).bytes,
            "9/9/9/9/9/9/9/9/9/R8 w - - 0 1\n9/9/9/9/9/9/9/9/R8/9 b - - 0 1\n");
  EXPECT_EQ(lines("1. Nf3 e5 *", OutputFormat::Epd).bytes.substr(43, 36), " w KQkq - hmvc 0; fmvn 1; sm Nf3;\nrn");
}

TEST(Formats, NoDepthNeedsRecursion) {
  // The horses go to and fro, and each move is the alternative to a soldier's: variations nest 100,000 deep.
  const char* const cycle[] = {"b0c2", "b9c7", "c2b0", "c7b9"};
  Record<Xiangqi> record;
  for (NodeId node = kRoot, ply = 0; ply < 100'000; ++ply) {
    record.tree.add(node, test::move(ply % 2 == 0 ? "i3i4" : "i6i5"));
    node = record.tree.add(node, test::move(cycle[ply % 4]));
  }
  for (const OutputFormat format : {OutputFormat::Pgn, OutputFormat::Xqf, OutputFormat::Cbr, OutputFormat::DhtmlXq})
    EXPECT_TRUE(read(test::write(record, {.format = format}).bytes).outlines() == test::outline(record));
}

TEST(Formats, WritersSayWhatTheyCannotHold) {
  const test::Reading reading = read("[Red \"一二三四五六七八\"][Mood \"车\"] 1. h2e2 $1 {x}");
  const auto losses = [&](const WriteOptions& options) {
    std::string text;
    for (const FormatLoss& loss : test::write(reading.record(), options).losses) text += loss.message + '\n';
    return text;
  };
  EXPECT_EQ(
      losses({.format = OutputFormat::Xqf}),
      "XQF holds 15 bytes of the tag Red: '一二三四五六七八' is cut to '一二三四五六七'\nXQF cannot hold the tag Mood\n"
      "XQF cannot hold annotation glyphs, or comments before a move; those of 1 move join the comment after it\n");
  EXPECT_EQ(losses({.encoding = Encoding::Big5}),
            "big5 cannot hold the characters '车'; each is written as ?. The encoding big5-hkscs has them\n");
  EXPECT_EQ(write_record(Record<Chess>(), {.format = OutputFormat::Xqf}).error().message,
            "XQF cannot hold a game of chess");
  const Record<Xiangqi> surplus{.start = *parse_setup<Xiangqi>("3k5/9/9/9/9/9/9/9/9/RRR1K4")};
  EXPECT_FALSE(write_record(surplus, {.format = OutputFormat::Xqf}));
  EXPECT_TRUE(read(test::write(surplus, {.format = OutputFormat::DhtmlXq}).bytes).record().start == surplus.start);
}

TEST(Formats, OlderProgramsGetNoCharacterOfFourBytes) {
  const test::Reading reading = read("[Red \"Nguyễn 䶮\"] 1. h2e2 {红方ễ𠀀}");
  for (const WriteOptions& options : {WriteOptions{.format = OutputFormat::Xqf},
                                      {.format = OutputFormat::Xqf, .encoding = Encoding::Gb18030},
                                      {.encoding = Encoding::Gb18030, .legacy = true}}) {
    const WrittenRecord written = test::write(reading.record(), options);
    ASSERT_EQ(written.losses.size(), 1U);
    EXPECT_EQ(written.losses[0].message, "gbk cannot hold the characters 'ễ𠀀'; each is written as ?");
    EXPECT_EQ(read(written.bytes).record().tags["Red"], "Nguy?n 䶮");
  }
  const WrittenRecord page =
      test::write(reading.record(), {.format = OutputFormat::DhtmlXq, .encoding = Encoding::Gbk});
  EXPECT_TRUE(page.losses.empty());
  EXPECT_EQ(read(page.bytes).outlines(), reading.outlines());
}

TEST(Formats, JsonListsTheTreeInPreOrder) {
  const test::Reading reading = read("[Red \"a\\\"\"] {i} 1. h2e2 ({p} 1. g3g4 $1) h9g7 {c\n\"} 1-0");
  EXPECT_EQ(write_record(*reading.entries.at(0).record, {.format = OutputFormat::Json}, {"a\xFF", 2})->bytes,
            "{\"version\":1,\"source\":\"a\uFFFD\",\"index\":2,\"game\":\"xiangqi\",\"fen\":\"" +
                to_fen(Position<Xiangqi>::start()) +
                R"(","result":"1-0","tags":{"Red":"a\""},"comment":"i","moves":["h2e2","h9g7"],"nodes":[)"
                R"({"parent":null,"move":"h2e2","comment":""},{"parent":0,"move":"h9g7","comment":"c\n\""},)"
                R"({"parent":null,"move":"g3g4","comment":"","preface":"p","glyphs":[1]}]})"
                "\n");
}

}  // namespace
}  // namespace chuhe
