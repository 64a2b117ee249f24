#include "fen2bmp/formats/svg_path.h"

#include <gtest/gtest.h>

#include "common/draw/canvas.h"
#include "common/draw/outline.h"

namespace chuhe::fen2bmp {
namespace {

std::vector<Vertex> points_along(const std::vector<Segment>& segments, int steps) {
  std::vector<Vertex> points;
  for (const Segment& segment : segments)
    for (int step = 0; step <= steps; ++step) {
      std::array<Vertex, 4> p = segment.points;
      for (int count = segment.degree; count > 0; --count)
        for (int i = 0; i < count; ++i) p[i] += (p[i + 1] - p[i]) * (double(step) / steps);
      points.push_back(p[0]);
    }
  return points;
}

/// How far the first outline strays from the second.
double stray(const std::vector<Segment>& from, const std::vector<Segment>& to) {
  const std::vector<Vertex> line = points_along(to, 12);
  double worst = 0;
  for (const Vertex point : points_along(from, 5)) {
    double nearest = 1e9;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Vertex along = line[i] - line[i - 1];
      const double share =
          std::clamp(((point - line[i - 1]) * std::conj(along)).real() / (std::norm(along) + 1e-9), 0.0, 1.0);
      nearest = std::min(nearest, std::norm(point - line[i - 1] - share * along));
    }
    worst = std::max(worst, nearest);
  }
  return std::sqrt(worst);
}

TEST(SvgPath, IsRelativeAndLeavesOutWhatIsImplied) {
  draw::Image image(1, 1);
  const draw::Context cr = image.context();
  cairo_rectangle(cr.get(), 10, 20, 5, 6);
  draw::add_line(cr.get(), 0, 0, 3.4, -4);
  cairo_curve_to(cr.get(), 5, -4, 8, 0, 10, 2);
  cairo_curve_to(cr.get(), 12, 4, 20, 2, 20, 0);
  EXPECT_EQ(path_data(contours_of(cr.get())), "m10 20h5v6h-5zm-10-20 3-4c2 0 5 4 7 6s10 0 10-2");
}

TEST(SvgPath, ASimplifiedCharacterHasFewerSegmentsAndStaysNear) {
  draw::Image image(1, 1);
  for (const char32_t code : std::u32string_view(U"炮九8")) {
    const draw::Context cr = image.context();
    draw::add_glyph(cr.get(), code, 0, 0, 260);
    std::size_t before = 0;
    std::size_t after = 0;
    for (const Contour& contour : contours_of(cr.get())) {
      const std::vector<Segment> fewer = simplified(contour.segments, 1);
      before += contour.segments.size();
      after += fewer.size();
      EXPECT_LT(std::max(stray(fewer, contour.segments), stray(contour.segments, fewer)), 1.6) << int(code);
    }
    EXPECT_LT(after, 0.7 * double(before)) << int(code);
  }
}

}  // namespace
}  // namespace chuhe::fen2bmp
