#pragma once

#include "common/record/entry.h"

namespace chuhe {

/// Reads XiangQi Bridge's XML, from text that is already UTF-8.
RecordEntry read_cbf(std::string_view text);

}  // namespace chuhe
