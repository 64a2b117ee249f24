#pragma once

#include <cairo.h>

#include "common/draw/scene.h"

namespace chuhe::draw {

/// No piece, with its shadow, reaches further from its centre. In cells.
inline constexpr double kPieceReach = 0.6;

/// These draw a piece with its centre at the origin.
void draw_piece(cairo_t* cr, Xiangqi::Piece piece, double cell, const Style& style);
void draw_piece(cairo_t* cr, Chess::Piece piece, double cell, const Style& style);

}  // namespace chuhe::draw
