#pragma once

#include <string>
#include <string_view>

#include "common/core/result.h"

// Conversion between UTF-8, which all text is inside the project, and the encodings of files.
namespace chuhe {

/// An encoding that users' files can be read from and written in.
enum class Encoding : std::uint8_t {
  Utf8,
  Utf16Le,
  Utf16Be,
  Gbk,  ///< read as GB18030, which contains it
  Gb18030,
  Big5,  ///< code page 950; read as Big5-HKSCS, which contains it
  Windows1252,
  Big5Hkscs,  ///< with Hong Kong's further characters, such as 邨
};

std::string_view to_string(Encoding encoding);
/// Also takes the usual other names, such as `gb2312` and `cp950`.
Result<Encoding> parse_encoding(std::string_view name);

constexpr bool is_utf16(Encoding encoding) { return encoding == Encoding::Utf16Le || encoding == Encoding::Utf16Be; }

constexpr bool is_big5(Encoding encoding) { return encoding == Encoding::Big5 || encoding == Encoding::Big5Hkscs; }

/// The encoding that text in this one is read as, and so the one that can write all of it back.
constexpr Encoding widest_form(Encoding encoding) {
  return encoding == Encoding::Big5 ? Encoding::Big5Hkscs : encoding == Encoding::Gbk ? Encoding::Gb18030 : encoding;
}

/// What a file in the encoding starts with: a byte-order mark for UTF-16, and otherwise nothing.
std::string_view file_prefix(Encoding encoding);

/// Appends `bytes` to `text` as UTF-8. Whatever is not valid becomes U+FFFD. Returns how often that happened.
std::size_t append_decoded(std::string& text, std::string_view bytes, Encoding encoding);
std::string decode(std::string_view bytes, Encoding encoding);

/// Text in a file's encoding, and what was lost on the way.
struct Encoded {
  std::string bytes;
  std::string missing;  ///< the characters that the encoding lacks, each once; they were written as `?`
};

/// Spells a character in ASCII, for a format that has a way to.
using Substitute = std::string (*)(char32_t code);

/// Converts UTF-8 text. With a `substitute`, no character is missing.
Encoded encode(std::string_view text, Encoding encoding, Substitute substitute = nullptr);

/// A sentence to add to a message about `missing` characters, if Big5 lacks them and Big5-HKSCS has them. Else empty.
std::string_view hong_kong_advice(std::string_view missing, Encoding encoding);

/// Whether the code page itself has the character. `encode` also writes some that were added to GBK and Big5 later.
bool is_in_code_page(std::string_view character, Encoding encoding);

/// As many whole characters of `text` as take at most `size` bytes in the encoding.
std::string_view prefix_that_fits(std::string_view text, std::size_t size, Encoding encoding);

}  // namespace chuhe
