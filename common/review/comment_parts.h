#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chuhe::review {

/// A comment, taken apart into what a person wrote and what is meant for programs.
struct CommentParts {
  std::string text;  ///< without any `[%command]`, and without a review's sentences
  /// The arrows of `[%cal]` and the circles of `[%csl]`, such as `Gh2e2` and `Re4`. The colours are G, R, B and Y.
  std::vector<std::string> shapes;
  std::string hidden;  ///< the other commands, and a review's lines
};

CommentParts split_comment(std::string_view comment);
/// The comment that splits into these parts, but for having its circles before its arrows.
std::string join_comment(const CommentParts& parts);

/// Whether `shape` is an arrow or a circle on this game's board.
template <class G>
bool is_shape(std::string_view shape);

}  // namespace chuhe::review
