#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include <cairo.h>

#include "common/core/result.h"

namespace chuhe::fen2bmp {

/// Text set in centred lines with the system's fonts. Empty text costs nothing: Pango is loaded for the first other.
class Caption {
 public:
  struct Line {
    std::string text;
    double baseline;
  };

  /// `text` is valid UTF-8, and is never taken for markup.
  static Result<Caption> set(const std::string& text, const std::string& families, double size, double width);

  /// Those of `characters` that no font has, and that are therefore drawn as boxes.
  static std::string lacking(const std::set<char32_t>& characters, const std::string& families);

  double height() const { return height_; }
  const std::vector<Line>& lines() const { return lines_; }
  /// In the current colour, with the top left of the column at (x, y).
  void draw(cairo_t* cr, double x, double y) const;

 private:
  std::shared_ptr<void> layout_;
  std::vector<Line> lines_;
  double height_ = 0;
};

}  // namespace chuhe::fen2bmp
