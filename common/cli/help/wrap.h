#pragma once

#include <string>
#include <string_view>

namespace chuhe::cli {

/// Fills lines of `width` columns with `text`, each indented. The first is taken to be indented already.
/// A line breaks at a space or beside a Han character, but not before closing or after opening punctuation.
std::string wrapped(std::string_view text, std::size_t indent, std::size_t width = 80);

}  // namespace chuhe::cli
