#pragma once

#include <cstdint>
#include <string_view>

namespace chuhe {

/// The CRC-32 of zlib and PNG. It is here because the engine may not link zlib.
std::uint32_t crc32(std::string_view bytes);

}  // namespace chuhe
