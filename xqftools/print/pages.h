#pragma once

#include <array>
#include <deque>

#include "common/draw/painter.h"
#include "xqftools/print/columns.h"
#include "xqftools/print/text.h"
#include "xqftools/print/words.h"

namespace chuhe::xqftools::print {

/// The size of the running text, in points.
inline constexpr double kTextSize = 10;

/// A PDF that strips flow into, column by column. It holds only those of the page that is being filled.
class Pages {
 public:
  /// `title` is the document's, and heads every page but the first.
  Pages(const Options& options, const Idiom& idiom, const std::string& title);

  const Idiom& idiom() const { return idiom_; }
  double text_width() const { return paper_.width - 2 * margin_; }
  double column_width() const;
  /// The room for columns on a page with a `banner`.
  double column_height(const Strip& banner) const;
  /// The columns of running text that the options ask for, or that suit the paper.
  int text_columns() const { return text_columns_; }

  Strips lines(const Text& text, const Format& format) { return text_.lines(text, format); }
  /// A diagram without its caption, `left` points from the column's edge.
  Strip board(const draw::Scene& scene, bool from_black, double left, double width);
  /// A title across the page, with smaller lines and a rule below it.
  Strip banner(std::string_view title, std::span<const std::string> details = {});

  /// Starts a page, with `banner` above its columns.
  void start_section(Strip banner, int columns);
  void add(Strip strip);
  void add(Strips strips);
  /// Makes the last strip stand in the same column as the next.
  void keep_with_next();

  /// Whether the limit of pages is passed. Nothing more is drawn then, and `finish` fails.
  bool is_full() const { return page_ > kMostPages; }
  Result<Document> finish();

 private:
  void end_section();
  void print_page(bool is_last);
  void print_strip(const Strip& strip, double x, double y);
  void print_in_margin(const Text& text, double y);

  draw::Paper paper_;
  Idiom idiom_;
  std::string title_;
  double margin_;
  int text_columns_;
  TextSetter text_;
  std::array<draw::Painter, 2> painters_;  // from Red's side, and from Black's
  std::string bytes_;
  draw::Context cr_;

  int page_ = 0;
  int columns_ = 1;
  std::optional<Strip> banner_;
  std::deque<Strip> waiting_;
  double waiting_height_ = 0;
  std::string bookmark_group_;
  int bookmark_parent_ = 0;
};

}  // namespace chuhe::xqftools::print
