#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/notation/relative_move.h"

// The World Xiangqi Federation's notation, which is the Chinese one in ASCII.
namespace chuhe {

/// As ElephantEye writes it: `C2.5`, `N8+7`, `R+-2`, `Pa+1`, `A4=P`.
std::string to_wxf(const RelativeMove& move);

/// Also reads `H` and `E`, `=`, lower case, the place before the letter (`+C=5`, `3P+1`), and a soldier's place with
/// its file (`+3+1`, `25=4`).
std::optional<RelativeMove> parse_wxf(std::string_view text);

}  // namespace chuhe
