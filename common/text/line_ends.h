#pragma once

#include <string>
#include <string_view>

namespace chuhe {

/// `text` with `line_end` in place of every LF, CR LF and lone CR. The CR CR LF of a double conversion is one line end.
std::string with_line_ends(std::string_view text, std::string_view line_end);

/// The number of line ends in `text`, of any of those kinds.
std::size_t count_line_ends(std::string_view text);

}  // namespace chuhe
