#pragma once

#include <string>
#include <string_view>

#include "common/text/encoding.h"

// Decoding GB18030 and Big5 through a table of iconv's answers. With iconv on the text itself, `xqftools check` takes
// 13 % longer on a large Big5 file.
namespace chuhe {

/// Appends `bytes` to `text` as UTF-8 up to the first invalid character, and leaves the rest in `bytes`. The encoding
/// is `Gb18030` or `Big5`.
void append_double_byte(std::string& text, std::string_view& bytes, Encoding encoding);

/// The codes C6A1 to C8FE of Big5 hold circled numbers and kana. Code page 950 gives them these private characters.
constexpr bool is_big5_private(char32_t code) { return code >= 0xF6B1 && code <= 0xF848; }

}  // namespace chuhe
