#pragma once

#include "common/draw/layout.h"
#include "common/draw/pen.h"

namespace chuhe::draw {

/// The empty board, with its coordinates.
void draw_board(Pen& pen, const Layout& layout, const Style& style);

/// Whether a cannon or a soldier starts there. Such points are marked.
constexpr bool is_marked_point(int column, int row) {
  return ((row == 2 || row == 7) && (column == 1 || column == 7)) || ((row == 3 || row == 6) && column % 2 == 0);
}

}  // namespace chuhe::draw
