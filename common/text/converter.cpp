#include "common/text/converter.h"

#include <cerrno>
#include <cstring>
#include <optional>
#include <system_error>

#include <iconv.h>

#include "common/text/code_page.h"

namespace chuhe {
namespace {

/// In the order of `Encoding`.
constexpr const char* kIconvNames[] = {"UTF-8",   "UTF-16LE", "UTF-16BE", "GBK",
                                       "GB18030", "CP950",    "CP1252",   "BIG5-HKSCS"};

}  // namespace

Converter& Converter::get(Encoding from, Encoding to) {
  thread_local std::optional<Converter> converters[std::size(kIconvNames)][std::size(kIconvNames)];
  std::optional<Converter>& converter = converters[int(from)][int(to)];
  if (!converter) converter.emplace(from, to);
  return *converter;
}

Converter::Converter(Encoding from, Encoding to) {
#ifdef __EMSCRIPTEN__
  const bool reads = to == Encoding::Utf8;
  if (const Encoding other = reads ? from : to; other != Encoding::Utf8 && !is_utf16(other)) {
    by_tables_ = std::bind_front(reads ? &CodePage::decode : &CodePage::encode, CodePage(other));
    from = to = Encoding::Utf8;
  }
#endif
  if (to == Encoding::Utf8 && (from == Encoding::Gb18030 || from == Encoding::Big5)) known_codes_.resize(1 << 15);
  handle_ = iconv_open(kIconvNames[int(to)], kIconvNames[int(from)]);
  if (reinterpret_cast<std::intptr_t>(handle_) == -1)
    throw std::system_error(errno, std::generic_category(),
                            fmt::format("iconv cannot convert {} to {}", to_string(from), to_string(to)));
}

Converter::~Converter() { iconv_close(handle_); }

void Converter::convert(std::string_view& input, std::string& output) {
  if (by_tables_) return by_tables_(input, output);
  if (!known_codes_.empty()) convert_known_codes(input, output);
  convert_by_iconv(input, output);
}

/// Stops at the first code that is not of one or two bytes, and may leave the last byte.
void Converter::convert_known_codes(std::string_view& input, std::string& output) {
  constexpr std::size_t kStride = 1 << 13;
  KnownCode* const codes = known_codes_.data();
  for (bool goes_on = true; goes_on && input.size() > 1;) {
    char block[2 * kStride];
    char* out = block;
    const char* in = input.data();
    for (const char* const end = in + std::min(input.size() - 1, kStride); in < end;) {
      if (std::uint8_t(*in) < 0x80) {
        *out++ = *in++;
        continue;
      }
      KnownCode& known = codes[(in[0] & 0x7F) << 8 | std::uint8_t(in[1])];
      goes_on = known.size > 0 || learn_code({in, 2}, known);
      if (!goes_on) break;
      const KnownCode copy = known;
      std::memcpy(out, &copy, sizeof copy);
      out += copy.size;
      in += 2;
    }
    output.append(block, out - block);
    input.remove_prefix(in - input.data());
  }
}

bool Converter::learn_code(std::string_view code, KnownCode& known) {
  std::string text;
  convert_by_iconv(code, text);
  if (!code.empty() || text.size() > known.bytes.size()) return false;
  known.size = std::uint8_t(text.copy(known.bytes.data(), text.size()));
  return true;
}

void Converter::convert_by_iconv(std::string_view& input, std::string& output) {
  for (bool more = !input.empty(); more;) {
    char block[1 << 15];
    char* in = const_cast<char*>(input.data());
    char* out = block;
    std::size_t in_left = input.size();
    std::size_t out_left = sizeof block;
    more = iconv(handle_, &in, &in_left, &out, &out_left) == std::size_t(-1) && errno == E2BIG;
    output.append(block, out - block);
    input.remove_prefix(input.size() - in_left);
  }
}

std::string Converter::convert_character(std::string_view input) {
  std::string output;
  convert(input, output);
  // Big5-HKSCS holds some letters back, in case an accent follows.
  char block[16];
  char* out = block;
  std::size_t out_left = sizeof block;
  iconv(handle_, nullptr, nullptr, &out, &out_left);
  return input.empty() ? output.append(block, out) : "";
}

}  // namespace chuhe
