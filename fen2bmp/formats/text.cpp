#include "fen2bmp/formats/text.h"

#include <algorithm>

#include "common/notation/characters.h"
#include "common/notation/text_board.h"
#include "common/rules/xiangqi/symmetry.h"
#include "common/text/line_ends.h"

namespace chuhe::fen2bmp {
namespace {

constexpr std::string_view kBbsEscape = "\x1b\x1b[";

bool is_light(Chess::Square square) { return (square.file() + square.rank()) % 2 == 1; }

std::string utf8(char32_t code) {
  std::string text;
  append_utf8(text, code);
  return text;
}

std::string text_board(const Setup<Xiangqi>& setup, const std::optional<draw::Mark>& last, draw::View view,
                       bool ansi_color) {
  const auto square = [](draw::Point point) { return Xiangqi::Square::at(point.file, point.rank); };
  const Xiangqi::Move move = last ? Xiangqi::Move(square(last->from), square(last->to)) : Xiangqi::Move();
  const Color viewer = view.from_black ? Color::Black : Color::Red;
  if (!view.mirrored) return to_text_board(setup, {ansi_color, viewer, move});
  std::string text = to_text_board(mirrored(setup), {ansi_color, viewer, last ? mirrored(move) : move});
  // The files' letters, in the last line, stay with their pieces.
  for (char& c : std::span(text).subspan(text.rfind('\n', text.size() - 2)))
    if (c >= 'a' && c <= 'i') c = char('a' + 'i' - c);
  return text;
}

std::string text_board(const Setup<Chess>& setup, const std::optional<draw::Mark>& last, draw::View view,
                       bool ansi_color) {
  std::string text;
  std::string letters = "  ";
  for (int row = 0; row < Chess::Square::kRanks; ++row) {
    text += {view.square_at<Chess::Square>(0, row).name().back(), ' '};
    for (int column = 0; column < Chess::Square::kFiles; ++column) {
      const auto square = view.square_at<Chess::Square>(column, row);
      const Chess::Piece piece = setup.board[square];
      const bool white = piece.color() == Color::White;
      const std::string figure = utf8((white && !ansi_color ? U"·♙♘♗♖♕♔" : U"·♟♞♝♜♛♚")[int(piece.type())]);
      const bool moved = last && (draw::point_of(square) == last->from || draw::point_of(square) == last->to);
      const int ground = moved ? 107 : is_light(square) ? 180 : 137;
      text += ansi_color ? fmt::format("\x1b[38;5;{};48;5;{}m {} ", white ? 231 : 16, ground, piece ? figure : " ")
                         : ' ' + figure;
      if (row == 0) letters += fmt::format(" {}{}", square.name().front(), ansi_color && column < 7 ? " " : "");
    }
    text += ansi_color ? "\x1b[0m\n" : "\n";
  }
  return text + letters + '\n';
}

std::string bbs_board(const Setup<Chess>& setup, draw::View view, bool traditional) {
  std::string text;
  for (int row = 0; row < Chess::Square::kRanks; ++row) {
    for (int column = 0; column < Chess::Square::kFiles; ++column) {
      const auto square = view.square_at<Chess::Square>(column, row);
      const Chess::Piece piece = setup.board[square];
      const bool black = piece && piece.color() == Color::Black;
      text += fmt::format("{}{};{};{}m{}", kBbsEscape, black ? 0 : 1, is_light(square) ? 43 : 46, black ? 30 : 37,
                          utf8((traditional ? U"　兵馬象車后王" : U"　兵马象车后王")[int(piece.type())]));
    }
    text += fmt::format("{}0m\n", kBbsEscape);
  }
  return text;
}

/// Four columns wide, since a BBS draws box characters in two.
std::string bbs_point(Xiangqi::Piece piece, int column, int row, bool traditional) {
  if (piece) {
    constexpr std::u32string_view kNames[][2] = {{U" 兵仕相马炮车帅", U" 卒士象马炮车将"},
                                                 {U" 兵仕相馬炮車帥", U" 卒士象馬炮車將"}};
    const bool red = piece.color() == Color::Red;
    return fmt::format("{1}{0}1;{2}m{3}{0}0m{4}", kBbsEscape, red ? '(' : '[', red ? 31 : 32,
                       utf8(kNames[int(traditional)][int(piece.color())][int(piece.type())]), red ? ')' : ']');
  }
  const bool edge = column == 0 || column == 8;
  const std::u32string_view joints = row == 0 || (row == 5 && !edge)   ? U"┌┬┐"
                                     : row == 9 || (row == 4 && !edge) ? U"└┴┘"
                                                                       : U"├┼┤";
  return fmt::format("{}{}{}", column == 0 ? ' ' : '-', utf8(joints[edge ? column / 4 : 1]), column == 8 ? ' ' : '-');
}

std::string bbs_board(const Setup<Xiangqi>& setup, draw::View view, bool traditional) {
  constexpr std::string_view kPlain = " │  │  │  │  │  │  │  │  │";
  constexpr std::string_view kClosing = " │  │  │  │＼│／│  │  │  │";
  constexpr std::string_view kOpening = " │  │  │  │／│＼│  │  │  │";
  constexpr std::string_view kRiver = " │                              │";
  constexpr std::string_view kBetween[] = {kClosing, kOpening, kPlain,   kPlain,  kRiver,
                                           kPlain,   kPlain,   kClosing, kOpening};
  std::string text = fmt::format("{}0m", kBbsEscape);
  for (int row = 0; row < Xiangqi::Square::kRanks; ++row) {
    if (row > 0) text.append(kBetween[row - 1]) += '\n';
    for (int column = 0; column < Xiangqi::Square::kFiles; ++column)
      text += bbs_point(setup.board[view.square_at<Xiangqi::Square>(column, row)], column, row, traditional);
    text += '\n';
  }
  return text;
}

std::string caption_line(const draw::Scene& scene) { return scene.caption.empty() ? "" : scene.caption + '\n'; }

}  // namespace

std::string write_text(const draw::Scene& scene, draw::View view, bool ansi_color) {
  return std::visit([&](const auto& setup) { return text_board(setup, scene.last_move, view, ansi_color); },
                    scene.setup) +
         caption_line(scene);
}

std::string write_bbs(const draw::Scene& scene, draw::View view, bool traditional) {
  const std::string board =
      std::visit([&](const auto& setup) { return bbs_board(setup, view, traditional); }, scene.setup);
  return with_line_ends(board + scene.fen() + '\n' + caption_line(scene), "\r\n");
}

}  // namespace chuhe::fen2bmp
