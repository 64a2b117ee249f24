#include "xqftools/print/note.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/record/pgn/move_words.h"
#include "common/review/comment_parts.h"
#include "common/review/prose.h"

namespace chuhe::xqftools::print {
namespace {

/// Pango slows down on long paragraphs.
constexpr std::size_t kLongestParagraph = 6000;  // bytes

/// PGN's glyphs that ask for a diagram.
constexpr std::uint8_t kDiagramGlyphs[] = {201, 220, 221};
/// These ask for a diagram, and say nothing else.
constexpr std::string_view kDiagramMarks[] = {"[#]", "(D)", "（图）", "（圖）", "(图)", "(圖)"};
/// These refer to one, and are found in any width of brackets.
constexpr std::string_view kDiagramWords[] = {"如图",  "如圖",   "见图",     "見圖",     "附图",
                                              "附圖",  "如下图", "如下圖",   "(图",      "(圖",
                                              "(hình", "(Hình",  "(diagram", "(Diagram", "see diagram"};

/// Takes out the marks, and returns whether the text asks for a diagram.
bool take_diagram_marks(std::string& text) {
  if (equal_ignoring_case(text, "diagram") || text == "Diagram #") text = kDiagramMarks[0];
  std::string kept;
  bool marked = false;
  for (std::string_view rest = text; !rest.empty();) {
    const auto* mark =
        std::ranges::find_if(kDiagramMarks, [&](std::string_view each) { return rest.starts_with(each); });
    const bool found = mark != std::end(kDiagramMarks);
    if (!found) kept += rest[0];
    marked |= found;
    rest.remove_prefix(found ? mark->size() : 1);
  }
  text = std::move(kept);
  const std::string narrow = to_narrow(text);
  return marked ||
         std::ranges::any_of(kDiagramWords, [&](std::string_view words) { return narrow.find(words) != narrow.npos; });
}

/// The page has indents of its own, so those that were typed go.
void add_paragraphs(std::string_view text, std::vector<std::string>& paragraphs) {
  for (std::string_view line : split(text, '\n')) {
    while (!line.empty() && to_narrow(first_character(line).code) <= ' ')
      line.remove_prefix(first_character(line).length);
    for (line = trim(line); !line.empty();) {
      std::size_t size = std::min(line.size(), kLongestParagraph);
      while (size < line.size() && (line[size] & 0xC0) == 0x80) ++size;
      paragraphs.emplace_back(line.substr(0, size));
      line.remove_prefix(size);
    }
  }
}

/// The glyphs of a line that has nothing else, such as `！` or `?! $14`.
std::vector<std::uint8_t> glyphs_of(std::string_view line) {
  const std::string narrow = to_narrow(line);
  std::vector<std::uint8_t> glyphs;
  for (const std::string_view word : split_words(narrow)) {
    const std::optional<std::uint8_t> glyph = parse_glyph(word);
    if (!glyph) return {};
    glyphs.push_back(*glyph);
  }
  return glyphs;
}

}  // namespace

Note read_note(std::string_view comment, const ReviewWording& wording) {
  if (comment.empty()) return {};
  review::CommentParts parts = review::split_comment(comment);
  Note note{.shapes = std::move(parts.shapes)};
  note.wants_diagram = take_diagram_marks(parts.text) || !note.shapes.empty();
  add_paragraphs(parts.text, note.paragraphs);

  review::take_commands(parts.hidden, [&](const review::Command& command) {
    std::string sentence;
    if (std::optional<review::Verdict> verdict = command.verdict) {
      note.grade_glyph = review::kMarks[int(verdict->grade) - 1].glyph;
      if (wording.better_move) verdict->better = wording.better_move(*verdict);
      sentence = to_sentence(*verdict, wording.language);
    } else if (command.name == review::kSummaryCommand) {
      sentence = review::summary_sentence(command, wording.language, !command.is_player_summary);
    }
    add_paragraphs(wording.traditional ? review::in_traditional_script(sentence) : sentence, note.paragraphs);
    return true;
  });
  return note;
}

Note read_note(const Annotation& annotation, const ReviewWording& wording) {
  Note note = read_note(annotation.comment, wording);
  // Formats without glyphs have them as a comment's first line.
  if (annotation.glyphs.empty() && !note.paragraphs.empty()) note.glyphs = glyphs_of(note.paragraphs[0]);
  if (note.glyphs.empty())
    note.glyphs = annotation.glyphs;
  else
    note.paragraphs.erase(note.paragraphs.begin());
  if (note.glyphs.empty() && note.grade_glyph != 0) note.glyphs = {note.grade_glyph};
  note.wants_diagram |= std::ranges::find_first_of(note.glyphs, kDiagramGlyphs) != note.glyphs.end();
  return note;
}

}  // namespace chuhe::xqftools::print
