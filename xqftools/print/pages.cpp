#include "xqftools/print/pages.h"

#include <algorithm>
#include <set>

#include "common/core/strings.h"
#include "common/draw/stream.h"

namespace chuhe::xqftools::print {
namespace {

constexpr double kGutter = 20;
constexpr double kNarrowestColumn = 130;
constexpr double kSmallSize = 8.5;
constexpr double kBelowBanner = 10;
/// Diagrams are laid out at this width, and scaled. It is fine enough for rounding not to show.
constexpr int kBoardPixels = 1200;

draw::Painter painter_for(const Options& options, const Idiom& idiom, bool from_black) {
  using draw::Coordinates;
  const bool by_points = idiom.notation == Notation::Iccs || idiom.notation == Notation::San;
  return {{.theme = options.theme ? *options.theme : *draw::load_theme("print"),
           .size = kBoardPixels,
           .view = {.from_black = from_black},
           .pieces = idiom.notation == Notation::Chinese ? draw::PieceSet::Simplified : draw::PieceSet::Traditional,
           .coordinates = idiom.is_chinese() ? Coordinates::Chinese
                          : by_points        ? Coordinates::Iccs
                                             : Coordinates::Wxf},
          true};
}

double margin_of(const draw::Paper& paper) { return 0.08 * paper.width; }

int columns_for(const Options& options) {
  constexpr double kUsualColumn = 200;
  const double room = options.paper.width - 2 * margin_of(options.paper) + kGutter;
  const int most = int(room / (kNarrowestColumn + kGutter));
  return std::clamp(options.columns > 0 ? options.columns : int(room / (kUsualColumn + kGutter)), 1, std::max(most, 1));
}

void draw_hairline(cairo_t* cr, double x1, double y1, double x2, double y2, draw::Rgba paint) {
  cairo_save(cr);
  draw::add_line(cr, x1, y1, x2, y2);
  draw::stroke(cr, paint, 0.5);
  cairo_restore(cr);
}

/// Valid text on one line, as Cairo needs it.
std::string one_line(std::string_view text) { return Text(text).utf8(); }

}  // namespace

Pages::Pages(const Options& options, const Idiom& idiom, const std::string& title)
    : paper_(options.paper),
      idiom_(idiom),
      title_(one_line(title)),
      margin_(margin_of(paper_)),
      text_columns_(columns_for(options)),
      text_(fmt::format("{}{}{}", options.font, options.font.empty() ? "" : ", ", idiom.words().fonts),
            idiom.words().tag),
      painters_{painter_for(options, idiom, false), painter_for(options, idiom, true)},
      cr_(draw::new_pdf(bytes_, paper_.width, paper_.height, title_, "xqftools (Chuhe)")) {}

double Pages::column_width() const { return (text_width() + kGutter) / columns_ - kGutter; }

double Pages::column_height(const Strip& banner) const {
  return paper_.height - 2.3 * margin_ - (banner.height > 0 ? banner.height + kBelowBanner : 0);
}

Strip Pages::board(const draw::Scene& scene, bool from_black, double left, double width) {
  draw::Painter& painter = painters_[int(from_black)];
  const double scale = width / kBoardPixels;
  return {.height = scale * painter.layout(scene.game()).height, .draw = [=, &painter](cairo_t* cr) {
            cairo_save(cr);
            cairo_translate(cr, left, 0);
            cairo_scale(cr, scale, scale);
            painter.paint(cr, scene, painter.measure(scene));
            cairo_restore(cr);
          }};
}

Strip Pages::banner(std::string_view title, std::span<const std::string> details) {
  const double width = text_width();
  Strips parts = lines(Text(title, Face::Bold), {.size = 17, .width = width, .align = Align::Centre, .most_lines = 3});
  for (const std::string& line : details)
    parts.push_back(stacked(lines(Text(line), {.width = width, .align = Align::Centre, .most_lines = 3})));
  if (!parts.empty())
    parts.push_back({.space = 6, .draw = [=](cairo_t* cr) { draw_hairline(cr, 0, 0, width, 0, {0xFF}); }});
  return stacked(std::move(parts));
}

void Pages::start_section(Strip banner, int columns) {
  end_section();
  banner_ = std::move(banner);
  columns_ = columns;
}

void Pages::add(Strip strip) {
  if (is_full()) return;
  // With two pages' worth at hand, no later strip can change where the first page ends.
  if (waiting_height_ > 2 * columns_ * paper_.height) print_page(false);
  waiting_height_ += strip.height;
  waiting_.push_back(std::move(strip));
}

void Pages::add(Strips strips) {
  for (Strip& strip : strips) add(std::move(strip));
}

void Pages::keep_with_next() {
  if (!waiting_.empty()) waiting_.back().keeps_with_next = true;
}

void Pages::end_section() {
  while ((banner_ || !waiting_.empty()) && !is_full()) print_page(true);
}

void Pages::print_page(bool is_last) {
  ++page_;
  if (!banner_) print_in_margin(Text(title_, Face::Grey), 0.55 * margin_);
  const Strip banner = std::exchange(banner_, std::nullopt).value_or(stacked({}));
  const double height = column_height(banner);
  const double top = paper_.height - 1.15 * margin_ - height;
  print_strip(banner, margin_, 1.15 * margin_);

  Column strips;
  for (const Strip& strip : waiting_) strips.push_back(&strip);
  const std::vector<Column> columns = (is_last ? balance_columns : fill_columns)(strips, columns_, height);
  std::set<const Strip*> printed;
  for (std::size_t number = 0; number < columns.size(); ++number) {
    const double x = margin_ + double(number) * (column_width() + kGutter);
    double y = top - columns[number].front()->space;
    for (const Strip* strip : columns[number]) {
      print_strip(*strip, x, y + strip->space);
      y += strip->space + strip->height;
      waiting_height_ -= strip->height;
      printed.insert(strip);
    }
  }
  print_in_margin(Text(std::to_string(page_)), paper_.height - 0.9 * margin_);
  cairo_show_page(cr_.get());

  std::deque<Strip> rest;
  for (Strip& strip : waiting_)
    if (!printed.contains(&strip)) rest.push_back(std::move(strip));
  waiting_ = std::move(rest);
}

void Pages::print_strip(const Strip& strip, double x, double y) {
  cairo_t* cr = cr_.get();
  cairo_save(cr);
  cairo_translate(cr, x, y);
  strip.draw(cr);
  cairo_restore(cr);
  if (strip.bookmark.empty()) return;

  const std::string target = fmt::format("page={} pos=[{:.1f} {:.1f}]", page_, x, y);
  const auto add_entry = [&](int parent, const std::string& name) {
    return cairo_pdf_surface_add_outline(cairo_get_target(cr), parent, one_line(name).c_str(), target.c_str(),
                                         cairo_pdf_outline_flags_t());
  };
  if (std::exchange(bookmark_group_, strip.bookmark_group) != strip.bookmark_group)
    bookmark_parent_ =
        bookmark_group_.empty() ? CAIRO_PDF_OUTLINE_ROOT : add_entry(CAIRO_PDF_OUTLINE_ROOT, bookmark_group_);
  add_entry(bookmark_parent_, strip.bookmark);
}

void Pages::print_in_margin(const Text& text, double y) {
  print_strip(
      stacked(lines(text, {.size = kSmallSize, .width = text_width(), .align = Align::Centre, .most_lines = 1})),
      margin_, y);
}

Result<Document> Pages::finish() {
  end_section();
  if (is_full()) return fail("the PDF would have more than the limit of {} pages", kMostPages);
  if (const Result<> finished = draw::finish(cr_); !finished) return fail(finished.error());
  Document document{std::move(bytes_)};
  if (const std::string missing = text_.missing_characters(); !missing.empty())
    document.warnings.push_back(
        tr("no font has the characters {}, so they are drawn as boxes; for Chinese, install fonts-noto-cjk or "
           "fonts-lxgw-wenkai",
           in_quotes(missing)));
  return document;
}

}  // namespace chuhe::xqftools::print
