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

#ifdef _WIN32
/// Windows looks for a character only in the families that are named, so each of ours is followed by its like there.
/// A Chinese Windows may list a font under its Chinese name.
inline std::string with_system_fonts(std::string families) {
  constexpr std::pair<std::string_view, std::string_view> kLikes[] = {{"LXGW WenKai,", "KaiTi,楷体,"},
                                                                      {"Noto Serif,", "Times New Roman,"},
                                                                      {"Noto Serif CJK SC,", "SimSun,宋体,"},
                                                                      {"Noto Serif CJK TC,", "PMingLiU,新細明體,"}};
  for (const auto& [ours, like] : kLikes)
    if (const std::size_t at = families.find(ours); at != std::string::npos) families.insert(at + ours.size(), like);
  // Here a space after a comma would count as part of the name.
  for (std::size_t at = 0; (at = families.find(", ", at)) != std::string::npos;) families.erase(at + 1, 1);
  return families + ",Microsoft YaHei,微软雅黑,Segoe UI,Segoe UI Symbol,SimSun-ExtB";
}
#else
inline std::string with_system_fonts(std::string families) { return families; }
#endif

inline PangoOwner<PangoFontDescription> new_font(const std::string& families, double size) {
  PangoOwner<PangoFontDescription> font(pango_font_description_new());
  pango_font_description_set_family(font.get(), with_system_fonts(families).c_str());
  pango_font_description_set_absolute_size(font.get(), size * PANGO_SCALE);
  return font;
}

}  // namespace chuhe::draw
