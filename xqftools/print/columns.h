#pragma once

#include <span>

#include "xqftools/print/strip.h"

// Where columns end.
namespace chuhe::xqftools::print {

using Column = std::vector<const Strip*>;

/// Fills up to `count` columns from the front of `strips`. A column ends after a strip that need not keep with the
/// next, unless it has no such strip. It always takes at least one.
std::vector<Column> fill_columns(std::span<const Strip* const> strips, int count, double height);

/// Like `fill_columns`, but if they hold all the strips, the columns are made about equally high.
std::vector<Column> balance_columns(std::span<const Strip* const> strips, int count, double height);

double height_of(const Column& column);

}  // namespace chuhe::xqftools::print
