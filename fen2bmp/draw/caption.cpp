#include "fen2bmp/draw/caption.h"

#include <pango/pangocairo.h>

#include "common/core/utf8.h"

namespace chuhe::fen2bmp {
namespace {

PangoLayout* new_layout() {
  PangoContext* context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  // Without hinting, lines break at the same words in every format.
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  PangoLayout* layout = pango_layout_new(context);
  g_object_unref(context);
  return layout;
}

}  // namespace

Caption::Caption(const std::string& text, const std::string& families, double size, double width) {
  if (text.empty()) return;
  PangoLayout* layout = new_layout();
  layout_.reset(layout, g_object_unref);

  PangoFontDescription* font = pango_font_description_new();
  pango_font_description_set_family(font, families.c_str());
  pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
  pango_layout_set_font_description(layout, font);
  pango_font_description_free(font);
  pango_layout_set_width(layout, int(width * PANGO_SCALE));
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  pango_layout_set_spacing(layout, int(0.15 * size * PANGO_SCALE));
  pango_layout_set_text(layout, text.data(), int(text.size()));

  int height = 0;
  pango_layout_get_size(layout, nullptr, &height);
  height_ = double(height) / PANGO_SCALE;
  PangoLayoutIter* place = pango_layout_get_iter(layout);
  do {
    const PangoLayoutLine* line = pango_layout_iter_get_line_readonly(place);
    lines_.push_back(
        {text.substr(line->start_index, line->length), double(pango_layout_iter_get_baseline(place)) / PANGO_SCALE});
  } while (pango_layout_iter_next_line(place));
  pango_layout_iter_free(place);
}

std::string Caption::missing_characters(const std::set<char32_t>& characters, const std::string& families) {
  std::string missing;
  for (const char32_t code : characters) {
    std::string text;
    append_utf8(text, code);
    const Caption caption(text, families, 12, 100);
    if (pango_layout_get_unknown_glyphs_count(static_cast<PangoLayout*>(caption.layout_.get())) > 0) missing += text;
  }
  return missing;
}

void Caption::draw(cairo_t* cr, double x, double y) const {
  if (!layout_) return;
  cairo_move_to(cr, x, y);
  pango_cairo_show_layout(cr, static_cast<PangoLayout*>(layout_.get()));
  cairo_new_path(cr);
}

}  // namespace chuhe::fen2bmp
