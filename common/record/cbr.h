#pragma once

#include "common/record/entry.h"

namespace chuhe {

/// Reads one game of XiangQi Bridge 3. `offset` is where it lies in its file, if that is a library.
RecordEntry read_cbr(std::string_view bytes, std::uint64_t offset = 0);

}  // namespace chuhe
