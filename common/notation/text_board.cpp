#include "common/notation/text_board.h"

#include "common/notation/fen.h"
#include "common/rules/games.h"

namespace chuhe {
namespace {

constexpr ByColor<xiangqi::ByType<std::string_view>> kNames = {
    {{{"", "兵", "仕", "相", "傌", "炮", "俥", "帥"}}, {{"", "卒", "士", "象", "馬", "砲", "車", "將"}}}};

constexpr std::string_view kWood = "\x1b[0;38;5;94;48;5;222m";
constexpr ByColor<std::string_view> kInk = {"\x1b[1;38;5;160;48;5;230m", "\x1b[1;38;5;16;48;5;230m"};
constexpr std::string_view kHighlight = "\x1b[48;5;151m";
constexpr std::string_view kPlain = "\x1b[0m";

// The grid is ASCII, since Chinese terminals draw box characters two columns wide and others one.
// Each row lies below the rank of the same number, counted from the top.
constexpr std::string_view kRowsBetween[] = {
    "|    |    |    |  \\ |  / |    |    |    | ", "|    |    |    |  / |  \\ |    |    |    | ",
    "|    |    |    |    |    |    |    |    | ",  "|    |    |    |    |    |    |    |    | ",
    "|       楚  河            漢  界        | ",  "|    |    |    |    |    |    |    |    | ",
    "|    |    |    |    |    |    |    |    | ",  "|    |    |    |  \\ |  / |    |    |    | ",
    "|    |    |    |  / |  \\ |    |    |    | "};

/// Two columns wide.
std::string draw_point(xiangqi::Piece piece, xiangqi::Square square, bool last_column,
                       const TextBoardStyle<Xiangqi::Move>& style) {
  const bool left = style.last_move && square == style.last_move.from();
  const bool arrived = style.last_move && square == style.last_move.to();
  std::string text =
      piece ? std::string(kNames[piece.color()][piece.type()]) : std::string{left ? 'o' : '+', last_column ? ' ' : '-'};
  if (!style.ansi_color || (!piece && !left)) return text;
  return fmt::format("{}{}{}{}", piece ? kInk[piece.color()] : "", left || arrived ? kHighlight : "", text, kWood);
}

/// Three columns wide, or four with Chinese names.
std::string draw_square(chess::Piece piece, chess::Square square, const TextBoardStyle<Chess::Move>& style) {
  const bool left = style.last_move && square == style.last_move.from();
  const bool arrived = style.last_move && square == style.last_move.to();
  const char letter = piece ? fen_letter<Chess>(piece) : left ? 'o' : '.';
  std::string text = fmt::format(" {} {}", letter, style.chinese_chessmen ? " " : "");
  if (piece && style.chinese_chessmen)
    text = piece.color() == Color::White ? fmt::format(" {} ", kChineseChessmen[piece.type()])
                                         : fmt::format("[{}]", kChineseChessmen[piece.type()]);
  if (!style.ansi_color) return text;
  const int ground = left || arrived ? 108 : (square.file() + square.rank()) % 2 == 0 ? 137 : 180;
  const int ink = !piece ? 94 : piece.color() == Color::White ? 231 : 16;
  return fmt::format("\x1b[1;38;5;{};48;5;{}m{}{}", ink, ground, text, kPlain);
}

/// Rows count from the top of the screen.
template <class Square>
Square square_seen_by(Color viewer, int column, int row) {
  const Square square = Square::at(column, row);
  return viewer == Color::White ? square.flipped() : square.mirrored();
}

}  // namespace

std::string to_text_board(const Setup<Chess>& setup, const TextBoardStyle<Chess::Move>& style) {
  using chess::Square;
  std::string text;
  for (int row = 0; row < Square::kRanks; ++row) {
    std::string line = {square_seen_by<Square>(style.viewer, 0, row).name().back(), ' '};
    for (int column = 0; column < Square::kFiles; ++column) {
      const auto square = square_seen_by<Square>(style.viewer, column, row);
      line += draw_square(setup.board[square], square, style);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  for (int column = 0; column < Square::kFiles; ++column)
    text += fmt::format("{:>{}}", square_seen_by<Square>(style.viewer, column, 0).name().front(),
                        column == 0 || style.chinese_chessmen ? 4 : 3);
  return text + '\n';
}

std::string to_text_board(const Setup<Xiangqi>& setup, const TextBoardStyle<Xiangqi::Move>& style) {
  using xiangqi::Square;
  const auto square_at = [&](int column, int row) { return square_seen_by<Square>(style.viewer, column, row); };
  std::string text;
  const auto add_line = [&](char label, std::string_view line) {
    text += style.ansi_color ? fmt::format("{} {} {} {}\n", label, kWood, line, kPlain)
                             : fmt::format("{}  {}\n", label, line.substr(0, line.find_last_not_of(' ') + 1));
  };
  for (int row = 0; row < Square::kRanks; ++row) {
    std::string line;
    for (int column = 0; column < Square::kFiles; ++column) {
      const Square square = square_at(column, row);
      const bool last = column == Square::kFiles - 1;
      line.append(draw_point(setup.board[square], square, last, style)).append(last ? "" : "---");
    }
    add_line(square_at(0, row).name().back(), line);
    if (row < Square::kRanks - 1) add_line(' ', kRowsBetween[row]);
  }
  for (int column = 0; column < Square::kFiles; ++column)
    text += fmt::format("{:>{}}", square_at(column, 0).name().front(), column == 0 ? 4 : 5);
  return text + '\n';
}

}  // namespace chuhe
