#include "fen2bmp/formats/pdf.h"

#include <algorithm>

#include "common/draw/painter.h"
#include "common/draw/stream.h"

namespace chuhe::fen2bmp {
namespace {

constexpr const char* kCreator = "fen2bmp (Chuhe)";
constexpr double kPointsPerPixel = 0.75;
/// Diagrams on a sheet are laid out at this width, and scaled. It is fine enough for rounding not to show.
constexpr int kSheetResolution = 1200;
constexpr double kSheetCaptionPoints = 10;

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
