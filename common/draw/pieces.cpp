#include "common/draw/pieces.h"

#include <algorithm>

#include "common/draw/canvas.h"
#include "common/draw/figures.h"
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

void draw_figure(cairo_t* cr, const Figure& figure, double size, const FigureStyle& style) {
  const auto add = [&](std::string_view outline) { add_outline(cr, outline, 0, -size / 2, size / 100); };
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  for (const std::string_view part : figure.parts) {
    add(part);
    set_source(cr, style.body);
    cairo_fill_preserve(cr);
    stroke(cr, style.outline, style.line);
  }
  add(figure.lines);
  if (style.body == style.outline) add(figure.seams);
  stroke(cr, style.detail, std::clamp(1.0, 0.9 * style.line, style.line));
  add(figure.spots);
  fill(cr, style.detail);
}

void draw_shadow(cairo_t* cr, double radius) {
  const double x = 0.05 * radius;
  const double y = 0.1 * radius;
  const Pattern shadow(cairo_pattern_create_radial(x, y, 0, x, y, 1.13 * radius));
  add_stop(shadow, 0.76, kShade.faded(0.55));
  add_stop(shadow, 0.9, kShade.faded(0.17));
  add_stop(shadow, 1, kShade.faded(0));
  cairo_set_source(cr, shadow.get());
  add_circle(cr, x, y, 1.13 * radius);
  cairo_fill(cr);
}

/// A rounded edge, lit from the top left.
void draw_bevel(cairo_t* cr, double radius) {
  const Pattern light(cairo_pattern_create_linear(-0.45 * radius, -0.9 * radius, 0.45 * radius, 0.9 * radius));
  add_stop(light, 0, kLight.faded(0.85));
  add_stop(light, 0.45, kLight.faded(0));
  add_stop(light, 0.45, Rgba{0x8A5014FF}.faded(0));
  add_stop(light, 1, Rgba{0x8A5014FF}.faded(0.4));
  cairo_set_source(cr, light.get());
  // Rings of falling width pile up towards the edge.
  for (const double width : {0.11, 0.055}) {
    add_circle(cr, 0, 0, radius * (1 - width / 2));
    cairo_set_line_width(cr, radius * width);
    cairo_stroke(cr);
  }
}

}  // namespace

void draw_piece(cairo_t* cr, Xiangqi::Piece piece, double cell, const Style& style) {
  const Theme& theme = style.theme;
  const bool red = piece.color() == Color::Red;
  const Rgba face = red ? theme.red_face : theme.black_face;
  const Rgba ink = red ? theme.red_ink : theme.black_ink;
  const bool ringed = cell >= kSmallestRingedCell;
  const double radius = cell * (ringed ? 0.455 : 0.475);
  const double rim = std::max(0.9, cell * (theme.relief ? 0.014 : 0.026));

  if (theme.relief) draw_shadow(cr, radius);
  add_circle(cr, 0, 0, radius - rim / 2);
  fill(cr, face);
  if (theme.relief && ringed) draw_bevel(cr, radius - rim / 2);
  add_circle(cr, 0, 0, radius - rim / 2);
  stroke(cr, red ? theme.red_rim : theme.black_rim, rim);
  if (ringed) {
    add_circle(cr, 0, 0, 0.83 * radius);
    stroke(cr, ink, std::max(0.8, 0.015 * cell));
  }

  const double size = radius * (ringed ? 1.2 : 1.46);
  if (style.pieces == PieceSet::Western) {
    draw_figure(cr, figure_of(piece.type()), radius * (ringed ? 1.44 : 1.55), {ink, ink, face, size * 0.042});
  } else {
    set_source(cr, ink);
    fill_glyph(cr, kCharacters[int(style.pieces)][int(piece.color())][int(piece.type())], 0, 0, size);
  }
}

void draw_piece(cairo_t* cr, Chess::Piece piece, double cell, const Style& style) {
  const Figure& figure = figure_of(piece.type());
  const Rgba white = style.theme.white_figure;
  const Rgba black = style.theme.black_figure;
  const double line = std::max(0.9, 0.029 * cell);
  // Engravers clear the hatching around a figure.
  if (style.theme.hatch) draw_figure(cr, figure, cell, {white, white, white, line + 0.07 * cell});
  draw_figure(
      cr, figure, cell,
      piece.color() == Color::White ? FigureStyle{white, black, black, line} : FigureStyle{black, black, white, line});
}

}  // namespace chuhe::draw
