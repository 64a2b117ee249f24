#pragma once

#include <optional>
#include <string_view>

#include "common/text/encoding.h"

// Users' files do not name their encoding. General detectors fail on their short headers, and validity proves nothing:
// nearly all Big5 text is valid GB18030 too.
namespace chuhe {

/// Names the encoding of a user's file, or of one game in it. `expected` is that of the text around the game: a code
/// page stays the answer unless the bytes clearly show another encoding.
Encoding detect_encoding(std::string_view bytes, std::optional<Encoding> expected = {});

/// The first step of `detect_encoding`: the byte order, if a file starts as UTF-16 does, with or without a mark.
std::optional<Encoding> detect_utf16(std::string_view head);

/// The last step of `detect_encoding`, for formats whose text is always Chinese. Returns GB18030 or Big5.
Encoding gbk_or_big5(std::string_view bytes);

/// A whole file as UTF-8 without a byte-order mark. Detects the encoding unless one is given.
std::string decode_text(std::string_view bytes, std::optional<Encoding> encoding = {});

}  // namespace chuhe
