#include "common/draw/caption.h"

#include "common/core/utf8.h"
#include "common/draw/fonts.h"

namespace chuhe::draw {

Caption::Caption(const std::string& text, const std::string& families, double size, double width) {
  if (text.empty()) return;
  PangoLayout* layout = pango_layout_new(new_text_context().get());
  layout_.reset(layout, g_object_unref);

  pango_layout_set_font_description(layout, new_font(families, size).get());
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

}  // namespace chuhe::draw
