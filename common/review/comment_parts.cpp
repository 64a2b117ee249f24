#include "common/review/comment_parts.h"

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/record/record.h"
#include "common/review/commands.h"

namespace chuhe::review {
namespace {

/// A command that lists shapes, and the length of each.
struct ShapeList {
  std::string_view command;
  std::size_t length;
};
constexpr ShapeList kCircles{"csl", 3};
constexpr ShapeList kArrows{"cal", 5};

void add_line(std::string& text, std::string_view line) {
  if (!line.empty()) text.append(text.empty() ? "" : "\n").append(line);
}

std::string shapes_command(const ShapeList& list, std::span<const std::string_view> shapes) {
  return shapes.empty() ? "" : fmt::format("[%{} {}]", list.command, join(shapes, ","));
}

/// What we cannot draw, such as another program's colours, stays hidden.
void add_shapes(const ShapeList& list, std::string_view arguments, CommentParts& parts) {
  std::vector<std::string_view> others;
  for (std::string_view shape : split(arguments, ',')) {
    shape = trim(shape);
    // A chessboard's squares are all named like points of Xiangqi.
    if (shape.size() == list.length && is_shape<Xiangqi>(shape))
      parts.shapes.emplace_back(shape);
    else if (!shape.empty())
      others.push_back(shape);
  }
  add_line(parts.hidden, shapes_command(list, others));
}

}  // namespace

CommentParts split_comment(std::string_view comment) {
  CommentParts parts;
  parts.text = take_commands(comment, [&](const Command& command) {
    if (command.name == kCircles.command || command.name == kArrows.command)
      add_shapes(command.name == kCircles.command ? kCircles : kArrows, command.arguments, parts);
    else
      add_line(parts.hidden, command.text);
    return true;
  });
  return parts;
}

std::string join_comment(const CommentParts& parts) {
  std::string commands;
  for (const ShapeList& list : {kCircles, kArrows}) {
    std::vector<std::string_view> shapes;
    for (const std::string& shape : parts.shapes)
      if (shape.size() == list.length) shapes.push_back(shape);
    commands += shapes_command(list, shapes);
  }
  std::string comment;
  append_comment(comment, parts.text);
  add_line(comment, commands);
  add_line(comment, parts.hidden);
  return comment;
}

template <class G>
bool is_shape(std::string_view shape) {
  if (shape.size() != kCircles.length && shape.size() != kArrows.length) return false;
  const auto is_square = [](std::string_view name) {
    const auto square = parse_square<G>(name);
    return square && square->name() == name;
  };
  const std::string_view from = shape.substr(1, 2);
  const std::string_view to = shape.substr(3);
  return std::string_view("GRBY").find(shape[0]) != std::string_view::npos && is_square(from) &&
         (to.empty() || (is_square(to) && to != from));
}

template bool is_shape<Xiangqi>(std::string_view);
template bool is_shape<Chess>(std::string_view);

}  // namespace chuhe::review
