#pragma once

#include <functional>
#include <variant>

#include "common/draw/canvas.h"

namespace chuhe::draw {

/// Runs from (x, y) to (to_x, to_y), or outwards from there if it has a radius.
struct Gradient {
  struct Stop {
    double offset;
    Rgba colour;
  };
  double x = 0;
  double y = 0;
  double to_x = 0;
  double to_y = 0;
  double radius = 0;
  std::vector<Stop> stops;
};
using Paint = std::variant<Rgba, Gradient>;

/// Where a sprite goes, in pixels.
struct SpriteArea {
  double x, y;
  int width, height;
};

/// Puts paint on the shapes of a diagram. They are built as Cairo's paths, on `cr()`. This class lets Cairo paint them
/// too; one that writes a format of its own overrides the painting.
class Pen {
 public:
  using Drawing = std::function<void(Pen&)>;

  explicit Pen(cairo_t* cr) : cr_(cr) {}
  Pen(const Pen&) = delete;
  Pen& operator=(const Pen&) = delete;
  virtual ~Pen() = default;

  cairo_t* cr() const { return cr_; }

  virtual void fill_and_keep(const Paint& paint);
  virtual void stroke_and_keep(const Paint& paint, double width);
  void fill(const Paint& paint);
  void stroke(const Paint& paint, double width);
  /// Like `fill`, for a texture whose points may be moved to multiples of these steps.
  virtual void fill_roughly(Rgba colour, double step_x, double step_y);
  /// Fills a character whose em is `size`.
  virtual void fill_glyph(char32_t code, double x, double y, double size, Rgba colour);

  /// Draws only inside the current path.
  virtual void clip(const Drawing& draw);
  /// Draws something that other sprites may have too.
  virtual void share(const Drawing& draw) { draw(*this); }
  /// Copies `kept` into the area. On its first use, `draw` makes it.
  virtual void stamp(Surface& kept, const SpriteArea& area, const Drawing& draw);

 private:
  cairo_t* cr_;
};

}  // namespace chuhe::draw
