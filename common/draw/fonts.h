#pragma once

#include <memory>
#include <string>

#include <pango/pangocairo.h>

// Pango's objects with owners, set up alike for all text.
namespace chuhe::draw {

/// Releases any of Pango's objects.
struct PangoDeleter {
  void operator()(void* object) const { g_object_unref(object); }
  void operator()(PangoFontDescription* font) const { pango_font_description_free(font); }
};
template <class T>
using PangoOwner = std::unique_ptr<T, PangoDeleter>;

/// For the system's fonts. It has no hinting, so that lines break at the same words in every format.
inline PangoOwner<PangoContext> new_text_context() {
  PangoOwner<PangoContext> context(pango_font_map_create_context(pango_cairo_font_map_get_default()));
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context.get(), options);
  cairo_font_options_destroy(options);
  return context;
}

inline PangoOwner<PangoFontDescription> new_font(const std::string& families, double size) {
  PangoOwner<PangoFontDescription> font(pango_font_description_new());
  pango_font_description_set_family(font.get(), families.c_str());
  pango_font_description_set_absolute_size(font.get(), size * PANGO_SCALE);
  return font;
}

}  // namespace chuhe::draw
