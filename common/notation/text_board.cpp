#include "common/notation/text_board.h"

namespace chuhe {
namespace {

using xiangqi::Square;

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
std::string draw_point(xiangqi::Piece piece, Square square, bool last_column, const TextBoardStyle& style) {
  const bool left = style.last_move && square == style.last_move.from();
  const bool arrived = style.last_move && square == style.last_move.to();
  std::string text =
      piece ? std::string(kNames[piece.color()][piece.type()]) : std::string{left ? 'o' : '+', last_column ? ' ' : '-'};
  if (!style.ansi_color || (!piece && !left)) return text;
  return fmt::format("{}{}{}{}", piece ? kInk[piece.color()] : "", left || arrived ? kHighlight : "", text, kWood);
}

}  // namespace

std::string to_text_board(const Setup<Xiangqi>& setup, const TextBoardStyle& style) {
  const auto square_at = [&](int column, int row) {
    const Square square = Square::at(column, row);
    return style.viewer == Color::Red ? square.flipped() : square.mirrored();
  };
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
