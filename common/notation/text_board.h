#pragma once

#include <string>

#include "common/rules/xiangqi/xiangqi.h"

namespace chuhe {

struct TextBoardStyle {
  bool ansi_color = false;
  Color viewer = Color::Red;  ///< whose side is at the bottom
  Xiangqi::Move last_move;    ///< marked, if there is one
};

/// The board for a terminal, with Chinese piece names and ICCS coordinates. The sides' characters differ, so that it
/// reads without colour too.
std::string to_text_board(const Setup<Xiangqi>& setup, const TextBoardStyle& style = {});

}  // namespace chuhe
