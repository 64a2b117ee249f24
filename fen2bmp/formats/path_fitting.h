#pragma once

#include <array>
#include <complex>
#include <vector>

// Lines and Bézier curves, and saying nearly the same with fewer of them.
namespace chuhe::fen2bmp {

using Vertex = std::complex<double>;

/// A line, or a quadratic or cubic curve. It has `degree + 1` points.
struct Segment {
  int degree = 1;
  std::array<Vertex, 4> points;

  Vertex end() const { return points[degree]; }
};

/// Segments that follow one another.
struct Contour {
  std::vector<Segment> segments;
  bool closed = false;
};

/// Replaces runs of segments by single ones that stay within `tolerance` of them, so that few points are left.
std::vector<Segment> simplified(const std::vector<Segment>& segments, double tolerance);

}  // namespace chuhe::fen2bmp
