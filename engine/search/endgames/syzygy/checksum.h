#pragma once

#include <string_view>

namespace chuhe::engine::syzygy {

inline constexpr std::size_t kChecksumBytes = 16;
/// Longer files are hashed piece by piece, which is not done here.
inline constexpr std::size_t kLargestSummedFile = 1 << 24;

/// Whether a whole table ends with the checksum of what comes before.
bool has_right_checksum(std::string_view file);

}  // namespace chuhe::engine::syzygy
