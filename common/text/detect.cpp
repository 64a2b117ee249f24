#include "common/text/detect.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/text/name_key.h"

namespace chuhe {
namespace {

/// Characters or moves that settle the matter. GBK is valid UTF-8 by chance for about one character in eight.
constexpr int kProof = 6;

struct Utf8Census {
  int weight = 0;  // of the valid characters beyond ASCII: longer ones arise by chance less often
  int strays = 0;

  /// A damaged byte or a cut character does not make a file GBK.
  bool plausible() const { return weight >= kProof * strays; }
};

/// Whether the text beyond ASCII is shaped like names in common GBK characters. Some, such as 郑惟桐, are valid UTF-8,
/// but then as a jumble of alphabets that no ASCII letter touches.
bool has_only_gbk_names(std::string_view bytes) {
  const auto byte = [&](std::size_t i) { return i < bytes.size() ? std::uint8_t(bytes[i]) : 0; };
  const auto is_letter = [&](std::size_t i) { return unsigned((byte(i) | 0x20) - 'a') < 26; };
  bool jumbled = false;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (byte(i) < 0x80) continue;
    if (byte(i) > 0xD7 || byte(i + 1) < 0xA1 || is_letter(i - 1) || is_letter(i + 2)) return false;
    jumbled |= byte(i + 2) >= 0x80 && byte(i + 2) != byte(i);
    ++i;
  }
  return jumbled;
}

Utf8Census take_utf8_census(std::string_view bytes) {
  if (has_only_gbk_names(bytes)) return {.strays = 1};
  Utf8Census census;
  while (!bytes.empty() && census.strays < kProof + census.weight / 2) {
    const Character character = first_character(bytes);
    census.strays += int(character.stray());
    census.weight += int(character.length) - 1;
    bytes.remove_prefix(character.length);
  }
  return census;
}

/// Calls `visit` with each ASCII byte and each two-byte code, for as long as it returns true.
template <class Visit>
void for_each_code(std::string_view bytes, Visit visit) {
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    unsigned code = std::uint8_t(bytes[i]);
    if (code > 0x80 && i + 1 < bytes.size() && std::uint8_t(bytes[i + 1]) >= 0x40)
      code = code << 8 | std::uint8_t(bytes[++i]);
    if (!visit(code)) return;
  }
}

/// The codes of the second half of a move.
struct MoveCodes {
  std::u16string_view directions;
  std::u16string_view numerals;
  unsigned wide_one;

  bool ends_move(unsigned first, unsigned second) const {
    return directions.find(char16_t(first)) != directions.npos &&
           (second - '1' < 9 || second - wide_one < 9 || numerals.find(char16_t(second)) != numerals.npos);
  }
};

constexpr MoveCodes kGbkMoves = {u"\xBDF8\xDF4D\xCDCB\xC6BD", u"\xD2BB\xB6FE\xC8FD\xCBC4\xCEE5\xC1F9\xC6DF\xB0CB\xBEC5",
                                 0xA3B1};
constexpr MoveCodes kBig5Moves = {u"\xB669\xB068\xA5AD", u"\xA440\xA447\xA454\xA57C\xA4AD\xA4BB\xA443\xA44B\xA445",
                                  0xA2B0};

std::optional<Encoding> encoding_of_moves(std::string_view bytes) {
  int big5_lead = 0;
  unsigned previous = 0;
  for_each_code(bytes, [&](unsigned code) {
    if (previous > 0xFF)
      big5_lead += int(kBig5Moves.ends_move(previous, code)) - int(kGbkMoves.ends_move(previous, code));
    previous = code;
    return std::abs(big5_lead) < kProof;
  });
  if (big5_lead == 0) return std::nullopt;
  return big5_lead > 0 ? Encoding::Big5 : Encoding::Gb18030;
}

/// Hong Kong's characters lie where GBK has its traditional and its rare ones.
int hong_kong_evidence(std::string_view as_big5, std::string_view as_gbk) {
  if (first_character(as_big5).code == kReplacementCharacter) return -6;
  const Encoded rival = encode(as_gbk, Encoding::Big5);
  if (rival.missing.empty()) return std::uint8_t(rival.bytes[0]) <= 0xC6 ? -6 : -1;
  return is_in_code_page(as_big5, Encoding::Gbk) ? 2 : -1;
}

/// Whether records often have the character, in either script.
bool is_usual_in_records(std::string_view character) {
  static const std::string usual = name_key(
      // Surnames
      "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭"
      "陆汪范金"
      "石廖贾夏韦傅方白邹孟熊秦邱江尹薛阎段雷侯龙史陶黎贺顾毛郝龚邵万钱严武戴莫孔向汤洪赖庄柳阮"
      // Given names
      "文明华国建志伟强永德荣忠春海天俊杰庆锦耀光宏嘉玉英"
      // Places and events
      "北京上广东西南河湖山川浙港澳台省市县区村队全赛杯第轮届年月日个人团体"
      // The game
      "象棋红黑先后胜负和局中残开着车炮兵卒将帅士相进退平的是不了一有在");
  return usual.find(name_key(character)) != std::string::npos;
}

/// Roughly the logarithm of how much commoner a code is in Big5 text than in GBK text. Big5 has its common characters
/// under A4-C6, with any second byte. GBK has them under B0-D7 with a second byte from A1, and traditional ones
/// scattered over the second bytes below that.
int evidence_of_range(unsigned code) {
  const unsigned first = code >> 8;
  const unsigned second = code & 0xFF;
  if (second > 0x7E && second < 0xA1) return -6;
  if (second <= 0x7E) return first <= 0xA7 ? 6 : first <= 0xC6 ? 3 : -2;
  if (first <= 0xA3) return -1;
  if (first == 0xA9) return 0;  // GBK's box drawing, which comments use for diagrams
  return first <= 0xAF ? 3 : first <= 0xC6 ? 0 : -3;
}

/// The same, from the range of the code and from the two characters that it can be.
int weigh_code(unsigned code) {
  constexpr int kUsualWeight = 5;
  const std::string bytes = {char(code >> 8), char(code)};
  const std::string as_big5 = decode(bytes, Encoding::Big5);
  const std::string as_gbk = decode(bytes, Encoding::Gbk);
  const bool is_addition = code < 0xA100 || code >= 0xFA00;
  // Most files are in simplified Chinese, so a common character of theirs is never held against them.
  const bool common_in_gbk = code >= 0xB000 && code < 0xD800 && (code & 0xFF) >= 0xA1;
  const bool usual_in_big5 = !common_in_gbk && is_usual_in_records(as_big5);
  return (is_addition ? hong_kong_evidence(as_big5, as_gbk) : evidence_of_range(code)) +
         kUsualWeight * (int(usual_in_big5) - int(is_usual_in_records(as_gbk)));
}

int big5_evidence(unsigned code) {
  constexpr int kBias = 64;  // so that 0 means not yet weighed
  static std::atomic<std::uint8_t> known[0x8000];
  std::atomic<std::uint8_t>& weight = known[code & 0x7FFF];
  if (weight == 0) weight = std::uint8_t(weigh_code(code) + kBias);
  return weight - kBias;
}

/// Western names have an accented letter here and there among ASCII ones, while Chinese comes in runs.
bool looks_western(std::string_view bytes) {
  const auto is_letter = [&](std::size_t i) { return i < bytes.size() && unsigned(to_lower(bytes[i]) - 'a') < 26; };
  // A byte before a blank or punctuation, as in ½-½, is half a character in GBK and Big5.
  std::int64_t halves = 0;
  for_each_code(bytes, [&](unsigned code) {
    halves += code > 0xFF ? -1 : code >= 0x80 ? 1 : 0;
    return true;
  });
  if (halves > 1) return true;
  int balance = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (std::uint8_t(bytes[i]) < 0x80) continue;
    const bool in_word = is_letter(i - 1) || (is_letter(i + 1) && is_letter(i + 2));
    const bool in_run = i + 1 < bytes.size() && std::uint8_t(bytes[i + 1]) >= 0x80;
    // Many Big5 characters end in a letter, but start with a sign of Windows-1252 that no word does.
    const auto byte = std::uint8_t(bytes[i]);
    const bool odd_sign = byte >= 0xA4 && byte < 0xBF && byte != 0xAB && byte != 0xB4 && is_letter(i + 1);
    balance += in_run || odd_sign ? -2 : in_word ? 1 : -1;
  }
  return balance > 0;
}

}  // namespace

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

std::optional<Encoding> evident_encoding(std::string_view bytes) {
  const Utf8Census census = take_utf8_census(bytes);
  if (!census.plausible()) return encoding_of_moves(bytes);
  return census.weight >= kProof ? std::optional(Encoding::Utf8) : std::nullopt;
}

Encoding likelier_chinese_encoding(std::string_view bytes) {
  std::int64_t evidence = 0;
  for_each_code(bytes, [&](unsigned code) {
    if (code > 0xFF) evidence += big5_evidence(code);
    return true;
  });
  return evidence > 0 ? Encoding::Big5 : Encoding::Gb18030;
}

Encoding detect_encoding(std::string_view bytes) {
  if (const auto utf16 = detect_utf16(bytes)) return *utf16;
  if (without_byte_order_mark(bytes).size() < bytes.size() || take_utf8_census(bytes).plausible())
    return Encoding::Utf8;
  if (const auto encoding = encoding_of_moves(bytes)) return *encoding;
  return looks_western(bytes) ? Encoding::Windows1252 : likelier_chinese_encoding(bytes);
}

std::string decode_text(std::string_view bytes, std::optional<Encoding> encoding) {
  std::string text = decode(bytes, encoding ? *encoding : detect_encoding(bytes));
  text.erase(0, text.size() - without_byte_order_mark(text).size());
  return text;
}

}  // namespace chuhe
