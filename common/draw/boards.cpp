#include "common/draw/boards.h"

#include <algorithm>
#include <cmath>

#include "common/draw/canvas.h"
#include "common/draw/outline.h"

namespace chuhe::draw {
namespace {

/// Broad bands, and fibres that follow one slow wave. They run across, which PNG and GIF pack best.
void draw_grain(cairo_t* cr, const Layout& layout, Rgba grain) {
  constexpr int kBands = 24;
  constexpr int kFibres = 150;
  const double width = layout.width;
  Random random(6);
  const Pattern bands(cairo_pattern_create_linear(0, 0, 0, layout.height));
  for (int i = 0; i <= kBands; ++i) add_stop(bands, double(i) / kBands, grain.faded(0.075 * random.fraction()));
  cairo_set_source(cr, bands.get());
  cairo_paint(cr);
  for (int i = 0; i < kFibres; ++i) {
    const double level = (i + random.fraction()) / kFibres;
    const double start = 1.1 * random.fraction() - 0.5;
    const double length = 0.5 + 0.6 * random.fraction();
    const double thickness = width * (0.001 + 0.003 * random.fraction());
    const auto x = [&](int step) { return (start + length * step / 3) * width; };
    const auto y = [&](int step) {
      return level * layout.height + 0.007 * width * std::sin(4 * x(step) / width + 5 * level);
    };
    cairo_move_to(cr, x(0), y(0));
    cairo_curve_to(cr, x(1), y(1), x(2), y(2), x(3), y(3));
    cairo_curve_to(cr, x(2), y(2) + thickness, x(1), y(1) + thickness, x(0), y(0));
    fill(cr, grain.faded(0.04 + 0.08 * random.fraction()));
  }
}

/// A frame whose inner edge lies `reach` outside the centres of the outer pieces.
void draw_frame(cairo_t* cr, const Layout& layout, double reach, int thickness, Rgba paint) {
  const double out = reach + thickness / 2.0;
  cairo_rectangle(cr, layout.origin - out, layout.origin - out, (layout.files - 1) * layout.cell + 2 * out,
                  (layout.ranks - 1) * layout.cell + 2 * out);
  stroke(cr, paint, thickness);
}

void draw_grid(cairo_t* cr, const Layout& layout, const Style& style) {
  const auto line = [&](int column, int row, int to_column, int to_row) {
    add_line(cr, layout.column_x(column), layout.row_y(row), layout.column_x(to_column), layout.row_y(to_row));
  };
  for (const int row : {0, 7}) {
    line(3, row, 5, row + 2);
    line(5, row, 3, row + 2);
  }
  stroke(cr, style.theme.line, layout.line * 0.9);
  for (int row = 1; row < 9; ++row) line(0, row, 8, row);
  for (int column = 1; column < 8; ++column) {
    line(column, 0, column, 4);
    line(column, 5, column, 9);
  }
  cairo_rectangle(cr, layout.origin, layout.origin, 8 * layout.cell, 9 * layout.cell);
  for (int row = 0; row < layout.ranks && style.point_marks; ++row)
    for (int column = 0; column < layout.files; ++column)
      if (is_marked_point(column, row))
        add_corners(cr, layout.column_x(column), layout.row_y(row), layout.line + layout.pixels(0.055),
                    layout.pixels(0.11) + layout.line / 2.0, column > 0, column < 8);
  stroke(cr, style.theme.line, layout.line);
  draw_frame(cr, layout, layout.line / 2.0 + layout.pixels(0.065), std::max(layout.pixels(0.055), 2 * layout.line),
             style.theme.line);
}

void draw_river(cairo_t* cr, const Layout& layout, const Style& style) {
  constexpr double kColumns[] = {1.5, 2.5, 5.5, 6.5};
  const std::u32string_view text = style.pieces == PieceSet::Simplified ? U"楚河汉界" : U"楚河漢界";
  // Small enough to clear the pieces on the banks, unless it would be illegible.
  const double size = std::clamp(10.0, 0.42 * layout.cell, 0.5 * layout.cell);
  set_source(cr, style.theme.label);
  for (std::size_t i = 0; i < text.size(); ++i)
    fill_glyph(cr, text[i], layout.column_x(kColumns[i]), layout.row_y(4.5), size);
}

void draw_squares(cairo_t* cr, const Layout& layout, const Theme& theme) {
  const auto add_squares = [&](bool dark) {
    for (const auto square : Chess::Square::all())
      if (((square.file() + square.rank()) % 2 == 0) == dark)
        cairo_rectangle(cr, layout.x(point_of(square)) - layout.cell / 2.0,
                        layout.y(point_of(square)) - layout.cell / 2.0, layout.cell, layout.cell);
  };
  add_squares(false);
  fill(cr, theme.light_square);
  add_squares(true);
  if (theme.hatch) {
    cairo_save(cr);
    cairo_clip(cr);
    // A whole number of pixels apart, so that every line is drawn alike.
    const int step = std::max(3, layout.pixels(0.115));
    for (int x = 0; x < 2 * layout.width; x += step) add_line(cr, x, 0, x - layout.width, layout.width);
    stroke(cr, theme.dark_square, step * 0.145);
    cairo_restore(cr);
  } else {
    fill(cr, theme.dark_square);
  }
  draw_frame(cr, layout, layout.cell / 2.0, layout.pixels(theme.hatch ? 0.04 : 0.025), theme.line);
}

/// Small labels grow a little, to stay legible.
double label_size(const Layout& layout) { return std::clamp(8.5, 0.29 * layout.cell, 0.4 * layout.cell); }

/// Each side numbers the files from its own right.
void draw_file_numbers(cairo_t* cr, const Layout& layout, bool chinese) {
  for (const Color color : kColors) {
    const Point home = {0, color == Color::Red ? 0 : layout.ranks - 1};
    const double y = layout.y(home) + (layout.y(home) > layout.origin ? 1 : -1) * layout.label_distance();
    for (int file = 0; file < layout.files; ++file) {
      const int index = color == Color::Red ? layout.files - 1 - file : file;
      const bool numeral = chinese && color == Color::Red;
      fill_glyph(cr, numeral ? U"一二三四五六七八九"[index] : U'1' + index, layout.x({file, 0}), y,
                 label_size(layout) * (numeral ? 1.1 : 1));
    }
  }
}

void draw_letters_and_ranks(cairo_t* cr, const Layout& layout) {
  const double before = layout.origin - layout.label_distance();
  const char32_t first_rank = layout.game == GameKind::Xiangqi ? U'0' : U'1';
  for (int file = 0; file < layout.files; ++file)
    for (const double y : {before, layout.row_y(layout.ranks - 1) + layout.label_distance()})
      fill_glyph(cr, U'a' + file, layout.x({file, 0}), y, label_size(layout));
  for (int rank = 0; rank < layout.ranks; ++rank)
    for (const double x : {before, layout.column_x(layout.files - 1) + layout.label_distance()})
      fill_glyph(cr, first_rank + rank, x, layout.y({0, rank}), label_size(layout));
}

}  // namespace

void draw_board(cairo_t* cr, const Layout& layout, const Style& style) {
  cairo_save(cr);
  cairo_rectangle(cr, 0, 0, layout.width, layout.height);
  cairo_clip(cr);
  if (!style.transparent) {
    set_source(cr, style.theme.board);
    cairo_paint(cr);
    if (style.theme.grain.visible()) draw_grain(cr, layout, style.theme.grain);
  }
  if (layout.game == GameKind::Xiangqi) {
    draw_grid(cr, layout, style);
    if (style.river_text) draw_river(cr, layout, style);
  } else {
    draw_squares(cr, layout, style.theme);
  }
  set_source(cr, style.theme.label);
  if (style.coordinates != Coordinates::None) {
    if (layout.game == GameKind::Chess || style.coordinates == Coordinates::Iccs)
      draw_letters_and_ranks(cr, layout);
    else
      draw_file_numbers(cr, layout, style.coordinates == Coordinates::Chinese);
  }
  cairo_restore(cr);
}

}  // namespace chuhe::draw
