#pragma once

#include <string_view>

#include <cairo.h>

// Shapes as text: SVG's absolute path commands M, L, Q, C and Z, with y downwards, and two more.
//
//     O x y r    a circle
//     Y          closes a contour that starts and ends on x = 0 with its mirror image
namespace chuhe::draw {

/// Adds a shape to the current path, scaled, with its origin at (x, y).
void add_outline(cairo_t* cr, std::string_view outline, double x, double y, double scale);

/// A character of the board, centred on the origin, at 1000 units to the em. The build makes this from the fonts.
std::string_view glyph_outline(char32_t code);

/// Adds a character whose em is `size`.
void add_glyph(cairo_t* cr, char32_t code, double x, double y, double size);

}  // namespace chuhe::draw
