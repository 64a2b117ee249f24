#include "fen2bmp/formats/vector.h"

#include <algorithm>

#include <cairo-svg.h>

#include "common/core/strings.h"
#include "common/draw/painter.h"
#include "common/draw/stream.h"

namespace chuhe::fen2bmp {
namespace {

constexpr const char* kCreator = "fen2bmp (Chuhe)";
constexpr double kPointsPerPixel = 0.75;
/// Diagrams on a sheet are laid out at this width, and scaled. It is fine enough for rounding not to show.
constexpr int kSheetResolution = 1200;
constexpr double kSheetCaptionPoints = 10;

std::string escaped(std::string_view text) {
  std::string xml;
  for (const char c : text)
    xml += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '"' ? "&quot;" : std::string(1, c);
  return xml;
}

/// Cairo gives six decimals, where a hundredth of a pixel is plenty.
std::string with_short_paths(std::string_view svg) {
  constexpr std::string_view kPath = " d=\"";
  std::string shorter;
  for (std::size_t start = 0; (start = svg.find(kPath)) != std::string_view::npos;) {
    start += kPath.size();
    const std::size_t end = svg.find('"', start);
    shorter += svg.substr(0, start);
    for (const std::string_view word : split_words(svg.substr(start, end - start))) {
      if (is_digit(shorter.back()) && (is_digit(word[0]) || word[0] == '-')) shorter += ' ';
      shorter += word.substr(0, std::min(word.find('.'), word.size()) + 3);
    }
    svg.remove_prefix(end);
  }
  return shorter.append(svg);
}

/// Cairo numbers its ids, such as `surface7`, through the whole run. This gives ids that are the same in every
/// run and differ between diagrams, so that several can be pasted into one page.
std::string with_own_ids(std::string_view svg) {
  std::vector<std::pair<std::string_view, std::size_t>> pieces;  // text, then the number of the id that follows it
  std::vector<std::string_view> ids;
  std::uint64_t digest = 0;
  for (std::size_t at = 0; at < svg.size(); ++at) {
    const std::string_view before = svg.substr(0, at);
    if (!before.ends_with(" id=\"") && !before.ends_with("url(#") && !before.ends_with("href=\"#")) continue;
    const std::string_view id = svg.substr(at, svg.find_first_of("\")", at) - at);
    const auto number = std::size_t(std::ranges::find(ids, id) - ids.begin());
    if (number == ids.size()) ids.push_back(id);
    pieces.emplace_back(before, number);
    for (const char c : before) digest = mix_bits(digest + c);
    svg.remove_prefix(at + id.size());
    at = 0;
  }
  std::string renamed;
  for (const auto& [text, number] : pieces) renamed += fmt::format("{}d{:08x}-{}", text, std::uint32_t(digest), number);
  return renamed.append(svg);
}

/// Cairo would turn the caption into outlines.
std::string svg_caption(const draw::DiagramBox& box, const draw::Style& style) {
  std::string xml;
  for (const draw::Caption::Line& line : box.caption.lines())
    xml += fmt::format(R"(<text x="{}" y="{:.1f}" font-family="{}" font-size="{:.1f}" text-anchor="middle" )"
                       R"(fill="#{:06x}" fill-opacity="{:.2f}" xml:space="preserve">{}</text>)"
                       "\n",
                       box.width / 2.0, box.caption_y + line.baseline, escaped(style.font), box.font_size,
                       style.theme.caption.rgba >> 8, style.theme.caption.channel(3), escaped(trim(line.text)));
  return xml;
}

void place(cairo_t* cr, draw::Painter& painter, const draw::Scene& scene, const draw::DiagramBox& box,
           const draw::Style& style) {
  painter.paint(cr, scene, box);
  draw::set_source(cr, style.theme.caption);
  box.caption.draw(cr, box.caption_x, box.caption_y);
}

/// Draws a page's title and number, and gives the height that the title takes.
Result<double> draw_page_text(cairo_t* cr, const Sheet& sheet, const draw::Style& style, double margin,
                              const std::string& number) {
  const double width = sheet.paper.width - 2 * margin;
  const draw::Caption title(sheet.title, style.font, 0.03 * sheet.paper.width, width);
  const draw::Caption foot(number, style.font, 9, width);
  if (title.height() > sheet.paper.height / 3) return fail("the title takes more than a third of the page");
  cairo_set_source_rgb(cr, 0, 0, 0);
  title.draw(cr, margin, margin);
  foot.draw(cr, margin, sheet.paper.height - 0.85 * margin);
  return sheet.title.empty() ? 0 : title.height() + 0.15 * margin;
}

}  // namespace

Result<std::string> write_svg(const draw::Scene& scene, const draw::Style& style) {
  std::string svg;
  draw::Painter painter(style, false);
  const draw::DiagramBox box = painter.measure(scene);
  const draw::Surface surface(cairo_svg_surface_create_for_stream(draw::append_bytes, &svg, box.width, box.height));
  cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
  const draw::Context cr(cairo_create(surface.get()));
  painter.paint(cr.get(), scene, box);
  if (const Result<> done = finish(cr); !done) return fail(done.error());

  svg = with_own_ids(with_short_paths(svg));
  svg.insert(svg.rfind("</svg>"), svg_caption(box, style));
  svg.insert(svg.find('>', svg.find("<svg")) + 1, fmt::format("\n<desc>{}</desc>", scene.fen()));
  return svg;
}

Result<std::string> write_pdf(const draw::Scene& scene, const draw::Style& style) {
  std::string bytes;
  draw::Painter painter(style, false);
  const draw::DiagramBox box = painter.measure(scene);
  const draw::Context cr =
      draw::new_pdf(bytes, box.width * kPointsPerPixel, box.height * kPointsPerPixel, scene.fen(), kCreator);
  cairo_scale(cr.get(), kPointsPerPixel, kPointsPerPixel);
  place(cr.get(), painter, scene, box, style);
  return finish(cr).map([&] { return bytes; });
}

Result<std::string> write_pdf_sheets(std::span<const draw::Scene> scenes, const draw::Style& style,
                                     const Sheet& sheet) {
  draw::Style fine = style;
  fine.size = kSheetResolution;
  const double margin = 0.065 * sheet.paper.width;
  const double room_x = (sheet.paper.width - 2 * margin) / sheet.grid.columns;
  // A diagram with a line of caption is about a quarter higher than wide.
  const double likely_width = 0.96 * std::min(room_x, (sheet.paper.height - 2 * margin) / sheet.grid.rows / 1.25);
  fine.least_caption_size = kSheetCaptionPoints * kSheetResolution / likely_width;
  std::string bytes;
  draw::Painter painter(fine, true);
  const draw::Context cr = draw::new_pdf(bytes, sheet.paper.width, sheet.paper.height, sheet.title, kCreator);

  // Every diagram gets the same room, and so the same scale.
  int tallest = 0;
  for (const draw::Scene& scene : scenes) tallest = std::max(tallest, painter.measure(scene).height);
  const std::size_t per_page = sheet.grid.columns * sheet.grid.rows;
  const std::size_t pages = (scenes.size() + per_page - 1) / per_page;
  for (std::size_t page = 0; page < pages; ++page) {
    const Result<double> head =
        draw_page_text(cr.get(), sheet, style, margin, pages > 1 ? std::to_string(page + 1) : "");
    if (!head) return fail(head.error());
    const double room_y = (sheet.paper.height - 2 * margin - *head) / sheet.grid.rows;
    const double scale = 0.96 * std::min(room_x / kSheetResolution, room_y / tallest);
    for (std::size_t i = 0; i < per_page && page * per_page + i < scenes.size(); ++i) {
      const draw::Scene& scene = scenes[page * per_page + i];
      const draw::DiagramBox box = painter.measure(scene);
      const auto [row, column] = std::div(int(i), sheet.grid.columns);
      cairo_save(cr.get());
      cairo_translate(cr.get(), margin + (column + 0.5) * room_x - scale * kSheetResolution / 2,
                      margin + *head + (row + 0.5) * room_y - scale * tallest / 2);
      cairo_scale(cr.get(), scale, scale);
      place(cr.get(), painter, scene, box, style);
      cairo_restore(cr.get());
    }
    cairo_show_page(cr.get());
  }
  return finish(cr).map([&] { return bytes; });
}

}  // namespace chuhe::fen2bmp
