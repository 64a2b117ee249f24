#include "xqftools/print/text.h"

#include <algorithm>
#include <utility>

#include "common/core/utf8.h"
#include "common/draw/caption.h"
#include "common/draw/fonts.h"

namespace chuhe::xqftools::print {
namespace {

/// From one baseline to the next, in font sizes. It is the same whichever fonts a line needs.
constexpr double kLeading = 1.5;
constexpr double kBaseline = 1.1;

PangoAttrList* attributes_of(const Text& text) {
  PangoAttrList* list = pango_attr_list_new();
  pango_attr_list_insert(list, pango_attr_insert_hyphens_new(FALSE));
  for (const Text::Run& run : text.runs()) {
    const auto add = [&](PangoAttribute* attribute) {
      attribute->start_index = guint(run.begin);
      attribute->end_index = guint(run.end);
      pango_attr_list_insert(list, attribute);
    };
    constexpr guint16 kGrey = 0x5555;
    if (run.face == Face::Bold) add(pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    if (run.face == Face::Grey) add(pango_attr_foreground_new(kGrey, kGrey, kGrey));
    if (run.unbroken) add(pango_attr_allow_breaks_new(FALSE));
  }
  return list;
}

bool is_control(Character c) {
  return c.code < ' ' || (c.code >= 0x7F && c.code < 0xA0) || c.code == 0x2028 || c.code == 0x2029 || c.stray();
}

}  // namespace

void Text::add(std::string_view words, Face face, bool unbroken) {
  const std::size_t begin = utf8_.size();
  while (!words.empty()) {
    const Character c = first_character(words);
    utf8_ += is_control(c) ? " " : words.substr(0, c.length);
    words.remove_prefix(c.length);
  }
  if (face != Face::Plain || unbroken) runs_.push_back({begin, utf8_.size(), face, unbroken});
}

TextSetter::TextSetter(std::string families, const char* language)
    : families_(std::move(families)), context_(draw::new_text_context().release(), g_object_unref) {
  auto* context = static_cast<PangoContext*>(context_.get());
  pango_context_set_language(context, pango_language_from_string(language));
  pango_context_set_round_glyph_positions(context, FALSE);
}

Strips TextSetter::lines(const Text& text, const Format& format) {
  if (text.empty()) return {};
  const std::shared_ptr<PangoLayout> owner(pango_layout_new(static_cast<PangoContext*>(context_.get())),
                                           g_object_unref);
  PangoLayout* layout = owner.get();
  pango_layout_set_font_description(layout, draw::new_font(families_, format.size).get());
  pango_layout_set_auto_dir(layout, FALSE);
  pango_layout_set_width(layout, pango_units_from_double(format.width));
  pango_layout_set_indent(layout, pango_units_from_double(format.indent));
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  if (format.most_lines > 0) {
    pango_layout_set_height(layout, -format.most_lines);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  }
  pango_layout_set_text(layout, text.utf8().data(), int(text.utf8().size()));
  PangoAttrList* attributes = attributes_of(text);
  pango_layout_set_attributes(layout, attributes);
  pango_attr_list_unref(attributes);

  if (pango_layout_get_unknown_glyphs_count(layout) > 0)
    for (std::string_view rest = text.utf8(); !rest.empty(); rest.remove_prefix(first_character(rest).length))
      doubtful_.insert(first_character(rest).code);

  Strips strips;
  for (const GSList* link = pango_layout_get_lines_readonly(layout); link != nullptr; link = link->next) {
    auto* line = static_cast<PangoLayoutLine*>(link->data);
    double x = format.left + (strips.empty() ? format.indent : 0);
    if (format.align != Align::Left) {
      PangoRectangle extents;
      pango_layout_line_get_extents(line, nullptr, &extents);
      x += (format.width - pango_units_to_double(extents.width)) / (format.align == Align::Centre ? 2 : 1);
    }
    strips.push_back(
        {.height = kLeading * format.size, .draw = [owner, line, x, y = kBaseline * format.size](cairo_t* cr) {
           cairo_move_to(cr, x, y);
           pango_cairo_show_layout_line(cr, line);
           cairo_new_path(cr);
         }});
  }
  strips.front().space = format.space;
  if (strips.size() > 1) strips.front().keeps_with_next = strips[strips.size() - 2].keeps_with_next = true;
  return strips;
}

std::string TextSetter::missing_characters() const { return draw::Caption::missing_characters(doubtful_, families_); }

Strip stacked(Strips strips) {
  Strip whole{.space = strips.empty() ? 0 : std::exchange(strips.front().space, 0)};
  for (const Strip& strip : strips) whole.height += strip.space + strip.height;
  whole.draw = [parts = std::move(strips)](cairo_t* cr) {
    cairo_save(cr);
    for (const Strip& part : parts) {
      cairo_translate(cr, 0, part.space);
      part.draw(cr);
      cairo_translate(cr, 0, part.height);
    }
    cairo_restore(cr);
  };
  return whole;
}

Strip side_by_side(Strips strips) {
  Strip whole;
  for (const Strip& strip : strips) {
    whole.space = std::max(whole.space, strip.space);
    whole.height = std::max(whole.height, strip.height);
  }
  whole.draw = [parts = std::move(strips)](cairo_t* cr) {
    for (const Strip& part : parts) part.draw(cr);
  };
  return whole;
}

}  // namespace chuhe::xqftools::print
