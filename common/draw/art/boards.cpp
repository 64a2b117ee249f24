#include "common/draw/art/boards.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace chuhe::draw {
namespace {

/// Broad bands, and fibres that follow one slow wave. They run across, which PNG and GIF pack best.
void draw_grain(Pen& pen, const Layout& layout, Rgba grain) {
  constexpr int kBands = 24;
  constexpr int kFibres = 150;
  const double width = layout.width;
  Random random(6);
  Gradient bands{.to_y = double(layout.height)};
  for (int i = 0; i <= kBands; ++i) bands.stops.push_back({double(i) / kBands, grain.faded(0.075 * random.fraction())});
  cairo_rectangle(pen.cr(), 0, 0, layout.width, layout.height);
  pen.fill(bands);
  struct Fibre {
    double level, start, length, thickness;
  };
  std::map<std::uint32_t, std::vector<Fibre>> by_colour;
  for (int i = 0; i < kFibres; ++i) {
    const Fibre fibre = {(i + random.fraction()) / kFibres, 1.1 * random.fraction() - 0.5,
                         0.5 + 0.6 * random.fraction(), width * (0.001 + 0.003 * random.fraction())};
    by_colour[grain.faded(0.04 + 0.08 * random.fraction()).rgba].push_back(fibre);
  }
  for (const auto& [colour, fibres] : by_colour) {
    for (const Fibre& fibre : fibres) {
      const auto x = [&](int step) { return (fibre.start + fibre.length * step / 3) * width; };
      const auto y = [&](int step) {
        return fibre.level * layout.height + 0.007 * width * std::sin(4 * x(step) / width + 5 * fibre.level);
      };
      cairo_move_to(pen.cr(), x(0), y(0));
      cairo_curve_to(pen.cr(), x(1), y(1), x(2), y(2), x(3), y(3));
      cairo_curve_to(pen.cr(), x(2), y(2) + fibre.thickness, x(1), y(1) + fibre.thickness, x(0), y(0));
    }
    pen.fill_roughly({colour}, width / 25, width / 1200);
  }
}

/// A frame whose inner edge lies `reach` outside the centres of the outer pieces.
void draw_frame(Pen& pen, const Layout& layout, double reach, int thickness, Rgba paint) {
  const double out = reach + thickness / 2.0;
  cairo_rectangle(pen.cr(), layout.origin - out, layout.origin - out, (layout.files - 1) * layout.cell + 2 * out,
                  (layout.ranks - 1) * layout.cell + 2 * out);
  pen.stroke(paint, thickness);
}

void draw_grid(Pen& pen, const Layout& layout, const Style& style) {
  const auto line = [&](int column, int row, int to_column, int to_row) {
    add_line(pen.cr(), layout.column_x(column), layout.row_y(row), layout.column_x(to_column), layout.row_y(to_row));
  };
  for (const int row : {0, 7}) {
    line(3, row, 5, row + 2);
    line(5, row, 3, row + 2);
  }
  pen.stroke(style.theme.line, layout.line * 0.9);
  for (int row = 1; row < 9; ++row) line(0, row, 8, row);
  for (int column = 1; column < 8; ++column) {
    line(column, 0, column, 4);
    line(column, 5, column, 9);
  }
  cairo_rectangle(pen.cr(), layout.origin, layout.origin, 8 * layout.cell, 9 * layout.cell);
  for (int row = 0; row < layout.ranks && style.point_marks; ++row)
    for (int column = 0; column < layout.files; ++column)
      if (is_marked_point(column, row))
        add_corners(pen.cr(), layout.column_x(column), layout.row_y(row), layout.line + layout.pixels(0.055),
                    layout.pixels(0.11) + layout.line / 2.0, column > 0, column < 8);
  pen.stroke(style.theme.line, layout.line);
  draw_frame(pen, layout, layout.line / 2.0 + layout.pixels(0.065), std::max(layout.pixels(0.055), 2 * layout.line),
             style.theme.line);
}

void draw_river(Pen& pen, const Layout& layout, const Style& style) {
  constexpr double kColumns[] = {1.5, 2.5, 5.5, 6.5};
  const std::u32string_view text = style.pieces == PieceSet::Simplified ? U"楚河汉界" : U"楚河漢界";
  // Small enough to clear the pieces on the banks, unless it would be illegible.
  const double size = std::clamp(10.0, 0.42 * layout.cell, 0.5 * layout.cell);
  for (std::size_t i = 0; i < text.size(); ++i)
    pen.fill_glyph(text[i], layout.column_x(kColumns[i]), layout.row_y(4.5), size, style.theme.label);
}

void draw_squares(Pen& pen, const Layout& layout, const Theme& theme) {
  const auto add_squares = [&](bool dark) {
    for (const auto square : Chess::Square::all())
      if (((square.file() + square.rank()) % 2 == 0) == dark)
        cairo_rectangle(pen.cr(), layout.x(point_of(square)) - layout.cell / 2.0,
                        layout.y(point_of(square)) - layout.cell / 2.0, layout.cell, layout.cell);
  };
  add_squares(false);
  pen.fill(theme.light_square);
  add_squares(true);
  if (theme.hatch) {
    pen.clip([&](Pen&) {
      // A whole number of pixels apart, so that every line is drawn alike.
      const int step = std::max(3, layout.pixels(0.115));
      for (int x = 0; x < 2 * layout.width; x += step) add_line(pen.cr(), x, 0, x - layout.width, layout.width);
      pen.stroke(theme.dark_square, step * 0.145);
    });
  } else {
    pen.fill(theme.dark_square);
  }
  draw_frame(pen, layout, layout.cell / 2.0, layout.pixels(theme.hatch ? 0.04 : 0.025), theme.line);
}

/// Small labels grow a little, to stay legible.
double label_size(const Layout& layout) { return std::clamp(8.5, 0.29 * layout.cell, 0.4 * layout.cell); }

/// Each side numbers the files from its own right.
void draw_file_numbers(Pen& pen, const Layout& layout, bool chinese, Rgba ink) {
  for (const Color color : kColors) {
    const Point home = {0, color == Color::Red ? 0 : layout.ranks - 1};
    const double y = layout.y(home) + (layout.y(home) > layout.origin ? 1 : -1) * layout.label_distance();
    for (int file = 0; file < layout.files; ++file) {
      const int index = color == Color::Red ? layout.files - 1 - file : file;
      const bool numeral = chinese && color == Color::Red;
      pen.fill_glyph(numeral ? U"一二三四五六七八九"[index] : U'1' + index, layout.x({file, 0}), y,
                     label_size(layout) * (numeral ? 1.1 : 1), ink);
    }
  }
}

void draw_letters_and_ranks(Pen& pen, const Layout& layout, Rgba ink) {
  const double before = layout.origin - layout.label_distance();
  const char32_t first_rank = layout.game == GameKind::Xiangqi ? U'0' : U'1';
  for (int file = 0; file < layout.files; ++file)
    for (const double y : {before, layout.row_y(layout.ranks - 1) + layout.label_distance()})
      pen.fill_glyph(U'a' + file, layout.x({file, 0}), y, label_size(layout), ink);
  for (int rank = 0; rank < layout.ranks; ++rank)
    for (const double x : {before, layout.column_x(layout.files - 1) + layout.label_distance()})
      pen.fill_glyph(first_rank + rank, x, layout.y({0, rank}), label_size(layout), ink);
}

}  // namespace

void draw_board(Pen& pen, const Layout& layout, const Style& style) {
  if (!style.transparent) {
    cairo_rectangle(pen.cr(), 0, 0, layout.width, layout.height);
    pen.fill_and_keep(style.theme.board);
    if (style.theme.grain.visible()) pen.clip([&](Pen&) { draw_grain(pen, layout, style.theme.grain); });
    cairo_new_path(pen.cr());
  }
  if (layout.game == GameKind::Xiangqi) {
    draw_grid(pen, layout, style);
    if (style.river_text) draw_river(pen, layout, style);
  } else {
    draw_squares(pen, layout, style.theme);
  }
  if (style.coordinates != Coordinates::None) {
    if (layout.game == GameKind::Chess || style.coordinates == Coordinates::Iccs)
      draw_letters_and_ranks(pen, layout, style.theme.label);
    else
      draw_file_numbers(pen, layout, style.coordinates == Coordinates::Chinese, style.theme.label);
  }
}

}  // namespace chuhe::draw
