#pragma once

#include "common/rules/xiangqi/xiangqi.h"

// Xiangqi looks the same from left and right, and from either side of the board.
namespace chuhe {

constexpr Xiangqi::Move mirrored(Xiangqi::Move move) { return {move.from().mirrored(), move.to().mirrored()}; }
constexpr Xiangqi::Move colors_swapped(Xiangqi::Move move) { return {move.from().flipped(), move.to().flipped()}; }

/// Left becomes right.
inline Setup<Xiangqi> mirrored(const Setup<Xiangqi>& setup) {
  Setup<Xiangqi> image = setup;
  for (const auto square : Xiangqi::Square::all()) image.board[square.mirrored()] = setup.board[square];
  return image;
}

/// Each side gets the other's position, and its turn. Files stay.
inline Setup<Xiangqi> colors_swapped(const Setup<Xiangqi>& setup) {
  Setup<Xiangqi> image = setup;
  image.side_to_move = ~setup.side_to_move;
  for (const auto square : Xiangqi::Square::all()) {
    const Xiangqi::Piece piece = setup.board[square];
    image.board[square.flipped()] = piece ? Xiangqi::Piece(~piece.color(), piece.type()) : piece;
  }
  return image;
}

}  // namespace chuhe
