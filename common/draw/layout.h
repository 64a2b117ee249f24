#pragma once

#include "common/draw/scene.h"

namespace chuhe::draw {

/// Where things lie, in pixels. Cells and lines are whole pixels, so that the grid is sharp at every size.
struct Layout {
  Layout(GameKind kind, const Style& style);

  GameKind game;
  View view;
  int files;
  int ranks;
  int width;
  int height = 0;  ///< without a caption
  int cell = 0;
  int line = 1;       ///< the thickness of the grid
  double origin = 0;  ///< both coordinates of the top left piece's centre

  double column_x(double column) const { return origin + column * cell; }
  double row_y(double row) const { return origin + row * cell; }
  double x(Point point) const { return column_x(view.column(point.file, files)); }
  double y(Point point) const { return row_y(view.row(point.rank, ranks)); }
  /// A fraction of the cell as whole pixels, at least one.
  int pixels(double fraction) const;
  /// From the centre of an outer piece to that of its coordinate.
  double label_distance() const;
};

}  // namespace chuhe::draw
