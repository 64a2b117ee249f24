#pragma once

#include <functional>

#include "common/draw/layout.h"
#include "common/draw/pen.h"

// What is drawn on a diagram besides the board and the pieces.
namespace chuhe::draw {

/// Call this before drawing the pieces.
void draw_last_move(Pen& pen, const Layout& layout, const Theme& theme, const Mark& move);
/// Whether a piece stands on the point.
using Occupied = std::function<bool(Point)>;
void draw_mark(Pen& pen, const Layout& layout, const Theme& theme, const Mark& mark, const Occupied& occupied);
/// A disc of the side's colour, in the corner at its own end.
void draw_turn(Pen& pen, const Layout& layout, const Theme& theme, Color side);

}  // namespace chuhe::draw
