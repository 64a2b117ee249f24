#pragma once

#include <functional>
#include <string>
#include <vector>

#include <cairo.h>

namespace chuhe::xqftools::print {

/// A part of a column that is never split: a line of text, a row of moves or a diagram. Lengths are in points.
struct Strip {
  double space = 0;  ///< above it, except at the top of a column
  double height = 0;
  bool keeps_with_next = false;
  bool floats = false;                 ///< if it does not fit, it may wait for the next column while the text goes on
  bool starts_game = false;            ///< nothing floats past it
  std::string bookmark;                ///< its entry in the PDF's outline, if any
  std::string bookmark_group;          ///< the entry that this one stands under, if any
  std::function<void(cairo_t*)> draw;  ///< with its top left corner at the origin
};

using Strips = std::vector<Strip>;

}  // namespace chuhe::xqftools::print
