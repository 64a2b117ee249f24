#include "common/draw/scene.h"

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"

namespace chuhe::draw {
namespace {

template <Game G>
Result<Point> parse_point_of(std::string_view text) {
  using Square = typename G::Square;
  if (const auto square = parse_square<G>(to_lower(text))) return point_of(*square);
  const std::string first = Square(0).name();
  const std::string last = Square(Square::kCount - 1).name();
  if (std::same_as<G, Chess>)
    return fail("{} is not a point of the chess board, which runs from {} to {}", in_quotes(text), first, last);
  return fail("{} is not a point of the xiangqi board, which runs from {} to {}", in_quotes(text), first, last);
}

}  // namespace

Color Scene::side_to_move() const {
  return std::visit([](const auto& any) { return any.side_to_move; }, setup);
}

std::string Scene::fen() const {
  return std::visit([](const auto& any) { return to_fen(any); }, setup);
}

Result<Point> parse_point(std::string_view text, GameKind game) {
  return game == GameKind::Xiangqi ? parse_point_of<Xiangqi>(text) : parse_point_of<Chess>(text);
}

Result<Mark> parse_arrow(std::string_view text, GameKind game) {
  const std::size_t colon = text.find(':');
  std::string points(trim(text.substr(0, colon)));
  std::erase(points, '-');
  if (points.size() != 4) return fail("{} is not two points, such as h2e2", in_quotes(text));
  const Result<Point> from = parse_point(points.substr(0, 2), game);
  const Result<Point> to = parse_point(points.substr(2), game);
  if (!from || !to) return fail(from ? to.error() : from.error());
  if (*from == *to) return fail("{} ends where it starts; name two different points", in_quotes(text));
  if (colon == std::string_view::npos) return Mark{Shape::Arrow, *from, *to};
  return parse_colour(text.substr(colon + 1)).map([&](Rgba paint) { return Mark{Shape::Arrow, *from, *to, paint}; });
}

Result<Mark> parse_mark(std::string_view text, GameKind game) {
  constexpr std::string_view kShapes[] = {"circle", "square", "cross", "dot"};
  const std::vector<std::string_view> fields = split(trim(text), ':');
  const Result<Point> point = parse_point(fields.empty() ? "" : fields[0], game);
  if (!point) return fail(point.error());
  Mark mark{.to = *point};
  for (const std::string_view field : std::span(fields).subspan(1)) {
    if (const Result<Shape> shape = parse_choice<Shape>(field, kShapes, tr("a shape")))
      mark.shape = *shape;
    else if (const Result<Rgba> paint = parse_colour(field))
      mark.paint = *paint;
    else
      return fail("{}, or a colour such as red or #c02020", shape.error().message);
  }
  return mark;
}

std::vector<Mark> marks_of(std::span<const std::string> shapes, GameKind game) {
  std::vector<Mark> marks;
  for (const std::string_view shape : shapes) {
    const std::string_view colour = shape[0] == 'R'   ? "red"
                                    : shape[0] == 'B' ? "blue"
                                    : shape[0] == 'Y' ? "yellow"
                                                      : "green";
    const std::string text = fmt::format("{}:{}", shape.substr(1), colour);
    if (const Result<Mark> mark = shape.size() > 3 ? parse_arrow(text, game) : parse_mark(text, game))
      marks.push_back(*mark);
  }
  return marks;
}

}  // namespace chuhe::draw
