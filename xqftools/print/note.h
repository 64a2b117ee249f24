#pragma once

#include <functional>
#include <vector>

#include "common/record/tree.h"
#include "common/review/commands.h"

namespace chuhe::xqftools::print {

/// A comment as it is printed.
struct Note {
  std::vector<std::string> paragraphs;
  std::vector<std::uint8_t> glyphs;
  std::vector<std::string> shapes;  ///< arrows and circles, as `review::CommentParts` has them
  std::uint8_t grade_glyph = 0;     ///< that suits a review's verdict, if there is one
  bool wants_diagram = false;
};

/// Puts what a review says into words.
struct ReviewWording {
  review::Language language = review::Language::English;
  bool traditional = false;
  /// The better move, in the document's notation.
  std::function<std::string(const review::Verdict&)> better_move;
};

/// Commands are left out. Of a review, the summary and the verdicts stay, as prose.
Note read_note(std::string_view comment, const ReviewWording& wording);
/// Likewise for what follows a move, with its glyphs.
Note read_note(const Annotation& annotation, const ReviewWording& wording);

}  // namespace chuhe::xqftools::print
