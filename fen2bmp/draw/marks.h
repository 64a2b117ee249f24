#pragma once

#include <cairo.h>

#include "fen2bmp/draw/layout.h"

// What is drawn on a diagram besides the board and the pieces.
namespace chuhe::fen2bmp {

/// This one goes under the pieces.
void draw_last_move(cairo_t* cr, const Layout& layout, const Theme& theme, const Mark& move);
/// Which of a mark's points are occupied.
struct Occupied {
  bool from;
  bool to;
};
void draw_mark(cairo_t* cr, const Layout& layout, const Theme& theme, const Mark& mark, Occupied occupied);
/// A disc of the side's colour, in the corner at its own end.
void draw_turn(cairo_t* cr, const Layout& layout, const Theme& theme, Color side);

}  // namespace chuhe::fen2bmp
