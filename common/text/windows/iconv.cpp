#include "common/text/windows/iconv.h"

#include <cerrno>
#include <functional>
#include <map>
#include <mutex>

#include "common/core/utf8.h"
#include "common/text/code_page.h"

namespace chuhe {
namespace {

/// Converts up to the first character that it cannot, and leaves the rest in the input.
using Conversion = std::function<void(std::string_view& input, std::string& output)>;

constexpr char32_t kHighSurrogates = 0xD800;
constexpr char32_t kLowSurrogates = 0xDC00;
constexpr char32_t kAfterSurrogates = 0xE000;
constexpr char32_t kFirstPaired = 0x10000;

void decode_utf16(bool big_endian, std::string_view& input, std::string& output) {
  const auto unit = [&](std::size_t at) {
    return char32_t(std::uint8_t(input[at + big_endian]) | std::uint8_t(input[at + !big_endian]) << 8);
  };
  while (input.size() >= 2) {
    char32_t code = unit(0);
    if (code >= kHighSurrogates && code < kAfterSurrogates) {
      if (code >= kLowSurrogates || input.size() < 4 || unit(2) < kLowSurrogates || unit(2) >= kAfterSurrogates) return;
      code = kFirstPaired + ((code - kHighSurrogates) << 10) + (unit(2) - kLowSurrogates);
    }
    append_utf8(output, code);
    input.remove_prefix(code < kFirstPaired ? 2 : 4);
  }
}

/// `target` is UTF-16 or UTF-8.
void encode_unicode(Encoding target, std::string_view& input, std::string& output) {
  const auto append_unit = [&](char32_t unit) {
    const bool big_endian = target == Encoding::Utf16Be;
    output += {char(big_endian ? unit >> 8 : unit), char(big_endian ? unit : unit >> 8)};
  };
  for (Character next; (next = first_character(input)).length > 0 && !next.stray(); input.remove_prefix(next.length)) {
    if (target == Encoding::Utf8) {
      output += input.substr(0, next.length);
    } else if (next.code < kFirstPaired) {
      append_unit(next.code);
    } else {
      append_unit(kHighSurrogates + ((next.code - kFirstPaired) >> 10));
      append_unit(kLowSurrogates + (next.code & 0x3FF));
    }
  }
}

const CodePage& shared_code_page(Encoding encoding) {
  static std::mutex mutex;
  static auto* const pages = new std::map<Encoding, CodePage>;  // threads may use them while the program exits
  const std::scoped_lock lock(mutex);
  return pages->try_emplace(encoding, encoding).first->second;
}

Conversion conversion_between(Encoding from, Encoding to) {
  if (from == Encoding::Utf8 && (to == Encoding::Utf8 || is_utf16(to))) return std::bind_front(encode_unicode, to);
  if (from == Encoding::Utf8) return std::bind_front(&CodePage::encode, &shared_code_page(to));
  if (is_utf16(from)) return std::bind_front(decode_utf16, from == Encoding::Utf16Be);
  return std::bind_front(&CodePage::decode, &shared_code_page(from));
}

}  // namespace
}  // namespace chuhe

iconv_t iconv_open(const char* to, const char* from) {
  const auto source = chuhe::parse_encoding(from);
  const auto target = chuhe::parse_encoding(to);
  if (source && target && (*source == chuhe::Encoding::Utf8 || *target == chuhe::Encoding::Utf8))
    return new chuhe::Conversion(chuhe::conversion_between(*source, *target));
  errno = EINVAL;
  return reinterpret_cast<iconv_t>(-1);
}

std::size_t iconv(iconv_t converter, char** input, std::size_t* input_left, char** output, std::size_t* output_left) {
  if (input == nullptr) return 0;  // nothing is ever held back
  constexpr std::size_t kMostGrowth = 3;
  const std::size_t offered = std::min(*input_left, *output_left / kMostGrowth);
  std::string_view rest(*input, offered);
  std::string converted;
  (*static_cast<chuhe::Conversion*>(converter))(rest, converted);
  *output += converted.copy(*output, converted.size());
  *output_left -= converted.size();
  const std::size_t taken = offered - rest.size();
  errno = taken > 0 && offered < *input_left ? E2BIG : EILSEQ;
  *input += taken;
  *input_left -= taken;
  return *input_left == 0 ? 0 : std::size_t(-1);
}

int iconv_close(iconv_t converter) {
  delete static_cast<chuhe::Conversion*>(converter);
  return 0;
}
