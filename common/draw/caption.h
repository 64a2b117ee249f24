#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include <cairo.h>

namespace chuhe::draw {

/// Text that Pango has laid out in centred lines, with the system's fonts. Empty text loads no font.
class Caption {
 public:
  /// One line, and the height of its baseline below the top.
  struct Line {
    std::string text;
    double baseline;
  };

  /// `text` is valid UTF-8, and is never taken for markup.
  Caption(const std::string& text, const std::string& families, double size, double width);

  /// Those of `characters` that no font has, and that are therefore drawn as boxes.
  static std::string missing_characters(const std::set<char32_t>& characters, const std::string& families);

  double height() const { return height_; }
  const std::vector<Line>& lines() const { return lines_; }
  /// In the current colour, with the top left of the column at (x, y).
  void draw(cairo_t* cr, double x, double y) const;

 private:
  std::shared_ptr<void> layout_;
  std::vector<Line> lines_;
  double height_ = 0;
};

}  // namespace chuhe::draw
