#include "common/text/detect.h"

#include <algorithm>
#include <bitset>
#include <cstdlib>

#include "common/core/strings.h"
#include "common/notation/characters.h"

namespace chuhe {
namespace {

/// Characters that records often have, in both scripts: surnames, given names, places and events, and the game.
constexpr std::string_view kUsualCharacters =
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖田董袁潘于於蒋蔣蔡余"
    "杜叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟鍾谭譚陆陸汪范金石廖贾賈夏韦韋傅方白邹鄒孟熊秦邱江尹薛阎閻段雷侯龙龍史陶黎贺賀"
    "顾顧毛郝龚龔邵万萬钱錢严嚴武戴莫孔向汤湯洪赖賴庄莊柳阮"
    "文明华華国國建志伟偉强強永德荣榮忠春海天俊杰傑庆慶锦錦耀光宏嘉玉英"
    "北京上广廣东東西南河湖山川浙港澳台臺省市县縣区區村队隊全赛賽杯盃第轮輪届屆年月日个個人团團体體的是不了有在"
    "象棋红紅黑先后後胜勝负負和局中残殘开開着著车車马馬炮兵卒将將帅帥士相进進退平一二三四五六七八九１２３４５６７８９";

/// The evidence that overrules an expected encoding: one move in Big5 or GBK, or three Chinese characters in UTF-8.
constexpr int kClearCodePage = 16;
constexpr int kClearUtf8 = 6;

/// The index of the next byte beyond ASCII, or the size.
std::size_t skip_ascii(std::string_view bytes, std::size_t from = 0) {
  return std::find_if(bytes.begin() + from, bytes.end(), [](char c) { return std::uint8_t(c) >= 0x80; }) -
         bytes.begin();
}

unsigned byte_at(std::string_view bytes, std::size_t i) { return i < bytes.size() ? std::uint8_t(bytes[i]) : 0; }
bool is_letter_at(std::string_view bytes, std::size_t i) { return (byte_at(bytes, i) | 0x20) - 'a' < 26; }

/// Some GBK names, such as 郑惟桐, are valid UTF-8, but only as a jumble of alphabets that no ASCII letter touches.
bool has_only_gbk_names(std::string_view bytes) {
  bool jumbled = false;
  for (std::size_t i = skip_ascii(bytes); i < bytes.size(); i = skip_ascii(bytes, i + 1)) {
    const unsigned first = byte_at(bytes, i);
    if (first > 0xD7 || byte_at(bytes, i + 1) < 0xA1 || is_letter_at(bytes, i - 1) || is_letter_at(bytes, i + 2))
      return false;
    jumbled |= byte_at(bytes, i + 2) >= 0x80 && byte_at(bytes, i + 2) != first;
    ++i;
  }
  return jumbled;
}

/// Negative unless the text is UTF-8. Valid characters count for it, so that one damaged byte does not make a file GBK.
std::int64_t utf8_evidence(std::string_view bytes) {
  if (without_byte_order_mark(bytes).size() < bytes.size()) return kClearUtf8;
  if (has_only_gbk_names(bytes)) return -1;
  std::int64_t evidence = 0;
  for (std::size_t i = skip_ascii(bytes); i < bytes.size() && evidence > -8 * kClearUtf8;) {
    const Character character = first_character(bytes.substr(i));
    evidence += character.stray() ? -kClearUtf8 : int(character.length) - 1;
    i = skip_ascii(bytes, i + character.length);
  }
  return evidence;
}

/// A bit for each two-byte code, which is set for `kUsualCharacters`.
std::bitset<0x10000> usual_codes(Encoding encoding) {
  const std::string bytes = encode(kUsualCharacters, encoding, [](char32_t) { return std::string("  "); }).bytes;
  std::bitset<0x10000> codes;
  for (std::size_t i = 0; i < bytes.size(); i += 2) codes.set(byte_at(bytes, i) << 8 | byte_at(bytes, i + 1));
  return codes;
}

/// Roughly the logarithm of how much commoner a code is in Big5 text than in GBK text. Big5 has its common characters
/// under the first bytes A4-C6, and Hong Kong's below A1 and from FA. GBK has its common ones under B0-D7 with a second
/// byte from A1, and traditional ones scattered over the rest.
int big5_weight(unsigned first, unsigned second) {
  static const auto usual_in_gbk = usual_codes(Encoding::Gbk);
  static const auto usual_in_big5 = usual_codes(Encoding::Big5);
  const bool low = second <= 0x7E;
  if (!low && second < 0xA1) return -6;  // Big5 has no such code
  if (usual_in_gbk[first << 8 | second]) return -5;
  // Most files are in simplified Chinese, so a common character of GBK never counts for Big5.
  if (!low && first >= 0xB0 && first <= 0xD7) return first <= 0xC6 ? 0 : -3;
  if (usual_in_big5[first << 8 | second]) return 8;
  if (first < 0xA1) return -4;
  if (first > 0xC6) return first >= 0xFA ? 1 : -2;
  if (low) return first <= 0xA7 ? 6 : 3;
  return first <= 0xA3 ? -1 : first == 0xA9 ? 0 : 3;  // A9 is GBK's box drawing, which comments use for diagrams
}

/// What the bytes beyond ASCII say about text that is not Unicode.
struct CodePageEvidence {
  std::int64_t latin = 0;  ///< positive for Windows-1252, negative for Chinese
  std::int64_t big5 = 0;   ///< positive for Big5, negative for GBK
};

CodePageEvidence code_page_evidence(std::string_view bytes) {
  constexpr int kSettled = 100;  // about four moves
  CodePageEvidence evidence;
  for (std::size_t i = skip_ascii(bytes); i < bytes.size(); i = skip_ascii(bytes, i + 1)) {
    const unsigned first = byte_at(bytes, i);
    const unsigned second = byte_at(bytes, i + 1);
    if (second < 0x40) {  // no Chinese character ends so
      evidence.latin += 2;
      continue;
    }
    // An accented letter stands among ASCII ones. A1-BF are signs, and begin many Big5 codes that end in a letter.
    const int letters = is_letter_at(bytes, i - 1) + is_letter_at(bytes, i + 1) + is_letter_at(bytes, i + 2);
    evidence.latin += second < 0x80 && letters >= (first >= 0xA1 && first < 0xC0 ? 3 : 2) ? 1 : -2;
    const int weight = big5_weight(first, second);
    evidence.big5 += weight;
    // GBK's kana also count for Big5, so only a code that GBK text hardly ever has may settle it.
    const bool proves_big5 = weight >= 6 && second < 0x80;
    if (evidence.latin < 0 && (evidence.big5 <= -kSettled || (evidence.big5 >= kSettled && proves_big5))) break;
    ++i;
  }
  return evidence;
}

Encoding chinese_code_page(const CodePageEvidence& evidence) {
  return evidence.big5 > 0 ? Encoding::Big5 : Encoding::Gb18030;
}

}  // namespace

Encoding detect_encoding(std::string_view bytes, std::optional<Encoding> expected) {
  if (const auto utf16 = detect_utf16(bytes); utf16 && !expected) return *utf16;
  const bool expects_chinese = expected == Encoding::Gb18030 || expected == Encoding::Big5;
  if (utf8_evidence(bytes) >= (expects_chinese ? kClearUtf8 : 0)) return Encoding::Utf8;
  const CodePageEvidence evidence = code_page_evidence(bytes);
  if (expects_chinese && std::abs(evidence.big5) < kClearCodePage) return *expected;
  // In a file of Latin names, an odd one such as Conceição is not yet Chinese.
  const int benefit_of_doubt = expected == Encoding::Windows1252 ? 5 : 0;
  return evidence.latin + benefit_of_doubt > 0 ? Encoding::Windows1252 : chinese_code_page(evidence);
}

std::optional<Encoding> detect_utf16(std::string_view head) {
  for (const Encoding encoding : {Encoding::Utf16Le, Encoding::Utf16Be})
    if (head.starts_with(file_prefix(encoding))) return encoding;
  // Without a mark: most characters of a record's beginning are ASCII, and none is a control character.
  head = head.substr(0, 128);
  if (head.find('\0') == std::string_view::npos) return std::nullopt;
  for (const std::size_t high : {1, 0}) {
    std::size_t ascii = 0;
    bool control = false;
    for (std::size_t i = 0; i + 1 < head.size(); i += 2) {
      if (head[i + high] != 0) continue;
      const char low = head[i + 1 - high];
      control |= std::uint8_t(low) < ' ' && !is_space(low);
      ++ascii;
    }
    if (!control && ascii >= 3 && ascii * 8 >= head.size()) return high == 1 ? Encoding::Utf16Le : Encoding::Utf16Be;
  }
  return std::nullopt;
}

Encoding gbk_or_big5(std::string_view bytes) { return chinese_code_page(code_page_evidence(bytes)); }

std::string decode_text(std::string_view bytes, std::optional<Encoding> encoding) {
  std::string text = decode(bytes, encoding ? *encoding : detect_encoding(bytes));
  text.erase(0, text.size() - without_byte_order_mark(text).size());
  return text;
}

}  // namespace chuhe
