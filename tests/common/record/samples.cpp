#include "tests/common/record/samples.h"

#include <zlib.h>

#include "common/core/bytes.h"
#include "common/core/strings.h"
#include "common/record/formats/stored_game.h"
#include "tests/common/record/reading.h"

namespace chuhe::test {
namespace {

using namespace std::string_literals;

std::string counted(const std::string& bytes) { return u32(bytes.size()) + bytes; }
std::string gbk(std::string_view text) { return encode(text, Encoding::Gbk).bytes; }
std::string utf16(std::string_view text) { return encode(text, Encoding::Utf16Le).bytes; }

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

}  // namespace

std::string u32(std::size_t value) {
  std::string bytes;
  append_little_endian(bytes, std::uint32_t(value));
  return bytes;
}
void put(std::string& bytes, std::size_t at, const std::string& part) { bytes.replace(at, part.size(), part); }

std::string plain_xqf() {
  return write(read("[Red \"红\"] {序} 1. h2e2 {中炮} (1. g3g4) h9g7 1-0").record(), {.format = OutputFormat::Xqf})
      .bytes;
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

std::string old_cbl(bool compressed) {
  const auto empty_strings = [](std::size_t count) { return std::string(4 * count, '\0'); };
  const std::string stamps(38, '0');
  const PiecePoints slots = *to_piece_points(Position<Xiangqi>::start().setup());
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
  return "CCBridge\x15\0\0\0"s + u32(compressed ? 1 : 0) + u32(payload.size()) +
         (compressed ? packed.substr(0, size) : payload);
}

std::vector<std::string> tree_files() {
  return {plain_xqf(), enciphered_xqf(11), enciphered_xqf(18), cbr(1), cbr(2), cbl(), old_cbl(),
          kCbf,        kDhtmlXq,           kLongDhtmlXq};
}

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

}  // namespace chuhe::test
