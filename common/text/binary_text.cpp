#include "common/text/binary_text.h"

#include <algorithm>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "common/core/strings.h"
#include "common/text/line_ends.h"

namespace chuhe {
namespace {

namespace iterators = boost::archive::iterators;
using Base64Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
using Base64Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;

constexpr std::string_view kHexDigits = "0123456789ABCDEF";
constexpr std::size_t kBase64LineBytes = 57;
constexpr std::size_t kDumpLineBytes = 16;

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += kBase64LineBytes) {
    const std::string_view line = bytes.substr(at, kBase64LineBytes);
    const char* const start = line.data();
    std::copy(Base64Encoder(start), Base64Encoder(start + line.size()), std::back_inserter(text));
    text.append((3 - line.size() % 3) % 3, '=').append("\n");
  }
  return text;
}

Result<std::string> from_base64(std::string_view text) {
  // Boost takes only the standard alphabet, and does not say where a fault is.
  std::string digits;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at] == '-' ? '+' : text[at] == '_' ? '/' : text[at];
    if (is_digit(c) || to_lower(c) != to_upper(c) || c == '+' || c == '/' || c == '=')
      digits += c;
    else if (!is_space(c))
      return fail("line {} has {} where Base64 should be", count_line_ends(text.substr(0, at)) + 1,
                  in_quotes(text.substr(at, 1)));
  }
  std::string bytes;
  for (const std::string_view run : split(digits, '=')) {
    if (run.size() % 4 == 1) return fail("the Base64 is truncated: it ends in the middle of a byte");
    const char* const start = run.data();
    std::copy_n(Base64Decoder(start), run.size() * 3 / 4, std::back_inserter(bytes));
  }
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
