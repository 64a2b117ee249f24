#include "fen2bmp/formats/svg.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/core/strings.h"
#include "common/draw/outline.h"
#include "common/draw/painter.h"
#include "fen2bmp/formats/svg_path.h"

// Cairo's own SVG is six times as large: it has long numbers, and repeats every style and gradient.
namespace chuhe::fen2bmp {
namespace {

/// Coordinates are whole numbers, and a diagram is about this wide in them.
constexpr double kUnitsAcross = 4800;
/// How far a character's outline may be from the font's, as a share of the diagram's width: 0.03 mm of 12 cm.
constexpr double kGlyphTolerance = 1.0 / 4000;
/// Stands for the start of every id, until the whole diagram is known.
constexpr char kIdPrefix = '\1';

std::string escaped(std::string_view text) {
  std::string xml;
  for (const char c : text)
    xml += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '"' ? "&quot;" : std::string(1, c);
  return xml;
}

std::string decimal(double value, double parts = 10) {
  const std::string text = fmt::format("{}", std::round(value * parts) / parts);
  return text.starts_with("0.") ? text.substr(1) : text;
}

std::string colour_attribute(std::string_view name, draw::Rgba colour) {
  return fmt::format(R"( {}="#{:06x}")", name, colour.rgba >> 8);
}

std::string opacity_attribute(std::string_view of, draw::Rgba colour) {
  return colour.channel(3) == 1 ? "" : fmt::format(R"( {}-opacity="{}")", of, decimal(colour.channel(3), 1000));
}

/// An element without content. Neighbours with the same style get it from one group.
struct Element {
  std::string name;
  std::string style;
  std::string rest;
};

/// Writes as SVG what it is asked to paint. Its context is scaled, so that device space has the file's units.
class SvgPen final : public draw::Pen {
 public:
  SvgPen(cairo_t* cr, int units, int width)
      : Pen(cr), units_(units), glyph_tolerance_(kGlyphTolerance * width * units) {
    cairo_scale(cr, units, units);
  }

  void fill_and_keep(const draw::Paint& paint) override { add_path(source("fill", paint), contours_of(cr())); }

  void stroke_and_keep(const draw::Paint& paint, double width) override {
    const std::vector<Contour> contours = contours_of(cr());
    if (contours.empty()) return;
    std::string style = source("stroke", paint);
    style += fmt::format(R"( stroke-width="{}")", decimal(width * units_));
    if (cairo_get_line_join(cr()) == CAIRO_LINE_JOIN_ROUND) style += R"( stroke-linejoin="round")";
    if (cairo_get_line_cap(cr()) == CAIRO_LINE_CAP_ROUND) style += R"( stroke-linecap="round")";
    add_path(R"( fill="none")" + style, contours);
    // A shape that has just been filled takes the stroke itself.
    if (const auto last = elements_.rbegin(); elements_.size() > 1 && last[0].rest == last[1].rest &&
                                              last[1].name == "path" &&
                                              last[1].style.find(" stroke=") == std::string::npos) {
      last[1].style += style;
      elements_.pop_back();
    }
  }

  void fill_roughly(draw::Rgba colour, double step_x, double step_y) override {
    const double x = std::ceil(step_x * units_);
    const double y = std::ceil(step_y * units_);
    elements_.push_back(
        {"path", colour_attribute("fill", colour) + fmt::format(R"x( transform="scale({} {})")x", x, y),
         fmt::format(R"({} d="{}")", opacity_attribute("fill", colour), path_data(contours_of(cr()), x, y))});
    cairo_new_path(cr());
  }

  void fill_glyph(char32_t code, double x, double y, double size, draw::Rgba colour) override {
    draw::add_glyph(cr(), code, x, y, size);
    std::vector<Contour> contours = contours_of(cr());
    cairo_new_path(cr());
    for (Contour& contour : contours) {
      contour.segments = simplified(contour.segments, glyph_tolerance_);
      // Filling closes a contour with a line.
      if (contour.segments.size() > 1 && contour.segments.back().degree == 1) contour.segments.pop_back();
    }
    add_path(source("fill", colour), contours);
  }

  void clip(const Drawing& draw) override {
    const std::string id = define("clipPath", fmt::format(R"(><path d="{}"/>)", path_data(contours_of(cr()))));
    cairo_new_path(cr());
    const std::string inside = markup_of(draw);
    elements_.push_back({"", "", fmt::format(R"x(<g clip-path="url(#{})">{}</g>)x", id, inside)});
  }

  void share(const Drawing& draw) override { use(define("g", '>' + markup_of(draw)), ""); }

  void stamp(draw::Surface& kept, const draw::SpriteArea& area, const Drawing& draw) override {
    std::string& id = sprites_[&kept];
    if (id.empty()) id = define("g", '>' + markup_of(draw));
    use(id, fmt::format(R"( x="{}" y="{}")", decimal(area.x * units_), decimal(area.y * units_)));
  }

  std::string markup_of(const Drawing& draw) {
    std::vector<Element> outer = std::exchange(elements_, {});
    cairo_save(cr());
    draw(*this);
    cairo_restore(cr());
    return markup(std::exchange(elements_, std::move(outer)));
  }

  const std::string& definitions() const { return definitions_; }

 private:
  static std::string markup(const std::vector<Element>& elements) {
    std::string xml;
    for (auto first = elements.begin(); first != elements.end();) {
      const auto end =
          std::find_if(first, elements.end(), [&](const Element& next) { return next.style != first->style; });
      const bool grouped = end - first > 1 && !first->style.empty();
      if (grouped) xml += fmt::format("<g{}>", first->style);
      for (; first != end; ++first)
        xml += first->name.empty() ? first->rest
                                   : fmt::format("<{}{}{}/>", first->name, grouped ? "" : first->style, first->rest);
      if (grouped) xml += "</g>";
    }
    return xml;
  }

  void add_path(std::string style, const std::vector<Contour>& contours) {
    if (!contours.empty())
      elements_.push_back({"path", std::move(style), fmt::format(R"( d="{}")", path_data(contours))});
  }

  /// Plain `href` would be shorter, but older editors do not read it.
  void use(const std::string& id, const std::string& place) {
    elements_.push_back({"use", "", fmt::format(R"( xlink:href="#{}"{})", id, place)});
  }

  /// `rest` is the attributes and the content. The same definition gets the same id.
  std::string define(std::string_view name, const std::string& rest) {
    const auto [known, is_new] = ids_.try_emplace(rest, fmt::format("{}{:x}", kIdPrefix, ids_.size()));
    if (is_new) definitions_ += fmt::format("<{0} id=\"{1}\"{2}</{0}>\n", name, known->second, rest);
    return known->second;
  }

  std::string point_attributes(std::string_view x_name, std::string_view y_name, double x, double y) const {
    cairo_user_to_device(cr(), &x, &y);
    return fmt::format(R"( {}="{}" {}="{}")", x_name, decimal(x, 1), y_name, decimal(y, 1));
  }

  std::string source(std::string_view of, const draw::Paint& paint) {
    if (const auto* colour = std::get_if<draw::Rgba>(&paint))
      return colour_attribute(of, *colour) + opacity_attribute(of, *colour);
    const auto& [x, y, to_x, to_y, radius, stops] = std::get<draw::Gradient>(paint);
    std::string rest = R"( gradientUnits="userSpaceOnUse")";
    rest += radius > 0 ? point_attributes("cx", "cy", x, y) + fmt::format(R"( r="{}">)", decimal(radius * units_))
                       : point_attributes("x1", "y1", x, y) + point_attributes("x2", "y2", to_x, to_y) + '>';
    for (const auto& [offset, colour] : stops)
      rest += fmt::format(R"(<stop offset="{}"{}{}/>)", decimal(offset, 100), colour_attribute("stop-color", colour),
                          opacity_attribute("stop", colour));
    return fmt::format(R"x( {}="url(#{})")x", of, define(radius > 0 ? "radialGradient" : "linearGradient", rest));
  }

  int units_;  // to a pixel
  double glyph_tolerance_;
  std::vector<Element> elements_;
  std::string definitions_;
  std::map<std::string, std::string> ids_;
  std::map<const draw::Surface*, std::string> sprites_;
};

std::string with_own_ids(std::string_view xml) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  std::uint64_t digest = 0;
  for (const char c : xml) digest = mix_bits(digest + c);
  std::string prefix;
  for (; prefix.size() < 5; digest /= kLetters.size()) prefix += kLetters[digest % kLetters.size()];
  std::string named;
  for (const char c : xml) c == kIdPrefix ? named += prefix : named += c;
  return named;
}

std::string svg_caption(const draw::DiagramBox& box, const draw::Style& style, int units) {
  std::string xml;
  for (const draw::Caption::Line& line : box.caption.lines())
    xml += fmt::format(
        "<text x=\"{}\" y=\"{}\" font-family=\"{}\" font-size=\"{}\" text-anchor=\"middle\"{}{} "
        "xml:space=\"preserve\">{}</text>\n",
        box.width * units / 2, decimal((box.caption_y + line.baseline) * units), escaped(style.font),
        decimal(box.font_size * units), colour_attribute("fill", style.theme.caption),
        opacity_attribute("fill", style.theme.caption), escaped(trim(line.text)));
  return xml;
}

}  // namespace

std::string write_svg(const draw::Scene& scene, const draw::Style& style) {
  draw::Painter painter(style, false);
  const draw::DiagramBox box = painter.measure(scene);
  // An even number to a pixel, since sharp lines lie on half pixels.
  const int units = 2 * std::max(1, int(std::lround(kUnitsAcross / 2 / box.width)));
  draw::Image unused(1, 1);
  const draw::Context cr = unused.context();
  SvgPen pen(cr.get(), units, box.width);
  const std::string drawing = pen.markup_of([&](draw::Pen&) { painter.paint(pen, scene, box); });
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
      "width=\"{}px\" height=\"{}px\" viewBox=\"0 0 {} {}\">\n<desc>{}</desc>\n{}\n{}</svg>\n",
      box.width, box.height, box.width * units, box.height * units, scene.fen(),
      with_own_ids(fmt::format("<defs>\n{}</defs>\n{}", pen.definitions(), drawing)), svg_caption(box, style, units));
}

}  // namespace chuhe::fen2bmp
