#include "common/draw/art/marks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace chuhe::draw {
namespace {

/// The largest distance from a centre, up to `wanted`, at which a line of this width lies on whole pixels.
double sharp_reach(const Layout& layout, double wanted, int width) {
  return std::floor(layout.origin + wanted) - width / 2.0 - layout.origin;
}

void add_arrow(Pen& pen, const Layout& layout, const Mark& arrow, const Occupied& occupied, double weight) {
  const double dx = layout.x(arrow.to) - layout.x(arrow.from);
  const double dy = layout.y(arrow.to) - layout.y(arrow.from);
  cairo_save(pen.cr());
  cairo_translate(pen.cr(), layout.x(arrow.from), layout.y(arrow.from));
  cairo_rotate(pen.cr(), std::atan2(dy, dx));
  cairo_scale(pen.cr(), layout.cell, layout.cell);
  // It runs from point to point, but keeps to the edges of pieces, which stay readable.
  const bool xiangqi = layout.game == GameKind::Xiangqi;
  const double tip = std::hypot(dx, dy) / layout.cell - (!occupied(arrow.to) ? 0.06 : xiangqi ? 0.3 : 0.24);
  const double tail = !occupied(arrow.from) ? 0 : std::min(xiangqi ? 0.48 : 0.42, tip - 0.4);
  const double neck = std::max(tip - 0.38 * weight, tail + 0.12);
  cairo_move_to(pen.cr(), tip, 0);
  cairo_line_to(pen.cr(), neck, 0.21 * weight);
  cairo_line_to(pen.cr(), neck, 0.07 * weight);
  cairo_line_to(pen.cr(), tail, 0.07 * weight);
  cairo_line_to(pen.cr(), tail, -0.07 * weight);
  cairo_line_to(pen.cr(), neck, -0.07 * weight);
  cairo_line_to(pen.cr(), neck, -0.21 * weight);
  cairo_close_path(pen.cr());
  cairo_restore(pen.cr());
}

/// An arrow passes under the discs on its way, such as a cannon's screen.
void draw_under_screens(Pen& pen, const Layout& layout, const Mark& arrow, const Occupied& occupied,
                        const Pen::Drawing& draw) {
  const int files = arrow.to.file - arrow.from.file;
  const int ranks = arrow.to.rank - arrow.from.rank;
  const int steps = std::gcd(files, ranks);
  for (int step = 1; step < steps; ++step) {
    const Point point = {arrow.from.file + files * step / steps, arrow.from.rank + ranks * step / steps};
    if (occupied(point)) add_circle(pen.cr(), layout.x(point), layout.y(point), 0.48 * layout.cell);
  }
  if (!cairo_has_current_point(pen.cr())) return draw(pen);
  // The border runs the other way round, which makes the circles holes.
  cairo_rectangle(pen.cr(), layout.width, 0, -layout.width, layout.height);
  pen.clip(draw);
}

/// In black and white, a mark needs a white halo to show on a black piece.
void draw_halo(Pen& pen, const Layout& layout, const Theme& theme, double width) {
  if (!theme.hatch) return;
  pen.stroke_and_keep(theme.board, width + 2 * layout.pixels(0.025));
}

void draw_shape(Pen& pen, const Layout& layout, const Theme& theme, const Mark& mark, const Occupied& occupied) {
  const Rgba paint = mark.paint.value_or(mark.shape == Shape::Arrow ? theme.arrow : theme.mark);
  const double x = layout.x(mark.to);
  const double y = layout.y(mark.to);
  const int width = layout.pixels(0.06);
  const double room = layout.cell * (occupied(mark.to) || layout.game == GameKind::Chess ? 0.5 : 0.3);
  // In one ink, a ring that touched a disc would be taken for its rim.
  const double apart = theme.hatch && occupied(mark.to) ? width : 0;
  const double arm = 0.2 * layout.cell;
  switch (mark.shape) {
    case Shape::Arrow: add_arrow(pen, layout, mark, occupied, theme.hatch ? 0.75 : 1); break;
    case Shape::Dot: add_circle(pen.cr(), x, y, 0.14 * layout.cell); break;
    case Shape::Circle:
      add_circle(pen.cr(), x, y, room + (layout.game == GameKind::Chess ? -0.75 * width : apart));
      break;
    case Shape::Square: {
      const double reach = sharp_reach(layout, room, width);
      cairo_rectangle(pen.cr(), x - reach, y - reach, 2 * reach, 2 * reach);
      break;
    }
    case Shape::Cross:
      add_line(pen.cr(), x - arm, y - arm, x + arm, y + arm);
      add_line(pen.cr(), x - arm, y + arm, x + arm, y - arm);
      break;
  }
  const bool solid = mark.shape == Shape::Arrow || mark.shape == Shape::Dot;
  draw_halo(pen, layout, theme, solid ? 0 : width);
  if (solid)
    pen.fill(paint);
  else
    pen.stroke(paint, width);
}

}  // namespace

void draw_last_move(Pen& pen, const Layout& layout, const Theme& theme, const Mark& move) {
  const int width = layout.pixels(0.045);
  for (const Point point : {move.from, move.to}) {
    const double x = layout.x(point);
    const double y = layout.y(point);
    if (layout.game == GameKind::Chess && theme.last_square.visible()) {
      cairo_rectangle(pen.cr(), x - layout.cell / 2.0, y - layout.cell / 2.0, layout.cell, layout.cell);
      pen.fill(theme.last_square);
    } else {
      const bool vacated = layout.game == GameKind::Xiangqi && point == move.from;
      // On a square they keep clear of the frame.
      const double reach = layout.game == GameKind::Chess ? 0.46 : vacated ? 0.36 : 0.5;
      add_corners(pen.cr(), x, y, sharp_reach(layout, layout.cell * reach, width),
                  -width / 2.0 - layout.pixels(vacated ? 0.11 : 0.15));
      pen.stroke(theme.last_move, width);
    }
  }
}

void draw_mark(Pen& pen, const Layout& layout, const Theme& theme, const Mark& mark, const Occupied& occupied) {
  const auto draw = [&](Pen&) { draw_shape(pen, layout, theme, mark, occupied); };
  if (mark.shape == Shape::Arrow && layout.game == GameKind::Xiangqi)
    draw_under_screens(pen, layout, mark, occupied, draw);
  else
    draw(pen);
}

void draw_turn(Pen& pen, const Layout& layout, const Theme& theme, Color side) {
  const bool first = side == Color::White;
  const bool at_bottom = first != layout.view.from_black;
  const double out = layout.label_distance();
  // Where the sides' discs are alike, their ink tells them apart.
  const bool by_ink = theme.red_face == theme.black_face;
  Rgba paint = first ? theme.white_figure : theme.black_figure;
  if (layout.game == GameKind::Xiangqi)
    paint = first ? (by_ink ? theme.red_ink : theme.red_face) : (by_ink ? theme.black_ink : theme.black_face);
  add_circle(pen.cr(), layout.column_x(layout.files - 1) + (layout.game == GameKind::Xiangqi ? 0.8 * out : out),
             at_bottom ? layout.row_y(layout.ranks - 1) + out : layout.origin - out, 0.135 * layout.cell);
  pen.fill_and_keep(paint);
  pen.stroke(theme.label, std::max(1.0, 0.02 * layout.cell));
}

}  // namespace chuhe::draw
