#include "common/draw/outline.h"

#include <array>
#include <cassert>
#include <charconv>
#include <numbers>
#include <vector>

namespace chuhe::draw {
namespace {

/// A point of an outline.
struct Vertex {
  double x = 0;
  double y = 0;
};

/// Reads an outline's commands, and adds them to Cairo's current path.
class PathParser {
 public:
  PathParser(cairo_t* cr, std::string_view outline) : cr_(cr), rest_(outline) {}

  void run() {
    while (!rest_.empty()) {
      const char command = rest_.front();
      rest_.remove_prefix(1);
      switch (command) {
        case 'M': start(); break;
        case 'L': line(); break;
        case 'Q': quadratic(); break;
        case 'C': add({at_, vertex(), vertex(), vertex()}, false); break;
        case 'O': circle(); break;
        case 'Y': close_with_mirror_image(); break;
        case 'Z': cairo_close_path(cr_); break;
        default: assert(command == ' ');
      }
    }
  }

 private:
  /// A cubic curve or a line, kept so that `Y` can mirror it.
  struct Segment {
    std::array<Vertex, 4> points;
    bool straight;
  };

  double number() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    double value = 0;
    rest_.remove_prefix(std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr - rest_.data());
    return value;
  }
  Vertex vertex() { return {number(), number()}; }

  void start() {
    at_ = vertex();
    contour_.clear();
    cairo_move_to(cr_, at_.x, at_.y);
  }

  void add(const std::array<Vertex, 4>& p, bool straight) {
    if (straight)
      cairo_line_to(cr_, p[3].x, p[3].y);
    else
      cairo_curve_to(cr_, p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
    contour_.push_back({p, straight});
    at_ = p[3];
  }

  void line() {
    const Vertex to = vertex();
    add({at_, at_, to, to}, true);
  }

  void quadratic() {
    const Vertex via = vertex();
    const Vertex to = vertex();
    const auto toward_via = [&](Vertex end) { return Vertex{(end.x + 2 * via.x) / 3, (end.y + 2 * via.y) / 3}; };
    add({at_, toward_via(at_), toward_via(to), to}, false);
  }

  void circle() {
    const Vertex centre = vertex();
    cairo_new_sub_path(cr_);
    cairo_arc(cr_, centre.x, centre.y, number(), 0, 2 * std::numbers::pi);
    cairo_close_path(cr_);
  }

  void close_with_mirror_image() {
    for (std::size_t i = contour_.size(); i-- > 0;) {
      const auto [p, straight] = contour_[i];
      add({{{-p[3].x, p[3].y}, {-p[2].x, p[2].y}, {-p[1].x, p[1].y}, {-p[0].x, p[0].y}}}, straight);
    }
    cairo_close_path(cr_);
  }

  cairo_t* cr_;
  std::string_view rest_;
  Vertex at_;
  std::vector<Segment> contour_;
};

}  // namespace

void add_outline(cairo_t* cr, std::string_view outline, double x, double y, double scale) {
  cairo_save(cr);
  cairo_translate(cr, x, y);
  cairo_scale(cr, scale, scale);
  PathParser(cr, outline).run();
  cairo_restore(cr);
}

void add_glyph(cairo_t* cr, char32_t code, double x, double y, double size) {
  assert(!glyph_outline(code).empty());
  add_outline(cr, glyph_outline(code), x, y, size / 1000);
}

}  // namespace chuhe::draw
