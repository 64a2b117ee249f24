#pragma once

#include <string>
#include <string_view>

#include "common/rules/game.h"

namespace chuhe {

/// Reads a FEN as people write it: missing fields take their defaults, Xiangqi's horse and elephant may be H and E,
/// and Red may be `r`. The placement need not be legal.
template <Game G>
Result<Setup<G>> parse_setup(std::string_view fen);

/// Reads a FEN of a valid position.
template <Game G>
Result<Position<G>> parse_position(std::string_view fen) {
  return parse_setup<G>(fen).and_then(Position<G>::from_setup);
}

/// All six fields, with N and B for Xiangqi's horse and elephant.
template <Game G>
std::string to_fen(const Setup<G>& setup);

template <Game G>
std::string to_fen(const Position<G>& pos) {
  return to_fen(pos.setup());
}

/// Upper case for the side that moves first.
template <Game G>
char fen_letter(typename G::Piece piece);

/// A letter of a Xiangqi FEN, for programs that call the horse and the elephant H and E.
constexpr char with_he_letter(char letter) {
  const std::size_t index = std::string_view("NBnb").find(letter);
  return index == std::string_view::npos ? letter : "HEhe"[index];
}

/// No piece if the letter names none.
template <Game G>
typename G::Piece piece_from_fen_letter(char letter);

}  // namespace chuhe
