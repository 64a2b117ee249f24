#pragma once

#include <optional>
#include <string_view>

#include "common/text/encoding.h"

// No Xiangqi file declares its encoding, and validity proves nothing: nearly all Big5 text is valid GB18030 too.
namespace chuhe {

/// The byte order, if a file starts as UTF-16 does, with or without a mark.
std::optional<Encoding> detect_utf16(std::string_view head);

/// The encoding that a passage proves: UTF-8 by several valid characters, and GB18030 or Big5 by moves written in it.
std::optional<Encoding> evident_encoding(std::string_view bytes);

/// GB18030 or Big5, whichever has the likelier characters.
Encoding likelier_chinese_encoding(std::string_view bytes);

/// The best guess for any text.
Encoding detect_encoding(std::string_view bytes);

/// Whole text in the given or else the detected encoding, without a byte-order mark.
std::string decode_text(std::string_view bytes, std::optional<Encoding> encoding = {});

}  // namespace chuhe
