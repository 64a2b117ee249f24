#pragma once

#include <array>
#include <string_view>

#include "common/rules/chess/chess.h"
#include "common/rules/xiangqi/xiangqi.h"

// The chessmen, and the Western symbols of Xiangqi. The fonts' own differ too much in weight to stand side by side.
namespace chuhe::draw {

/// Outlines in a square from (-50, 0) to (50, 100).
struct Figure {
  std::array<std::string_view, 5> parts;  ///< filled and outlined, from back to front
  std::string_view lines;                 ///< stroked in the colour that stands out on the body
  std::string_view spots;                 ///< filled in that colour
  std::string_view seams;                 ///< like `lines`, but only a dark body needs them: they follow outlines
};

const Figure& figure_of(chess::PieceType type);
const Figure& figure_of(xiangqi::PieceType type);

}  // namespace chuhe::draw
