#pragma once

#include <memory>
#include <numbers>
#include <vector>

#include <cairo.h>

#include "common/draw/theme.h"

// Cairo's objects with owners, and the few steps that all drawing shares.
namespace chuhe::draw {

/// Releases any of Cairo's objects.
struct CairoDeleter {
  void operator()(cairo_t* cr) const { cairo_destroy(cr); }
  void operator()(cairo_surface_t* surface) const { cairo_surface_destroy(surface); }
  void operator()(cairo_pattern_t* pattern) const { cairo_pattern_destroy(pattern); }
};
using Context = std::unique_ptr<cairo_t, CairoDeleter>;
using Surface = std::unique_ptr<cairo_surface_t, CairoDeleter>;
using Pattern = std::unique_ptr<cairo_pattern_t, CairoDeleter>;

/// Rows from the top, of 0xAARRGGBB with the colours multiplied by the opacity.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;

  Image() = default;
  Image(int columns, int rows) : width(columns), height(rows), pixels(std::size_t(columns) * rows) {}

  std::uint32_t at(int x, int y) const { return pixels[std::size_t(y) * width + x]; }
  /// Draws on the pixels, which must outlive it.
  Context context() {
    const Surface surface(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels.data()),
                                                              CAIRO_FORMAT_ARGB32, width, height, 4 * width));
    return Context(cairo_create(surface.get()));
  }
};

inline Result<> check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) return fail("drawing failed: {}", cairo_status_to_string(status));
  return {};
}

inline void set_source(cairo_t* cr, Rgba paint) {
  cairo_set_source_rgba(cr, paint.channel(0), paint.channel(1), paint.channel(2), paint.channel(3));
}

inline void fill(cairo_t* cr, Rgba paint) {
  set_source(cr, paint);
  if (paint.visible())
    cairo_fill(cr);
  else
    cairo_new_path(cr);
}

inline void stroke(cairo_t* cr, Rgba paint, double width) {
  set_source(cr, paint);
  cairo_set_line_width(cr, width);
  cairo_stroke(cr);
}

inline void add_circle(cairo_t* cr, double x, double y, double radius) {
  cairo_new_sub_path(cr);
  cairo_arc(cr, x, y, radius, 0, 2 * std::numbers::pi);
  cairo_close_path(cr);
}

inline void add_line(cairo_t* cr, double x1, double y1, double x2, double y2) {
  cairo_move_to(cr, x1, y1);
  cairo_line_to(cr, x2, y2);
}

/// Four right angles around (x, y), with their corners `reach` away. Positive arms point outwards.
inline void add_corners(cairo_t* cr, double x, double y, double reach, double arm, bool left = true,
                        bool right = true) {
  for (const int dx : {-1, 1})
    for (const int dy : {-1, 1}) {
      if (!(dx < 0 ? left : right)) continue;
      add_line(cr, x + dx * (reach + arm), y + dy * reach, x + dx * reach, y + dy * reach);
      cairo_line_to(cr, x + dx * reach, y + dy * (reach + arm));
    }
}

}  // namespace chuhe::draw
