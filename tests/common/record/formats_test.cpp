// Each format's reader, on files made here byte by byte, and each writer against its reader.

#include <gtest/gtest.h>
#include <zlib.h>

#include "common/core/bytes.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/record/stored_game.h"
#include "tests/common/record/reading.h"
#include "tests/support/positions.h"

namespace chuhe {
namespace {

using namespace std::string_literals;
using test::read;

constexpr std::string_view kTree = "{序} [h2e2 {中炮} h9g7] [g3g4]";

std::string u32(std::size_t value) {
  std::string bytes;
  append_little_endian(bytes, std::uint32_t(value));
  return bytes;
}
std::string counted(const std::string& bytes) { return u32(bytes.size()) + bytes; }
std::string gbk(std::string_view text) { return encode(text, Encoding::Gbk).bytes; }
std::string utf16(std::string_view text) { return encode(text, Encoding::Utf16Le).bytes; }
void put(std::string& bytes, std::size_t at, const std::string& part) { bytes.replace(at, part.size(), part); }

std::string plain_xqf() {
  return test::write(read("[Red \"红\"] {序} 1. h2e2 {中炮} (1. g3g4) h9g7 1-0").record(),
                     {.format = OutputFormat::Xqf})
      .bytes;
}

/// These key bytes give 44 for pieces, 196 for origins, 52 for targets and 11163 for comments.
std::string enciphered_xqf(char version) {
  const std::string plain = plain_xqf();
  std::string bytes = plain.substr(0, 1024);
  put(bytes, 2, version + "\xBE\0\0\0\0\xE8\xD8\xBC\x84\xA5\x9C\xE7\xD8"s);
  for (int i = 0; i < 32; ++i) bytes[16 + i] = char(plain[16 + (version >= 12 ? i + 45 : i) % 32] + 44);
  const auto node = [&](int from, int to, int flags, const std::string& comment) {
    bytes += {char(from + 24 + 196), char(to + 32 + 52), char(flags | (comment.empty() ? 0x15 : 0x35)), 'x'};
    if (!comment.empty()) bytes += u32(comment.size() + 11163) + comment;
  };
  node(1, 2, 0x80, gbk("序"));
  node(72, 42, 0xC0, gbk("中炮"));
  node(79, 67, 0, "");
  node(63, 64, 0, "");
  for (std::size_t at = 1024; at < bytes.size(); ++at)
    bytes[at] = char(bytes[at] + ("[(C) Copyright Mr. Dong Shiwei.]"[at % 32] & "\xEC\xDC\xBE\x9C"[at % 4]));
  return bytes;
}

std::string cbr(int version) {
  const std::size_t base = version == 1 ? 1856 : 2112;
  std::string bytes(base + 102, '\0');
  put(bytes, 0, "CCBridge Record\0\0\0\0"s + char(version));
  put(bytes, version == 1 ? 948 : 1076, utf16("红") + "\0\0junk"s);
  bytes[base - 36] = 1;
  for (const auto square : Xiangqi::Square::all())
    if (const auto piece = Position<Xiangqi>::start().piece_on(square))
      bytes[base + 8 + square.flipped().index()] =
          char(16 + 16 * int(piece.color()) + "-7432615"[int(piece.type())] - '0');
  const auto point = [&](int file, int row) { return char(version == 1 ? 16 * file + row : 9 * row + file); };
  return bytes + "\4\0\0\0"s + counted(utf16("序")) + "\6\0"s + point(7, 7) + point(4, 7) + counted(utf16("中炮")) +
         "\1\0"s + point(7, 0) + point(6, 2) + "\1\0"s + point(6, 6) + point(6, 5);
}

/// A deleted game, then a live one.
std::string cbl() {
  std::string bytes(66624 + 3 * 276 + 4096, '\0');
  put(bytes, 0, "CCBridgeLibrary");
  put(bytes, 60, u32(3));
  put(bytes, 64, encode("橘中秘", Encoding::Utf16Le).bytes);
  put(bytes, 1088, encode("明\r\n朱晋桢", Encoding::Utf16Le).bytes);
  put(bytes, 66624, u32(5) + u32(0) + u32(1) + u32(cbr(1).size()));
  put(bytes, 66624 + 276, u32(7) + u32(1) + u32(1) + u32(cbr(2).size()));
  put(bytes, 66624 + 3 * 276, cbr(1));
  return bytes + cbr(2);
}

std::string old_cbl() {
  const auto empty_strings = [](std::size_t count) { return std::string(4 * count, '\0'); };
  const std::string stamps(38, '0');
  const Slots slots = *to_slots(Position<Xiangqi>::start().setup());
  std::string game;
  for (const auto square : slots) game += char(16 * (square.file() + 1) + 10 - square.rank());
  game += u32(1) + empty_strings(1) + u32(1) + empty_strings(5) + counted(gbk("红")) + empty_strings(1) + u32(1) +
          empty_strings(4) + counted(gbk("序||")) + '\1' + stamps + u32(3) +
          "\1\0\x77\x47..\2\0\x70\x62..\1\0\x66\x65.."s + gbk("中炮\r\n\r\n\r\n");
  const std::string payload = counted(gbk("橘中秘")) + empty_strings(4) + stamps + u32(1) + counted(gbk("明||朱晋桢")) +
                              u32(game.size() + 4) + game;
  std::string packed(1000, '\0');
  uLongf size = packed.size();
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(payload.data()),
           payload.size());
  return "CCBridge\x15\0\0\0"s + u32(1) + u32(payload.size()) + packed.substr(0, size);
}

constexpr const char* kCbf = R"(<?xml version="1.0" encoding="UTF-8"?>
<ChineseChessRecord><Head><Red>红</Red><Site/><RecordResult>1</RecordResult></Head><MoveList>
<Move value="00-00">&#x5E8F;</Move><Move value="77-47" branch="1"><![CDATA[中炮]]></Move>
<Move value="70-62" end="1"/><Move value='66-65' end="1"/></MoveList></ChineseChessRecord>)";

constexpr const char* kDhtmlXq = R"(<p>[DhtmlXQiFrame][DhtmlXQ_red]红[/DhtmlXQ_time]<br />
[DhtmlXQ_move_0_1_1]6665[/DhtmlXQ_move_0_1_1][dhtmlxq_RESULT]红先胜[/dhtmlxq_RESULT]
[DhtmlXQ_movelist]7747<wbr>70&nbsp;62[/DhtmlXQ_movelist][DhtmlXQ_comment0]%u5E8F||[/DhtmlXQ_comment0]
[DhtmlXQ_comment1]中炮[/DhtmlXQ_comment1][/DhtmlXQiFrame])";

constexpr const char* kLongDhtmlXq = R"([DhtmlXQ][DhtmlXQ_redname]红[/DhtmlXQ_redname][DhtmlXQ_result]W[/DhtmlXQ_result]
[DhtmlXQ_movelist]77479EZK0000 70622RXP0001 6665AAXA0000[/DhtmlXQ_movelist]
[DhtmlXQ_comment0]序[/DhtmlXQ_comment0][DhtmlXQ_comment1]中炮[/DhtmlXQ_comment1][/DhtmlXQ])";

std::vector<std::string> tree_files() {
  return {plain_xqf(), enciphered_xqf(11), enciphered_xqf(18), cbr(1), cbr(2), cbl(), old_cbl(),
          kCbf,        kDhtmlXq,           kLongDhtmlXq};
}

/// Each has the moves h2e2 h9g7. The last three were saved by Black.
std::vector<std::string> server_files() {
  std::string mxq;
  for (const std::string_view text : split("room,date,a-负-b,1500,1400,,,,,,,Moves,7C-4C,7J-6H,Ends", ','))
    mxq += char(gbk(text).size()) + gbk(text);
  std::string chn36 = "GL" + std::string(506 + 72, '\0');
  put(chn36, 364, u32(2));
  put(chn36, 508 + 14, "\x77\x74");
  put(chn36, 544 + 14, "\x07\x26");
  std::string chn32(188 + 64, '\0');
  put(chn32, 188 + 4, "\1\0\2\0\4\0\2"s);
  put(chn32, 220 + 4, "\1\0\x09\0\2\0\7"s);
  return {mxq,
          "1 2 26 32 1 2 7 2 4 0 1 0 6 32 0 9 7 7 6 0 2 0 ",
          chn36,
          chn32,
          "\1\0\0\1\4\2\2\1\0\0\1\2\x09\7"s,
          u32(0) + u32(0) + u32(2) + "\0\1\6\1\2\4\2\0\0\0\2\4\1\x09\2\7\0\0"s};
}

/// A tree of random legal moves, some with text that each format has to escape.
Record<Xiangqi> random_record(std::uint64_t seed, std::size_t size, std::uint64_t branching) {
  const std::string texts[] = {"a}b{c", "&#125; &amp; <br> ||\n|", "(甲\n[Event \"x\"]\n%u4E00 \\u4E00",
                               "[/DhtmlXQ_comment] 🩠"};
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
  std::vector<WriteOptions> outputs = {{.format = OutputFormat::Xqf}, {.format = OutputFormat::DhtmlXq}};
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

TEST(Formats, NoDepthNeedsRecursion) {
  // The horses go to and fro, and each move is the alternative to a soldier's: variations nest 100,000 deep.
  const char* const cycle[] = {"b0c2", "b9c7", "c2b0", "c7b9"};
  Record<Xiangqi> record;
  for (NodeId node = kRoot, ply = 0; ply < 100'000; ++ply) {
    record.tree.add(node, test::move(ply % 2 == 0 ? "i3i4" : "i6i5"));
    node = record.tree.add(node, test::move(cycle[ply % 4]));
  }
  for (const OutputFormat format : {OutputFormat::Pgn, OutputFormat::Xqf, OutputFormat::DhtmlXq})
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
  EXPECT_EQ(losses({.encoding = Encoding::Big5}), "big5 cannot hold the characters '车'; each is written as ?\n");
  EXPECT_EQ(write_record(Record<Chess>(), {.format = OutputFormat::Xqf}).error().message,
            "XQF cannot hold a game of chess");
  const Record<Xiangqi> surplus{.start = *parse_setup<Xiangqi>("3k5/9/9/9/9/9/9/9/9/RRR1K4")};
  EXPECT_FALSE(write_record(surplus, {.format = OutputFormat::Xqf}));
  EXPECT_TRUE(read(test::write(surplus, {.format = OutputFormat::DhtmlXq}).bytes).record().start == surplus.start);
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
