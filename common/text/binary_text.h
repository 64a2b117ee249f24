#pragma once

#include <string>
#include <string_view>

#include "common/core/result.h"

// Bytes spelled as text.
namespace chuhe {

/// Standard Base64 with padding, in lines of 76 characters.
std::string to_base64(std::string_view bytes);
/// Takes the standard and the URL alphabet, with or without padding, and skips white space.
Result<std::string> from_base64(std::string_view text);

/// Sixteen bytes a line: the offset, the bytes in hexadecimal, and those that are printable ASCII.
std::string to_hex_dump(std::string_view bytes);

}  // namespace chuhe
