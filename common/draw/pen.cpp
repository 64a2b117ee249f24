#include "common/draw/pen.h"

#include "common/draw/outline.h"

namespace chuhe::draw {
namespace {

void set_source(cairo_t* cr, const Gradient& gradient) {
  const auto& [x, y, to_x, to_y, radius, stops] = gradient;
  const Pattern pattern(radius > 0 ? cairo_pattern_create_radial(x, y, 0, x, y, radius)
                                   : cairo_pattern_create_linear(x, y, to_x, to_y));
  for (const auto& [offset, colour] : stops)
    cairo_pattern_add_color_stop_rgba(pattern.get(), offset, colour.channel(0), colour.channel(1), colour.channel(2),
                                      colour.channel(3));
  cairo_set_source(cr, pattern.get());
}

}  // namespace

void Pen::fill_and_keep(const Paint& paint) {
  std::visit([&](const auto& source) { set_source(cr_, source); }, paint);
  cairo_fill_preserve(cr_);
}

void Pen::stroke_and_keep(const Paint& paint, double width) {
  std::visit([&](const auto& source) { set_source(cr_, source); }, paint);
  cairo_set_line_width(cr_, width);
  cairo_stroke_preserve(cr_);
}

void Pen::fill(const Paint& paint) {
  if (const Rgba* colour = std::get_if<Rgba>(&paint); colour == nullptr || colour->visible()) fill_and_keep(paint);
  cairo_new_path(cr_);
}

void Pen::stroke(const Paint& paint, double width) {
  stroke_and_keep(paint, width);
  cairo_new_path(cr_);
}

void Pen::fill_roughly(Rgba colour, double /*step_x*/, double /*step_y*/) { fill(colour); }

void Pen::fill_glyph(char32_t code, double x, double y, double size, Rgba colour) {
  add_glyph(cr_, code, x, y, size);
  fill(colour);
}

void Pen::clip(const Drawing& draw) {
  cairo_save(cr_);
  cairo_clip(cr_);
  draw(*this);
  cairo_restore(cr_);
}

void Pen::stamp(Surface& kept, const SpriteArea& area, const Drawing& draw) {
  if (!kept) {
    kept.reset(cairo_surface_create_similar(cairo_get_target(cr_), CAIRO_CONTENT_COLOR_ALPHA, area.width, area.height));
    const Context sprite(cairo_create(kept.get()));
    Pen pen(sprite.get());
    draw(pen);
  }
  cairo_set_source_surface(cr_, kept.get(), area.x, area.y);
  cairo_paint(cr_);
}

}  // namespace chuhe::draw
