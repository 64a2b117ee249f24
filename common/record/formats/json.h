#pragma once

#include "common/record/writer.h"

namespace chuhe {

/// Rises only if a member changes its meaning or goes; new members may come at any time.
inline constexpr int kJsonRecordVersion = 1;

/// One line, with the tree as a flat list in pre-order. docs/records.md describes it.
template <Game G>
std::string write_json(const Record<G>& record, const RecordOrigin& origin);

}  // namespace chuhe
