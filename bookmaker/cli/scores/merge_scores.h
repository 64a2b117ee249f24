#pragma once

#include <span>

#include "common/core/result.h"

namespace chuhe::bookmaker {

/// Adds the scores of statistics databases, such as the shards of `grow`, to the database `output`. If that does not
/// exist, it starts as a copy of the first. Returns the exit status.
Result<int> merge_scores(std::span<const std::string> paths, const std::string& output);

}  // namespace chuhe::bookmaker
