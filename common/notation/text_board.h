#pragma once

#include <string>

#include "common/rules/chess/chess.h"
#include "common/rules/xiangqi/xiangqi.h"

namespace chuhe {

inline constexpr chess::ByType<std::string_view> kChineseChessmen = {"", "兵", "马", "象", "车", "后", "王"};

template <class Move>
struct TextBoardStyle {
  bool ansi_color = false;
  Color viewer = Color::White;  ///< whose side is at the bottom
  Move last_move;               ///< marked, if there is one
  bool chinese_chessmen = false;
};

/// The board for a terminal, with Chinese piece names and ICCS coordinates. The sides' characters differ, so that it
/// reads without colour too.
std::string to_text_board(const Setup<Xiangqi>& setup, const TextBoardStyle<Xiangqi::Move>& style = {});

/// With FEN's letters, or with Chinese names, Black's in brackets.
std::string to_text_board(const Setup<Chess>& setup, const TextBoardStyle<Chess::Move>& style = {});

}  // namespace chuhe
