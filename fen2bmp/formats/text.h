#pragma once

#include "common/draw/scene.h"

// Boards as text. Each ends with its caption, if it has one.
namespace chuhe::fen2bmp {

/// With ICCS or algebraic coordinates. It reads without colour too.
std::string write_text(const draw::Scene& scene, draw::View view, bool ansi_color);

/// What is pasted into a BBS's editor: colour codes with a doubled ESC, the FEN, and CR LF line ends. Chess is as
/// BBSCHESS wrote it, and Xiangqi is ElephantEye's text board. Big5 needs the traditional characters.
std::string write_bbs(const draw::Scene& scene, draw::View view, bool traditional);

}  // namespace chuhe::fen2bmp
