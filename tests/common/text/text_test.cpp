#include <gtest/gtest.h>

#include "common/core/line_splitter.h"
#include "common/core/random.h"
#include "common/text/binary_text.h"
#include "common/text/detect.h"
#include "common/text/line_ends.h"
#include "common/text/name_key.h"
#include "common/text/text_stream.h"

namespace chuhe {
namespace {

std::string bytes_of(std::string_view text, Encoding encoding) { return encode(text, encoding).bytes; }

std::string streamed(std::string bytes) {
  ByteSource source(std::move(bytes));
  TextStream stream(source);
  DecodedText decoded;
  while (stream.append_to(decoded)) continue;
  return decoded.text;
}

TEST(Encoding, HasTheKnownBytes) {
  EXPECT_EQ(bytes_of("炮二平五", Encoding::Big5), "\xAC\xB6\xA4\x47\xA5\xAD\xA4\xAD");
  EXPECT_EQ(bytes_of("炮二平五", Encoding::Gbk), "\xC5\xDA\xB6\xFE\xC6\xBD\xCE\xE5");
  EXPECT_EQ(decode("\xA5\x5D\xA5\x5C", Encoding::Big5), "包功");
  EXPECT_EQ(decode(bytes_of("a🩠€b", Encoding::Gb18030), Encoding::Gbk), "a🩠€b");
  EXPECT_EQ(parse_encoding("GB_2312"), Encoding::Gbk);
  EXPECT_FALSE(parse_encoding("ebcdic"));
}

TEST(Encoding, NamesWhatItCannotHold) {
  const Encoded encoded = encode("a车b车俥", Encoding::Big5);
  EXPECT_EQ(encoded.bytes, "a?b??");
  EXPECT_EQ(encoded.missing, "车俥");
  EXPECT_EQ(prefix_that_fits("a红黑", 4, Encoding::Gbk), "a红");
}

TEST(Encoding, ReadsAndWritesHongKongsBig5) {
  const std::string bytes = "\x90\x68\xFB\x69\xC6\xA1\xA1\xE3\x88\x66\x87\x45";
  EXPECT_EQ(decode(bytes, Encoding::Big5), "邨堃①～Ê𧉧");
  EXPECT_EQ(bytes_of("邨堃①～Ê𧉧", Encoding::Big5Hkscs), bytes);
  EXPECT_EQ(encode("邨堃①～", Encoding::Big5).missing, "邨堃");
  EXPECT_EQ(parse_encoding("Big5-HKSCS"), Encoding::Big5Hkscs);
}

TEST(Encoding, WritesBackEveryCharacterOfTwoBytes) {
  for (const Encoding encoding : {Encoding::Gbk, Encoding::Big5Hkscs})
    for (int code = 0x8140; code < 0xFEFF; ++code) {
      std::string text;
      if ((code & 0xFF) < 0x40 || append_decoded(text, std::string{char(code >> 8), char(code)}, encoding) > 0)
        continue;
      // Four codes of Big5-HKSCS are a letter and an accent.
      if (text.ends_with("\u0304") || text.ends_with("\u030C")) continue;
      ASSERT_EQ(decode(bytes_of(text, encoding), encoding), text) << std::hex << code;
    }
}

TEST(Encoding, ABadByteCostsOneCharacter) {
  std::string text;
  EXPECT_EQ(append_decoded(text, "\xC5\"]\xC5\xDA\xC5", Encoding::Gbk), 2U);
  EXPECT_EQ(text, "\uFFFD\"]炮\uFFFD");
  EXPECT_EQ(decode("a\xED\xA0z", Encoding::Utf8), "a\uFFFD\uFFFDz");
}

TEST(Encoding, AnyBytesDecodeToValidText) {
  Random random(3);
  for (int round = 0; round < 700; ++round) {
    std::string bytes(random.below(24), '\0');
    for (char& byte : bytes) byte = char(random.next());
    std::string again;
    EXPECT_EQ(append_decoded(again, decode(bytes, Encoding(round % 8)), Encoding::Utf8), 0U) << to_hex_dump(bytes);
  }
}

TEST(Detection, GoesByCommonCharacters) {
  for (const auto text : {"炮二平五", "馬８進７", "[Red \"呂欽\"]", "紅方先手，黑方應以屏風馬。"})
    for (const Encoding encoding : {Encoding::Utf8, Encoding::Gb18030, Encoding::Big5})
      EXPECT_EQ(detect_encoding(bytes_of(text, encoding)), encoding) << text;
  for (const Encoding encoding : {Encoding::Utf16Le, Encoding::Utf16Be, Encoding::Windows1252})
    EXPECT_EQ(detect_encoding(bytes_of("[White \"Hübner, René\"]", encoding)), encoding);
  EXPECT_EQ(detect_encoding("炮二平五 马８进７ \xE9"), Encoding::Utf8);
}

TEST(Detection, KnowsShortNamesInEitherCodePage) {
  for (const auto text : {"[Site \"彩虹邨\"]", "[Red \"黃學堃\"]", "[Red \"林嘉峯\"]", "[Black \"林進強\"]",
                          "{紅方嘅車走咗}", "[Red \"錢洪發\"]"})
    for (const Encoding encoding : {Encoding::Big5Hkscs, Encoding::Gbk})
      EXPECT_EQ(streamed(bytes_of(text, encoding)), text) << to_string(encoding);
  for (const auto text : {"炮打边城", "加拿大满地可"}) EXPECT_EQ(streamed(bytes_of(text, Encoding::Gbk)), text);
}

TEST(NameKey, IgnoresScriptWidthSpacesCaseAndAccents) {
  const std::pair<const char*, const char*> same[] = {{"许银川", "許銀川"},
                                                      {"呂  欽", "吕\u3000钦"},
                                                      {"于幼华", "於幼華"},
                                                      {"锺峰", "鍾峯"},
                                                      {"卫", "衞"},
                                                      {"ＨＵ Rong hua", "hu ronghua"},
                                                      {"NGUYỄN Đức Vương", "nguyen duc vuong"},
                                                      {"Nguye\u0302\u0303n", "Nguyễn"},
                                                      {"Hübner Łukasz", "hubner lukasz"},
                                                      {"ТАЛЬ", "таль"}};
  for (const auto& [a, b] : same) EXPECT_EQ(name_key(a), name_key(b)) << a;
  EXPECT_NE(name_key("杨官璘"), name_key("楊官麟"));
  EXPECT_NE(name_key("v1.2"), name_key("v12"));
}

TEST(Detection, KnowsGbkNamesThatAreValidUtf8) {
  for (const auto text : {"[Red \"郑惟桐\"]", "[Red \"郑惟桐\"][Black \"郑一泓\"]"})
    EXPECT_EQ(streamed(bytes_of(text, Encoding::Gbk)), text);
  for (const auto text : {"[White \"Тимман\"]", "[White \"Таль\"]", "[Red \"Vương\"]", "[White \"Kožíšek\"]", "½-½"})
    EXPECT_EQ(streamed(text), text);
}

TEST(Detection, KnowsWesternPunctuation) {
  const std::string text = "1. e4 {a draw – “dull”} ± ½-½\n";
  EXPECT_EQ(streamed(bytes_of(text, Encoding::Windows1252)), text);
}

TEST(Detection, ReadsPastKanaToTheMoves) {
  std::string text = "{";
  for (int i = 0; i < 10; ++i) text += "シャンチーをたのしむ";
  text += "}";
  for (int i = 0; i < 20; ++i) text += " 炮二平五 马８进７";
  EXPECT_EQ(detect_encoding(bytes_of(text, Encoding::Gbk)), Encoding::Gb18030);
}

TEST(Detection, KnowsLatinNames) {
  for (const auto name : {"René", "Sämisch", "O´Kelly", "Élo", "Bjørn Bø", "Hübner", "Ståhlberg", "Pérez García"}) {
    const std::string text = fmt::format("[White \"{}\"]\n1. e4 *\n", name);
    for (const Encoding encoding : {Encoding::Utf8, Encoding::Windows1252})
      EXPECT_EQ(streamed(bytes_of(text, encoding)), text) << to_string(encoding);
  }
}

TEST(Detection, OneOddLatinNameDoesNotMakeAFileChinese) {
  const std::string odd = "[White \"Conceição\"]\n1. e4 *\n";
  const std::string text = odd + "[White \"Hübner, René\"]\n[Black \"Pérez García\"]\n1. d4 *\n" + odd;
  EXPECT_EQ(streamed(bytes_of(text, Encoding::Windows1252)), text);
}

TEST(Detection, KeepsTheExpectedCodePageUnlessTheTextShowsAnother) {
  const std::string either = bytes_of("材", Encoding::Gbk);  // 第 in Big5
  for (const Encoding expected : {Encoding::Gb18030, Encoding::Big5}) {
    EXPECT_EQ(detect_encoding(either, expected), expected);
    for (const Encoding encoding : {Encoding::Utf8, Encoding::Gb18030, Encoding::Big5})
      EXPECT_EQ(detect_encoding(bytes_of("馬８進７", encoding), expected), encoding);
  }
}

TEST(TextStream, NeverCutsACharacter) {
  std::string text = "1.炮二平五";
  while (text.size() < 300'000) text += "馬８進７🩠x";
  for (const Encoding encoding : {Encoding::Utf8, Encoding::Gb18030})
    EXPECT_TRUE(streamed(bytes_of(text, encoding)) == text) << to_string(encoding);
  EXPECT_TRUE(streamed(bytes_of("\uFEFF" + text, Encoding::Utf16Be)) == "\uFEFF" + text);
}

TEST(TextStream, FollowsTheEncodingsOfJoinedFiles) {
  const std::string game = "[Red \"呂欽\"]\n[Black \"趙國榮\"]\n1. 炮二平五 馬８進７ *\n";
  const std::string ascii(100'000, '\n');
  EXPECT_TRUE(streamed("[a]x" + ascii + bytes_of(game, Encoding::Big5) + game + bytes_of(game, Encoding::Gbk)) ==
              "[a]x" + ascii + game + game + game);
}

TEST(LineEnds, AllKindsBecomeOne) {
  EXPECT_EQ(with_line_ends("a\nb\r\nc\rd\r\r\n", "\r\n"), "a\r\nb\r\nc\r\nd\r\n");
  EXPECT_EQ(count_line_ends("a\nb\r\nc\r\rd"), 4U);
}

TEST(LineSplitter, GivesTheSameLinesWhereverABlockEnds) {
  const std::string_view text = "a\r\nb\r\rtoo long\n\nlast";
  for (std::size_t cut = 0; cut <= text.size(); ++cut) {
    LineSplitter splitter(4);
    std::vector<std::string> lines = splitter.add(text.substr(0, cut));
    for (const std::string& line : splitter.add(text.substr(cut))) lines.push_back(line);
    EXPECT_EQ(lines, (std::vector<std::string>{"a", "b", "", "too ", ""})) << cut;
    EXPECT_EQ(splitter.finish(), "last");
    EXPECT_EQ(splitter.finish(), std::nullopt);
  }
}

TEST(BinaryText, Base64ReadsBackAtEveryLength) {
  Random random(5);
  for (std::string bytes; bytes.size() < 130; bytes += char(random.next()))
    ASSERT_EQ(from_base64(to_base64(bytes)), bytes) << to_hex_dump(bytes);
}

TEST(BinaryText, Base64) {
  EXPECT_EQ(to_base64(""), "");
  EXPECT_EQ(to_base64("fooba"), "Zm9vYmE=\n");
  EXPECT_EQ(to_base64(std::string(58, '\xFF')), std::string(76, '/') + "\n/w==\n");
  EXPECT_EQ(from_base64("Zm9v\r\nYg"), "foob");
  EXPECT_EQ(from_base64("Zg==\nZg==\n"), "ff");
  EXPECT_EQ(from_base64("Zm9v\n*").error().message, "line 2 has '*' where Base64 should be");
  EXPECT_EQ(from_base64("-_8"), "\xFB\xFF");
  EXPECT_FALSE(from_base64("Zm9vY"));
}

TEST(BinaryText, HexDump) {
  EXPECT_EQ(to_hex_dump("XQ\n3456789abcdef\xFF"),
            "0000:0000  58 51 0A 33 34 35 36 37-38 39 61 62 63 64 65 66  XQ.3456789abcdef\n"
            "0000:0010  FF                                               .\n");
}

}  // namespace
}  // namespace chuhe
