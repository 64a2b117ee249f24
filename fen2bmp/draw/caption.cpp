#include "fen2bmp/draw/caption.h"

#include <dlfcn.h>
#include <pango/pangocairo.h>

#include "common/notation/characters.h"

namespace chuhe::fen2bmp {
namespace {

constexpr const char* kPangoLibrary = "libpangocairo-1.0.so.0";

/// Linking Pango would load it, with GLib and HarfBuzz, at every start.
void* pango_library() {
  static void* const library = dlopen(kPangoLibrary, RTLD_LAZY | RTLD_NODELETE);
  return library;
}

/// A function of the loaded library, with the type that its header gives it.
#define LOADED(function) reinterpret_cast<decltype(&(function))>(dlsym(pango_library(), #function))

PangoLayout* new_layout() {
  PangoContext* context = LOADED(pango_font_map_create_context)(LOADED(pango_cairo_font_map_get_default)());
  // Without hinting, lines break at the same words in every format.
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  LOADED(pango_cairo_context_set_font_options)(context, options);
  cairo_font_options_destroy(options);
  PangoLayout* layout = LOADED(pango_layout_new)(context);
  LOADED(g_object_unref)(context);
  return layout;
}

}  // namespace

Result<Caption> Caption::set(const std::string& text, const std::string& families, double size, double width) {
  Caption caption;
  if (text.empty()) return caption;
  if (!pango_library()) return fail("a caption needs Pango, and {} cannot be loaded", kPangoLibrary);
  PangoLayout* layout = new_layout();
  caption.layout_.reset(layout, LOADED(g_object_unref));

  PangoFontDescription* font = LOADED(pango_font_description_new)();
  LOADED(pango_font_description_set_family)(font, families.c_str());
  LOADED(pango_font_description_set_absolute_size)(font, size * PANGO_SCALE);
  LOADED(pango_layout_set_font_description)(layout, font);
  LOADED(pango_font_description_free)(font);
  LOADED(pango_layout_set_width)(layout, int(width * PANGO_SCALE));
  LOADED(pango_layout_set_wrap)(layout, PANGO_WRAP_WORD_CHAR);
  LOADED(pango_layout_set_alignment)(layout, PANGO_ALIGN_CENTER);
  LOADED(pango_layout_set_spacing)(layout, int(0.15 * size * PANGO_SCALE));
  LOADED(pango_layout_set_text)(layout, text.data(), int(text.size()));

  int height = 0;
  LOADED(pango_layout_get_size)(layout, nullptr, &height);
  caption.height_ = double(height) / PANGO_SCALE;
  PangoLayoutIter* place = LOADED(pango_layout_get_iter)(layout);
  do {
    const PangoLayoutLine* line = LOADED(pango_layout_iter_get_line_readonly)(place);
    caption.lines_.push_back({text.substr(line->start_index, line->length),
                              double(LOADED(pango_layout_iter_get_baseline)(place)) / PANGO_SCALE});
  } while (LOADED(pango_layout_iter_next_line)(place));
  LOADED(pango_layout_iter_free)(place);
  return caption;
}

std::string Caption::lacking(const std::set<char32_t>& characters, const std::string& families) {
  std::string lacked;
  for (const char32_t code : characters) {
    std::string text;
    append_utf8(text, code);
    const Result<Caption> caption = set(text, families, 12, 100);
    if (caption && LOADED(pango_layout_get_unknown_glyphs_count)(static_cast<PangoLayout*>(caption->layout_.get())) > 0)
      lacked += text;
  }
  return lacked;
}

void Caption::draw(cairo_t* cr, double x, double y) const {
  if (!layout_) return;
  cairo_move_to(cr, x, y);
  LOADED(pango_cairo_show_layout)(cr, static_cast<PangoLayout*>(layout_.get()));
  cairo_new_path(cr);
}

}  // namespace chuhe::fen2bmp
