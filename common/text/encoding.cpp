#include "common/text/encoding.h"

#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <cstring>
#include <optional>
#include <system_error>
#include <utility>

#include <iconv.h>

#include "common/core/strings.h"
#include "common/notation/characters.h"

namespace chuhe {
namespace {

/// These three are in the order of the enumeration.
constexpr std::string_view kNames[] = {"utf-8",   "utf-16le", "utf-16be",     "gbk",
                                       "gb18030", "big5",     "windows-1252", "big5-hkscs"};
constexpr const char* kIconvNames[] = {"UTF-8",   "UTF-16LE", "UTF-16BE", "GBK",
                                       "GB18030", "CP950",    "CP1252",   "BIG5-HKSCS"};
constexpr std::string_view kAliases[] = {"utf8",
                                         "utf16le utf16 unicode",
                                         "utf16be",
                                         "gbk gb gb2312 cp936",
                                         "gb18030",
                                         "big5 cp950",
                                         "windows1252 cp1252 latin1 iso88591",
                                         "big5hkscs hkscs"};

constexpr std::string_view kReplacement = "\uFFFD";
constexpr std::size_t kMostMissing = 120;  // bytes of characters to name

class Converter {
 public:
  /// This thread's converter between an encoding and UTF-8.
  static Converter& get(Encoding from, Encoding to) {
    thread_local std::optional<Converter> converters[std::size(kNames)][std::size(kNames)];
    std::optional<Converter>& converter = converters[int(from)][int(to)];
    if (!converter) converter.emplace(from, to);
    return *converter;
  }

  Converter(Encoding from, Encoding to) : handle_(iconv_open(kIconvNames[int(to)], kIconvNames[int(from)])) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1)
      throw std::system_error(errno, std::generic_category(),
                              fmt::format("iconv cannot convert {} to {}", to_string(from), to_string(to)));
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { iconv_close(handle_); }

  /// Converts up to the first fault, and leaves the rest in `input`.
  void convert(std::string_view& input, std::string& output) {
    for (bool more = !input.empty(); more;) {
      char block[4096];
      char* in = const_cast<char*>(input.data());
      char* out = block;
      std::size_t in_left = input.size();
      std::size_t out_left = sizeof block;
      more = iconv(handle_, &in, &in_left, &out, &out_left) == std::size_t(-1) && errno == E2BIG;
      output.append(block, out);
      input.remove_prefix(input.size() - in_left);
    }
  }

  /// One character; empty if it cannot be converted.
  std::string convert_character(std::string_view input) {
    std::string output;
    convert(input, output);
    // Big5-HKSCS holds some letters back, in case an accent follows.
    char block[16];
    char* out = block;
    std::size_t out_left = sizeof block;
    iconv(handle_, nullptr, nullptr, &out, &out_left);
    return input.empty() ? output.append(block, out) : "";
  }

 private:
  iconv_t handle_;
};

/// The codes C6A1 to C8FE of Big5 hold circled numbers and kana. Code page 950 gives them private characters instead.
bool starts_with_big5_private(std::string_view text) {
  const char32_t code = first_character(text).code;
  return code >= 0xF6B1 && code <= 0xF848;
}

/// Empty if the bytes are no character of GB18030 or Big5. For the punctuation that code page 950 and Big5-HKSCS read
/// differently, the first decides.
std::string decode_character(std::string_view bytes, Encoding encoding) {
  std::string text = Converter::get(encoding, Encoding::Utf8).convert_character(bytes);
  if (encoding != Encoding::Big5 || (!text.empty() && !starts_with_big5_private(text))) return text;
  std::string extra = Converter::get(Encoding::Big5Hkscs, Encoding::Utf8).convert_character(bytes);
  return extra.empty() ? text : extra;
}

/// The two bytes of a character that was added to GBK or Big5 after its code page was fixed; else empty.
std::string encode_addition(std::string_view character, Encoding encoding) {
  if (encoding != Encoding::Gbk && !is_big5(encoding)) return "";
  std::string bytes = Converter::get(Encoding::Utf8, widest_form(encoding)).convert_character(character);
  if (bytes.empty() && is_big5(encoding))
    bytes = Converter::get(Encoding::Utf8, Encoding::Big5).convert_character(character);
  if (bytes.size() != 2 || decode(bytes, encoding) != character) return "";
  const bool only_hong_kong = std::uint8_t(bytes[0]) < 0xA1 || std::uint8_t(bytes[0]) > 0xF9;
  return encoding == Encoding::Big5 && only_hong_kong ? "" : bytes;
}

/// How much of the text comes before the first such private character.
std::size_t length_before_big5_private(std::string_view text) {
  std::size_t at = text.find('\xEF');
  while (at != std::string_view::npos && !starts_with_big5_private(text.substr(at))) at = text.find('\xEF', at + 1);
  return std::min(at, text.size());
}

/// The UTF-8 of a two-byte character in three bytes, then its length. Zero if it has none, or a longer one.
using PackedCharacter = std::array<char, 4>;

/// iconv's answer for a two-byte character. Remembering it spares a call for nearly every character.
PackedCharacter look_up(Encoding encoding, std::string_view pair) {
  static std::atomic<std::uint32_t> known[2][0x8000];
  auto& entry = known[encoding == Encoding::Big5][(std::uint8_t(pair[0]) & 0x7F) << 8 | std::uint8_t(pair[1])];
  if (const std::uint32_t bits = entry.load(std::memory_order_relaxed)) [[likely]]
    return std::bit_cast<PackedCharacter>(bits);
  const std::string text = decode_character(pair, encoding);
  PackedCharacter packed{};
  if (text.size() <= 3) packed[3] = char(text.copy(packed.data(), 3));
  entry.store(std::bit_cast<std::uint32_t>(packed), std::memory_order_relaxed);
  return packed;
}

/// Decodes up to the first character that is neither ASCII nor known to `look_up`, but at most one block.
void append_common_characters(std::string& text, std::string_view& bytes, Encoding encoding) {
  char block[4096];
  std::size_t in = 0;
  std::size_t out = 0;
  while (in < bytes.size() && out + sizeof(PackedCharacter) <= sizeof block) {
    if (std::uint8_t(bytes[in]) < 0x80) {
      block[out++] = bytes[in++];
      continue;
    }
    if (in + 1 == bytes.size()) break;
    const PackedCharacter packed = look_up(encoding, {&bytes[in], 2});
    if (packed[3] == 0) break;
    std::memcpy(block + out, packed.data(), packed.size());
    out += packed[3];
    in += 2;
  }
  text.append(block, out);
  bytes.remove_prefix(in);
}

std::size_t append_double_byte(std::string& text, std::string_view bytes, Encoding encoding) {
  std::size_t faults = 0;
  for (append_common_characters(text, bytes, encoding); !bytes.empty();
       append_common_characters(text, bytes, encoding)) {
    // Windows's GBK has the euro sign as one byte, which GB 18030 lacks.
    if (encoding == Encoding::Gb18030 && bytes.starts_with('\x80')) {
      text += "€";
      bytes.remove_prefix(1);
      continue;
    }
    // A bad character must not swallow a quote, a digit or a line end after it.
    const bool leads = std::uint8_t(bytes[0]) > 0x80 && std::uint8_t(bytes[0]) < 0xFF && bytes.size() > 1;
    const bool four_bytes = leads && encoding == Encoding::Gb18030 && is_digit(bytes[1]);
    const std::size_t length = leads && std::uint8_t(bytes[1]) >= 0x40 ? 2 : 1;
    const std::string_view character = bytes.substr(0, four_bytes ? 4 : length);
    const std::string decoded = decode_character(character, encoding);
    bytes.remove_prefix(decoded.empty() ? length : character.size());
    text += decoded.empty() ? kReplacement : decoded;
    faults += decoded.empty() ? 1 : 0;
  }
  return faults;
}

std::size_t append_utf8_checked(std::string& text, std::string_view bytes) {
  std::size_t faults = 0;
  for (std::size_t at = 0; at < bytes.size();) {
    const Character character = first_character({bytes.data() + at, bytes.size() - at});
    at += character.length;
    if (!character.stray()) continue;
    text.append(bytes.substr(0, at - 1)).append(kReplacement);
    bytes.remove_prefix(std::exchange(at, 0));
    ++faults;
  }
  text += bytes;
  return faults;
}

}  // namespace

std::string_view to_string(Encoding encoding) { return kNames[int(encoding)]; }

Result<Encoding> parse_encoding(std::string_view name) {
  std::string plain = to_lower(name);
  std::erase_if(plain, [](char c) { return c == '-' || c == '_'; });
  for (std::size_t i = 0; i < std::size(kAliases); ++i)
    for (const std::string_view alias : split_words(kAliases[i]))
      if (alias == plain) return Encoding(i);
  return fail("{} is not an encoding; choose one of {}", in_quotes(name), join(kNames, ", "));
}

std::string_view file_prefix(Encoding encoding) {
  return encoding == Encoding::Utf16Le ? "\xFF\xFE" : encoding == Encoding::Utf16Be ? "\xFE\xFF" : "";
}

std::size_t append_decoded(std::string& text, std::string_view bytes, Encoding encoding) {
  if (encoding == Encoding::Utf8) return append_utf8_checked(text, bytes);
  if (is_big5(encoding)) return append_double_byte(text, bytes, Encoding::Big5);
  if (encoding == Encoding::Gbk || encoding == Encoding::Gb18030)
    return append_double_byte(text, bytes, Encoding::Gb18030);
  Converter& converter = Converter::get(encoding, Encoding::Utf8);
  std::size_t faults = 0;
  for (converter.convert(bytes, text); !bytes.empty(); converter.convert(bytes, text)) {
    bytes.remove_prefix(std::min<std::size_t>(bytes.size(), is_utf16(encoding) ? 2 : 1));
    text += kReplacement;
    ++faults;
  }
  return faults;
}

std::string decode(std::string_view bytes, Encoding encoding) {
  std::string text;
  append_decoded(text, bytes, encoding);
  return text;
}

Encoded encode(std::string_view text, Encoding encoding, Substitute substitute) {
  if (encoding == Encoding::Utf8) return {std::string(text), ""};
  Converter& converter = Converter::get(Encoding::Utf8, is_big5(encoding) ? Encoding::Big5 : encoding);
  Encoded encoded;
  std::string_view run;  // the start of the text that iconv may try
  while (!text.empty()) {
    if (run.empty()) run = text.substr(0, is_big5(encoding) ? length_before_big5_private(text) : text.size());
    const std::size_t size = run.size();
    converter.convert(run, encoded.bytes);
    text.remove_prefix(size - run.size());
    if (text.empty()) break;

    const Character next = first_character(text);
    const std::string_view character = text.substr(0, next.length);
    text.remove_prefix(next.length);
    run.remove_prefix(std::min(run.size(), next.length));
    if (const std::string bytes = encode_addition(character, encoding); !bytes.empty()) {
      encoded.bytes += bytes;
      continue;
    }
    encoded.bytes += converter.convert_character(substitute ? substitute(next.code) : "?");
    if (!substitute && encoded.missing.size() < kMostMissing && encoded.missing.find(character) == std::string::npos)
      encoded.missing += character;
  }
  return encoded;
}

std::string_view hong_kong_advice(std::string_view missing, Encoding encoding) {
  const bool helps = encoding == Encoding::Big5 && encode(missing, Encoding::Big5Hkscs).missing.empty();
  return helps ? ". The encoding big5-hkscs has them" : "";
}

bool is_in_code_page(std::string_view character, Encoding encoding) {
  return !Converter::get(Encoding::Utf8, encoding).convert_character(character).empty();
}

std::string_view prefix_that_fits(std::string_view text, std::size_t size, Encoding encoding) {
  std::size_t end = 0;
  while (end < text.size()) {
    const std::string_view character = text.substr(end, first_character(text.substr(end)).length);
    const std::size_t needed = encode(character, encoding).bytes.size();
    if (needed > size) break;
    size -= needed;
    end += character.size();
  }
  return text.substr(0, end);
}

}  // namespace chuhe
