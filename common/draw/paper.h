#pragma once

#include <string_view>

#include "common/core/result.h"

namespace chuhe::draw {

/// The size of a page, in points. The default is A4.
struct Paper {
  double width = 595.276;
  double height = 841.89;
};

/// Reads `a4`, `a5`, `b5` or `letter`.
Result<Paper> parse_paper(std::string_view name);

}  // namespace chuhe::draw
