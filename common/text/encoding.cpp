#include "common/text/encoding.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/notation/characters.h"
#include "common/text/converter.h"

namespace chuhe {
namespace {

/// These two are in the order of `Encoding`.
constexpr std::string_view kNames[] = {"utf-8",   "utf-16le", "utf-16be",     "gbk",
                                       "gb18030", "big5",     "windows-1252", "big5-hkscs"};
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

/// The codes C6A1 to C8FE of Big5 hold circled numbers and kana. Code page 950 gives them these private characters.
constexpr bool is_big5_private(char32_t code) { return code >= 0xF6B1 && code <= 0xF848; }

/// How much of the text comes before the first character that code page 950 would write as a circled number or kana.
std::size_t length_before_big5_private(std::string_view text) {
  // Such characters are rare, but share their first byte with the full-width digits. This loop is vectorised.
  std::uint8_t any = 0;
  for (std::size_t i = 1; i < text.size(); ++i)
    any |= std::uint8_t(text[i - 1] == '\xEF') & std::uint8_t(std::uint8_t(text[i]) <= 0xA1);
  if (any == 0) return text.size();
  std::size_t at = text.find('\xEF');
  while (at != text.npos && !is_big5_private(first_character(text.substr(at)).code)) at = text.find('\xEF', at + 1);
  return std::min(at, text.size());
}

/// Gives the private characters from `start` on their meaning, which Big5-HKSCS knows.
void replace_big5_private(std::string& text, std::size_t start) {
  const std::size_t first = start + length_before_big5_private(std::string_view(text).substr(start));
  const std::string tail = text.substr(first);
  text.resize(first);
  for (std::string_view rest = tail; !rest.empty();) {
    const std::string_view character = rest.substr(0, first_character(rest).length);
    const std::string code = Converter::get(Encoding::Utf8, Encoding::Big5).convert_character(character);
    const std::string meant = Converter::get(Encoding::Big5Hkscs, Encoding::Utf8).convert_character(code);
    rest.remove_prefix(character.size());
    const std::size_t plain = length_before_big5_private(rest);
    text.append(meant.empty() ? character : meant).append(rest.substr(0, plain));
    rest.remove_prefix(plain);
  }
}

/// A character that users' files have and iconv's code page lacks: Hong Kong's in Big5, or Windows's euro sign in GBK.
std::string decode_addition(std::string_view character, Encoding encoding) {
  if (is_big5(encoding)) return Converter::get(Encoding::Big5Hkscs, Encoding::Utf8).convert_character(character);
  return widest_form(encoding) == Encoding::Gb18030 && character == "\x80" ? "€" : "";
}

/// Appends `bytes` to `text` as UTF-8 up to the first invalid character, and leaves the rest in `bytes`.
void append_valid(std::string& text, std::string_view& bytes, Encoding encoding) {
  if (encoding != Encoding::Utf8) {
    const std::size_t start = text.size();
    Converter::get(is_big5(encoding) ? Encoding::Big5 : widest_form(encoding), Encoding::Utf8).convert(bytes, text);
    if (is_big5(encoding)) replace_big5_private(text, start);
  } else {
    std::size_t valid = 0;
    while (valid < bytes.size()) {
      const Character character = first_character({bytes.data() + valid, bytes.size() - valid});
      if (character.stray()) break;
      valid += character.length;
    }
    text += bytes.substr(0, valid);
    bytes.remove_prefix(valid);
  }
}

/// The length of the invalid character that `bytes` starts with. It never takes a quote, a digit or a line end with it.
std::size_t invalid_length(std::string_view bytes, Encoding encoding) {
  if (bytes.size() < 2 || encoding == Encoding::Utf8 || encoding == Encoding::Windows1252) return 1;
  return is_utf16(encoding) || (bytes[0] != '\x80' && bytes[0] != '\xFF' && std::uint8_t(bytes[1]) >= 0x40) ? 2 : 1;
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
  std::size_t faults = 0;
  for (append_valid(text, bytes, encoding); !bytes.empty(); append_valid(text, bytes, encoding)) {
    const std::string_view character = bytes.substr(0, invalid_length(bytes, encoding));
    const std::string addition = decode_addition(character, encoding);
    text += addition.empty() ? kReplacement : addition;
    faults += addition.empty() ? 1 : 0;
    bytes.remove_prefix(character.size());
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
  return helps ? translate(". The encoding big5-hkscs has them") : "";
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
