#pragma once

#include "common/draw/canvas.h"
#include "common/rules/chess/chess.h"
#include "common/rules/xiangqi/xiangqi.h"

// Our own tiles for the classic bitmaps. A pixel of 0 in a piece's tile leaves the board as it is.
namespace chuhe::fen2bmp {

/// The sizes of a board and a tile, and the step between points, in pixels.
template <class G>
struct ClassicGeometry;

template <>
struct ClassicGeometry<Xiangqi> {
  static constexpr int kWidth = 210, kHeight = 234, kTile = 18, kStep = 24;
};

template <>
struct ClassicGeometry<Chess> {
  static constexpr int kWidth = 256, kHeight = 256, kTile = 32, kStep = 32;
};

draw::Image classic_board(Xiangqi game, bool mono);
draw::Image classic_board(Chess game, bool mono);
draw::Image classic_tile(Xiangqi::Piece piece, bool mono);
draw::Image classic_tile(Chess::Piece piece, bool mono);

}  // namespace chuhe::fen2bmp
