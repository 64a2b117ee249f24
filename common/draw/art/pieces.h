#pragma once

#include "common/draw/pen.h"
#include "common/draw/scene.h"

namespace chuhe::draw {

/// No piece, with its shadow, reaches further from its centre. In cells.
inline constexpr double kPieceReach = 0.6;

/// These draw a piece with its centre at the origin.
void draw_piece(Pen& pen, Xiangqi::Piece piece, double cell, const Style& style);
void draw_piece(Pen& pen, Chess::Piece piece, double cell, const Style& style);

}  // namespace chuhe::draw
