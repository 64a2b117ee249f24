#pragma once

#include <string>
#include <string_view>

#include "common/core/translation.h"
#include "common/rules/games.h"

// How messages name sides, pieces, points and moves, in the thread's language. Files and protocols use `G::color_name`
// and the `name()` of a square or move, which never change.
namespace chuhe {

/// "xiangqi" or "chess".
template <Game G>
std::string_view game_name() {
  return translate(OnXiangqiBoard<G> ? msg("xiangqi") : msg("chess"));
}

/// "Red".
template <Game G>
std::string_view side_name(Color color) {
  return translate(color == Color::Black ? msg("Black") : OnXiangqiBoard<G> ? msg("Red") : msg("White"));
}

/// "red", as in "the red horse".
template <Game G>
std::string_view side_adjective(Color color) {
  return translate(color == Color::Black ? msg_in("before a piece", "black")
                   : OnXiangqiBoard<G>   ? msg_in("before a piece", "red")
                                         : msg_in("before a piece", "white"));
}

/// "horse". The colour matters in Chinese.
std::string_view piece_noun(Xiangqi::Piece piece);
std::string_view piece_noun(Chess::Piece piece);

/// A file from 1 to 9, counted from the side's right, in the numerals that the side uses.
std::string file_numeral(Color color, int file);

/// `e2`, or with `PointNames::Files` "Red's file 5, rank 3", as the side whose half it is in counts.
std::string point_name(Xiangqi::Square square);
inline std::string point_name(Chess::Square square) { return square.name(); }

/// `h2e2`, or with `PointNames::Files` the names of both points.
std::string move_name(Xiangqi::Move move);
inline std::string move_name(Chess::Move move) { return move.name(); }

}  // namespace chuhe
