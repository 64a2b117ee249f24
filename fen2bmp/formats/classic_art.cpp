#include "fen2bmp/formats/classic_art.h"

#include <algorithm>

#include "common/draw/art/boards.h"
#include "common/draw/art/pieces.h"

namespace chuhe::fen2bmp {
namespace {

constexpr std::uint32_t kBlack = 0xFF000000;
constexpr std::uint32_t kWhite = 0xFFFFFFFF;
constexpr std::uint32_t kRed = 0xFFFF0000;
constexpr std::uint32_t kTeal = 0xFF008080;

// No outline survives at 11 pixels, so the characters are bitmaps: 兵仕相马炮车, and below them 帅卒士象将.
constexpr int kGlyph = 11;
constexpr int kGlyphsAcross = 6;
// clang-format off
constexpr std::string_view kGlyphs[] = {
    "......###.. ..#....#... ..#........ .#######... .#...#..... ....#......",
    "..####..... ..#....#... ..#...##### .......#... .#...#####. ....#......",
    "..#........ .#.....#... #####.#...# ..#....#... .#.##....#. .#########.",
    "..########. .#.....#... ..#...#...# ..#....#... ###.####.#. ...#.......",
    "..#....#... ##.######## ..#...##### ..#....#... ##..#..#.#. ..#..#.....",
    "..#....#... .#.....#... .###..#...# ..########. .#..#..#.#. ..#######..",
    "..#....#... .#.....#... .##.#.##### .........#. .#..####.#. .....#.....",
    "########### .#.....#... #.#...#...# ########.#. .#..#...#.. .....#.....",
    "........... .#.....#... ..#...#...# .........#. .##.#.....# ###########",
    "...#...#... .#..####### ..#...##### .........#. #..##.....# .....#.....",
    ".##.....##. .#......... ..#...#...# .......##.. #....#####. .....#.....",

    "..#....#... .....#..... .....#..... ...#####... ..#...#....",
    "..#....#... .#########. .....#..... ..#...#.... ..#..#####.",
    "#.#.####### ...#...#... .....#..... .#########. #.#.#.#..#.",
    "#.#.#..#..# ...#...#... .....#..... ..#..#...#. .##....##..",
    "#.#.#..#..# ..#.#.#.#.. ########### ..########. ..#..##.#..",
    "#.#.#..#..# .#.......#. .....#..... ...##....#. ..#.....#..",
    "#.#.#..#..# .....#..... .....#..... .##..#.##.. .##.#######",
    "..#.#..#.## ########### .....#..... ...####.#.. #.#..#..#..",
    "..#....#... .....#..... .....#..... .##..##.#.. ..#...#.#..",
    ".#.....#... .....#..... .#########. ...##.#..## ..#.....#..",
    "#......#... .....#..... ........... .##..##.... ..#....##..",
};
// clang-format on
constexpr ByColor<xiangqi::ByType<int>> kGlyphOf = {{{{0, 0, 1, 2, 3, 4, 5, 6}}, {{0, 7, 8, 9, 3, 4, 5, 10}}}};

/// The pixel of a tile that lies on the lines.
constexpr int kCentreX = 8;
constexpr int kCentreY = 9;

/// Straight or diagonal, with both ends.
void draw_line(draw::Image& image, int x, int y, int to_x, int to_y) {
  for (;; x += std::clamp(to_x - x, -1, 1), y += std::clamp(to_y - y, -1, 1)) {
    image.pixels[y * image.width + x] = kBlack;
    if (x == to_x && y == to_y) return;
  }
}

}  // namespace

draw::Image classic_board(Xiangqi /*game*/, bool /*mono*/) {
  using Geometry = ClassicGeometry<Xiangqi>;
  draw::Image board(Geometry::kWidth, Geometry::kHeight);
  std::ranges::fill(board.pixels, kWhite);
  const auto x = [](int column) { return kCentreX + Geometry::kStep * column; };
  const auto y = [](int row) { return kCentreY + Geometry::kStep * row; };
  for (int row = 0; row < 10; ++row) draw_line(board, x(0), y(row), x(8), y(row));
  for (int column = 0; column < 9; ++column) {
    draw_line(board, x(column), y(0), x(column), y(column % 8 == 0 ? 5 : 4));
    draw_line(board, x(column), y(5), x(column), y(9));
  }
  for (const int frame : {x(0) - 2, x(8) + 2}) draw_line(board, frame, y(0) - 2, frame, y(9) + 2);
  for (const int frame : {y(0) - 2, y(9) + 2}) draw_line(board, x(0) - 2, frame, x(8) + 2, frame);
  for (const int row : {0, 7})
    for (const int column : {3, 5}) draw_line(board, x(column), y(row), x(8 - column), y(row + 2));
  for (const auto square : Xiangqi::Square::all())
    for (const int dx : {-1, 1})
      for (const int dy : {-1, 1}) {
        if (!draw::is_marked_point(square.file(), square.rank()) || !Xiangqi::Square::exists(square.file() + dx, 0))
          continue;
        const int corner_x = x(square.file()) + 2 * dx;
        const int corner_y = y(square.rank()) + 2 * dy;
        draw_line(board, corner_x, corner_y, corner_x + 2 * dx, corner_y);
        draw_line(board, corner_x, corner_y, corner_x, corner_y + 2 * dy);
      }
  return board;
}

draw::Image classic_board(Chess /*game*/, bool mono) {
  using Geometry = ClassicGeometry<Chess>;
  draw::Image board(Geometry::kWidth, Geometry::kHeight);
  for (int y = 0; y < board.height; ++y)
    for (int x = 0; x < board.width; ++x) {
      const bool dark = (x / Geometry::kStep + y / Geometry::kStep) % 2 == 1;
      board.pixels[y * board.width + x] = dark && (!mono || (x + y) % 2 == 0) ? kTeal : kWhite;
    }
  return board;
}

draw::Image classic_tile(Xiangqi::Piece piece, bool mono) {
  draw::Image tile(ClassicGeometry<Xiangqi>::kTile, ClassicGeometry<Xiangqi>::kTile);
  const std::uint32_t colour = piece.color() == Color::Red ? kRed : kTeal;
  const bool hollow = mono && piece.color() == Color::Red;
  const int glyph = kGlyphOf[piece.color()][piece.type()];
  const auto in_disc = [](int dx, int dy) { return dx * dx + dy * dy <= 74; };
  for (int dy = -kCentreX; dy <= kCentreX; ++dy)
    for (int dx = -kCentreX; dx <= kCentreX; ++dx) {
      if (!in_disc(dx, dy)) continue;
      const bool rim = !in_disc(std::abs(dx) + 1, dy) || !in_disc(dx, std::abs(dy) + 1);
      const bool inked = std::max(std::abs(dx), std::abs(dy)) <= kGlyph / 2 &&
                         kGlyphs[glyph / kGlyphsAcross * kGlyph + kGlyph / 2 + dy]
                                [glyph % kGlyphsAcross * (kGlyph + 1) + kGlyph / 2 + dx] == '#';
      tile.pixels[(kCentreY + dy) * tile.width + kCentreX + dx] = rim || inked == hollow ? colour : kWhite;
    }
  return tile;
}

draw::Image classic_tile(Chess::Piece piece, bool mono) {
  constexpr int kTile = ClassicGeometry<Chess>::kTile;
  draw::Image tile(kTile, kTile);
  const draw::Context cr = tile.context();
  cairo_set_antialias(cr.get(), CAIRO_ANTIALIAS_NONE);
  // On a pixel's centre, so that the figure's two halves are alike.
  cairo_translate(cr.get(), (kTile - 1) / 2.0, kTile / 2.0);
  draw::Pen pen(cr.get());
  draw::draw_piece(pen, piece, kTile + 3,
                   {.theme = {.white_figure = {0xFFFFFFFF}, .black_figure = {0x000000FF}, .hatch = mono}});
  cairo_surface_flush(cairo_get_target(cr.get()));
  return tile;
}

}  // namespace chuhe::fen2bmp
