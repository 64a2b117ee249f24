#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/text/encoding.h"

namespace chuhe {

/// Consecutive codes of a legacy encoding that stand for consecutive characters.
struct CodeRun {
  /// One byte, or two with the first above. GB18030's codes of four bytes are numbered from `kFourByteCodes`.
  std::uint32_t code;
  char32_t character;
  std::uint32_t length;
};

inline constexpr std::uint32_t kFourByteCodes = 0x10000;

/// What the build machine's iconv does with an encoding. make_code_pages.cpp writes them down.
struct CodePageTables {
  std::span<const CodeRun> both_ways;
  std::span<const CodeRun> only_read;
  std::span<const CodeRun> only_written;
};

/// Not for UTF-8 and UTF-16.
const CodePageTables& code_page_tables(Encoding encoding);

/// The bytes of a code.
inline std::string code_bytes(std::uint32_t code) {
  if (code < 0x100) return {char(code)};
  if (code < kFourByteCodes) return {char(code >> 8), char(code)};
  code -= kFourByteCodes;
  return {char(0x81 + code / 12600), char('0' + code / 1260 % 10), char(0x81 + code / 10 % 126), char('0' + code % 10)};
}

/// A legacy encoding, converted by tables. It serves in a browser, where iconv cannot write the Chinese encodings, and
/// reads them otherwise than the tools do. Both functions stop as `Converter::convert` does.
class CodePage {
 public:
  explicit CodePage(Encoding encoding);

  void decode(std::string_view& input, std::string& output) const;
  void encode(std::string_view& input, std::string& output) const;

 private:
  struct Utf8Bytes {
    std::array<char, 4> bytes{};
    std::uint8_t size = 0;
  };
  static Utf8Bytes to_utf8(char32_t character);

  std::vector<Utf8Bytes> short_codes_;  // by code; empty where there is no character
  std::vector<CodeRun> long_codes_;     // sorted by code
  std::vector<CodeRun> characters_;     // sorted by character
};

}  // namespace chuhe
