#include "common/draw/art/pieces.h"

#include <algorithm>

#include "common/draw/art/figures.h"
#include "common/draw/outline.h"

namespace chuhe::draw {
namespace {

constexpr Rgba kLight = {0xFFFFFFFF};
constexpr Rgba kShade = {0x2A1400FF};
/// In a smaller cell a piece loses its ring, and the character takes the room.
constexpr double kSmallestRingedCell = 36;

/// By piece set, colour and type.
constexpr std::u32string_view kCharacters[][2] = {
    {U" 兵仕相傌炮俥帥", U" 卒士象馬砲車將"}, {U" 兵仕相马炮车帅", U" 卒士象马炮车将"}, {}, {U" PAEHCRK", U" PAEHCRK"}};

/// The colours and line width of a figure.
struct FigureStyle {
  Rgba body;
  Rgba outline;
  Rgba detail;
  double line;  ///< in pixels
};

void draw_figure(Pen& pen, const Figure& figure, double size, const FigureStyle& style) {
  const auto add = [&](std::string_view outline) { add_outline(pen.cr(), outline, 0, -size / 2, size / 100); };
  cairo_set_line_join(pen.cr(), CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(pen.cr(), CAIRO_LINE_CAP_ROUND);
  for (const std::string_view part : figure.parts) {
    add(part);
    pen.fill_and_keep(style.body);
    pen.stroke(style.outline, style.line);
  }
  add(figure.lines);
  if (style.body == style.outline) add(figure.seams);
  pen.stroke(style.detail, std::clamp(1.0, 0.9 * style.line, style.line));
  add(figure.spots);
  pen.fill(style.detail);
}

void draw_shadow(Pen& pen, double radius) {
  const double x = 0.05 * radius;
  const double y = 0.1 * radius;
  add_circle(pen.cr(), x, y, 1.13 * radius);
  pen.fill(Gradient{.x = x,
                    .y = y,
                    .radius = 1.13 * radius,
                    .stops = {{0.76, kShade.faded(0.55)}, {0.9, kShade.faded(0.17)}, {1, kShade.faded(0)}}});
}

/// A rounded edge, lit from the top left.
void draw_bevel(Pen& pen, double radius) {
  constexpr Rgba kDark = {0x8A5014FF};
  const Gradient light{
      .x = -0.45 * radius,
      .y = -0.9 * radius,
      .to_x = 0.45 * radius,
      .to_y = 0.9 * radius,
      .stops = {{0, kLight.faded(0.85)}, {0.45, kLight.faded(0)}, {0.45, kDark.faded(0)}, {1, kDark.faded(0.4)}}};
  // Rings of falling width pile up towards the edge.
  for (const double width : {0.11, 0.055}) {
    add_circle(pen.cr(), 0, 0, radius * (1 - width / 2));
    pen.stroke(light, radius * width);
  }
}

}  // namespace

void draw_piece(Pen& pen, Xiangqi::Piece piece, double cell, const Style& style) {
  const Theme& theme = style.theme;
  const bool red = piece.color() == Color::Red;
  const Rgba face = red ? theme.red_face : theme.black_face;
  const Rgba ink = red ? theme.red_ink : theme.black_ink;
  const bool ringed = cell >= kSmallestRingedCell;
  const double radius = cell * (ringed ? 0.455 : 0.475);
  const double rim = std::max(0.9, cell * (theme.relief ? 0.014 : 0.026));

  pen.share([&](Pen&) {
    if (theme.relief) draw_shadow(pen, radius);
    add_circle(pen.cr(), 0, 0, radius - rim / 2);
    pen.fill(face);
    if (theme.relief && ringed) draw_bevel(pen, radius - rim / 2);
    add_circle(pen.cr(), 0, 0, radius - rim / 2);
    pen.stroke(red ? theme.red_rim : theme.black_rim, rim);
    if (ringed) {
      add_circle(pen.cr(), 0, 0, 0.83 * radius);
      pen.stroke(ink, std::max(0.8, 0.015 * cell));
    }
  });

  const double size = radius * (ringed ? 1.2 : 1.46);
  if (style.pieces == PieceSet::Western) {
    draw_figure(pen, figure_of(piece.type()), radius * (ringed ? 1.44 : 1.55), {ink, ink, face, size * 0.042});
  } else {
    pen.fill_glyph(kCharacters[int(style.pieces)][int(piece.color())][int(piece.type())], 0, 0, size, ink);
  }
}

void draw_piece(Pen& pen, Chess::Piece piece, double cell, const Style& style) {
  const Figure& figure = figure_of(piece.type());
  const Rgba white = style.theme.white_figure;
  const Rgba black = style.theme.black_figure;
  const double line = std::max(0.9, 0.029 * cell);
  // Engravers clear the hatching around a figure.
  if (style.theme.hatch) draw_figure(pen, figure, cell, {white, white, white, line + 0.07 * cell});
  draw_figure(
      pen, figure, cell,
      piece.color() == Color::White ? FigureStyle{white, black, black, line} : FigureStyle{black, black, white, line});
}

}  // namespace chuhe::draw
