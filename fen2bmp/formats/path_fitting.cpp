#include "fen2bmp/formats/path_fitting.h"

#include <algorithm>
#include <optional>
#include <span>

namespace chuhe::fen2bmp {
namespace {

constexpr int kSamplesPerSegment = 4;
constexpr int kFittingRounds = 6;

double dot(Vertex a, Vertex b) { return a.real() * b.real() + a.imag() * b.imag(); }

/// A place on a segment, and the derivative there.
struct Place {
  Vertex point;
  Vertex speed;
};

/// De Casteljau's construction.
Place place_at(const Segment& segment, double t) {
  std::array<Vertex, 4> p = segment.points;
  for (int count = segment.degree; count > 1; --count)
    for (int i = 0; i < count; ++i) p[i] += t * (p[i + 1] - p[i]);
  return {p[0] + t * (p[1] - p[0]), double(segment.degree) * (p[1] - p[0])};
}

/// The segment from the first sample to the last whose points at `times` are nearest to the samples, by least squares.
Segment least_squares(int degree, std::span<const Vertex> samples, std::span<const double> times) {
  const Vertex from = samples.front();
  const Vertex to = samples.back();
  if (degree == 1) return {1, {from, to}};
  double aa = 0;
  double ab = 0;
  double bb = 0;
  Vertex a_rest;
  Vertex b_rest;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double t = times[i];
    const double s = 1 - t;
    const double a = degree == 2 ? 2 * s * t : 3 * s * s * t;
    const double b = 3 * s * t * t;
    const Vertex rest = samples[i] - (degree == 2 ? s * s * from + t * t * to : s * s * s * from + t * t * t * to);
    aa += a * a;
    ab += a * b;
    bb += b * b;
    a_rest += a * rest;
    b_rest += b * rest;
  }
  if (degree == 2) return {2, {from, a_rest / aa, to}};
  const double determinant = aa * bb - ab * ab;
  return {3, {from, (bb * a_rest - ab * b_rest) / determinant, (aa * b_rest - ab * a_rest) / determinant, to}};
}

/// Whether the segment also keeps near the samples between their times, where it could make a loop.
bool keeps_between(const Segment& segment, std::span<const Vertex> samples, std::span<const double> times,
                   double tolerance) {
  for (std::size_t i = 1; i < samples.size(); ++i) {
    const Vertex middle = place_at(segment, (times[i - 1] + times[i]) / 2).point;
    const double room = tolerance + std::sqrt(std::norm(samples[i] - samples[i - 1])) / 8;
    if (!(std::norm(middle - (samples[i - 1] + samples[i]) / 2.0) <= room * room)) return false;
  }
  return true;
}

/// After Schneider's method in Graphics Gems: fits, moves each time to the nearest point, and fits again.
std::optional<Segment> fit(int degree, std::span<const Vertex> samples, std::vector<double> times, double tolerance) {
  for (int round = 0; round < kFittingRounds; ++round) {
    const Segment segment = least_squares(degree, samples, times);
    double worst = 0;
    for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
      const Place near = place_at(segment, times[i]);
      const double step = dot(samples[i] - near.point, near.speed) / (std::norm(near.speed) + 1e-9);
      times[i] = std::clamp(times[i] + step, 0.0, 1.0);
      worst = std::max(worst, std::norm(samples[i] - place_at(segment, times[i]).point));
    }
    if (worst <= tolerance * tolerance && keeps_between(segment, samples, times, tolerance)) return segment;
    if (degree == 1 || worst > 9 * tolerance * tolerance) break;
  }
  return std::nullopt;
}

/// Of the lowest degree that will do.
std::optional<Segment> fit_any(std::span<const Vertex> samples, double tolerance) {
  std::vector<double> times(samples.size());
  for (std::size_t i = 1; i < samples.size(); ++i)
    times[i] = times[i - 1] + std::sqrt(std::norm(samples[i] - samples[i - 1]));
  const double length = times.back();
  if (length <= tolerance) return Segment{1, {samples.front(), samples.back()}};
  for (double& time : times) time /= length;
  for (const int degree : {1, 2, 3})
    if (const std::optional<Segment> segment = fit(degree, samples, times, tolerance)) return segment;
  return std::nullopt;
}

}  // namespace

std::vector<Segment> simplified(const std::vector<Segment>& segments, double tolerance) {
  if (segments.empty()) return {};
  std::vector<Vertex> samples = {segments.front().points[0]};
  for (const Segment& segment : segments)
    for (int i = 1; i <= kSamplesPerSegment; ++i)
      samples.push_back(place_at(segment, double(i) / kSamplesPerSegment).point);

  // The cheapest way to each joint, in points, and the segment by which it arrives.
  struct Way {
    int points = 0;
    std::size_t from = 0;
    Segment last;
  };
  std::vector<Way> ways(segments.size() + 1);
  for (std::size_t to = 1; to < ways.size(); ++to) {
    ways[to] = {ways[to - 1].points + segments[to - 1].degree, to - 1, segments[to - 1]};
    for (std::size_t from = to; from-- > 0;) {
      const auto run = std::span(samples).subspan(from * kSamplesPerSegment, (to - from) * kSamplesPerSegment + 1);
      const std::optional<Segment> segment = fit_any(run, tolerance);
      if (!segment) break;
      if (const int points = ways[from].points + segment->degree; points <= ways[to].points)
        ways[to] = {points, from, *segment};
    }
  }
  std::vector<Segment> fewer;
  for (std::size_t to = segments.size(); to > 0; to = ways[to].from) fewer.push_back(ways[to].last);
  std::ranges::reverse(fewer);
  return fewer;
}

}  // namespace chuhe::fen2bmp
