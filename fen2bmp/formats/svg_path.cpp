#include "fen2bmp/formats/svg_path.h"

#include <cmath>
#include <memory>

namespace chuhe::fen2bmp {
namespace {

/// Writes commands, and leaves out what SVG implies: a repeated letter, and a space before a minus sign.
class PathWriter {
 public:
  void move_to(Vertex point) {
    write('m', {point - at_});
    implied_ = 'l';
    start_ = at_ = point;
    last_ = {};
  }

  void add(const Segment& segment) {
    const auto& p = segment.points;
    const Vertex step = segment.end() - at_;
    const bool smooth = segment.degree == last_.degree && p[1] - at_ == at_ - last_.points[last_.degree - 1];
    if (segment.degree == 1 && step == Vertex()) return;
    if (segment.degree == 3)
      smooth ? write('s', {p[2] - at_, step}) : write('c', {p[1] - at_, p[2] - at_, step});
    else if (segment.degree == 2)
      smooth ? write('t', {step}) : write('q', {p[1] - at_, step});
    else if (step.real() != 0 && step.imag() != 0)
      write('l', {step});
    else {
      letter(step.real() != 0 ? 'h' : 'v');
      number(step.real() + step.imag());
    }
    at_ = segment.end();
    last_ = segment;
  }

  void close() {
    letter('z');
    at_ = start_;
  }

  const std::string& text() const { return text_; }

 private:
  void letter(char command) {
    if (command != implied_) text_ += command;
    implied_ = command;
  }
  void number(double value) {
    if (value >= 0 && text_.back() <= '9') text_ += ' ';
    text_ += std::to_string(std::llround(value));
  }
  void write(char command, std::initializer_list<Vertex> points) {
    letter(command);
    for (const Vertex point : points) {
      number(point.real());
      number(point.imag());
    }
  }

  std::string text_;
  char implied_ = ' ';
  Vertex start_;
  Vertex at_;
  Segment last_;
};

}  // namespace

std::vector<Contour> contours_of(cairo_t* cr) {
  cairo_save(cr);
  cairo_identity_matrix(cr);
  const std::unique_ptr<cairo_path_t, decltype(&cairo_path_destroy)> path(cairo_copy_path(cr), cairo_path_destroy);
  cairo_restore(cr);
  std::vector<Contour> contours;
  Vertex at;
  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    const cairo_path_data_t* const data = &path->data[i];
    Segment segment{data->header.length - 1, {at}};
    for (int k = 1; k <= segment.degree; ++k) segment.points[k] = {data[k].point.x, data[k].point.y};
    at = segment.end();
    if (data->header.type == CAIRO_PATH_MOVE_TO)
      contours.emplace_back();
    else if (data->header.type == CAIRO_PATH_CLOSE_PATH)
      contours.back().closed = true;
    else
      contours.back().segments.push_back(segment);
  }
  std::erase_if(contours, [](const Contour& contour) { return contour.segments.empty(); });
  return contours;
}

std::string path_data(const std::vector<Contour>& contours, double step_x, double step_y) {
  const auto rounded = [&](Vertex point) {
    return Vertex(std::round(point.real() / step_x), std::round(point.imag() / step_y));
  };
  PathWriter writer;
  for (const Contour& contour : contours) {
    writer.move_to(rounded(contour.segments.front().points[0]));
    for (Segment segment : contour.segments) {
      for (Vertex& point : segment.points) point = rounded(point);
      writer.add(segment);
    }
    if (contour.closed) writer.close();
  }
  return writer.text();
}

}  // namespace chuhe::fen2bmp
