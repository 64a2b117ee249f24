#pragma once

#include "common/record/entry.h"

namespace chuhe {

/// Reads one game of XiangQi Bridge 3. `offset` is where it lies in its file, if that is a library.
RecordEntry read_cbr(std::string_view bytes, std::uint64_t offset = 0);

/// A field of UTF-16 text. What follows its terminator is leftover memory.
std::string read_cbr_text(std::string_view field);

}  // namespace chuhe
