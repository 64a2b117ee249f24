#include "common/text/binary_text.h"

#include "common/core/strings.h"
#include "common/text/line_ends.h"

namespace chuhe {
namespace {

constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view kHexDigits = "0123456789ABCDEF";
constexpr std::size_t kBase64LineBytes = 57;
constexpr std::size_t kDumpLineBytes = 16;

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) bits = bits << 8 | (i < group.size() ? std::uint8_t(group[i]) : 0);
    for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? kAlphabet[bits >> (18 - 6 * i) & 63] : '=';
    if ((at + 3) % kBase64LineBytes == 0 || at + 3 >= bytes.size()) text += '\n';
  }
  return text;
}

Result<std::string> from_base64(std::string_view text) {
  std::string bytes;
  std::uint32_t bits = 0;
  int pending = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_space(c)) continue;
    if (c == '=' && pending != 6) {
      pending = 0;
      continue;
    }
    const std::size_t value = kAlphabet.find(c == '-' ? '+' : c == '_' ? '/' : c);
    if (value == std::string_view::npos)
      return fail("line {} has {} where Base64 should be", count_line_ends(text.substr(0, at)) + 1,
                  in_quotes(text.substr(at, 1)));
    bits = bits << 6 | value;
    pending += 6;
    if (pending < 8) continue;
    pending -= 8;
    bytes += char(bits >> pending);
  }
  if (pending == 6) return fail("the Base64 is truncated: it ends in the middle of a byte");
  return bytes;
}

std::string to_hex_dump(std::string_view bytes) {
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += kDumpLineBytes) {
    const std::string_view line = bytes.substr(at, kDumpLineBytes);
    std::string hex;
    std::string ascii;
    for (const char c : line) {
      hex += {ascii.size() == kDumpLineBytes / 2 ? '-' : ' ', kHexDigits[std::uint8_t(c) >> 4], kHexDigits[c & 15]};
      ascii += c >= ' ' && c <= '~' ? c : '.';
    }
    text += fmt::format("{:04X}:{:04X} {:<48}  {}\n", at >> 16, at & 0xFFFF, hex, ascii);
  }
  return text;
}

}  // namespace chuhe
