#include "xqftools/print/puzzle_sheet.h"

#include <algorithm>
#include <cmath>

#include "common/core/strings.h"
#include "xqftools/print/heading.h"
#include "xqftools/print/moves.h"

namespace chuhe::xqftools::print {
namespace {

constexpr int kHardestGrade = 5;
constexpr double kLabelSize = 9;

Color solver_of(const AnyRecord& puzzle) {
  return std::visit([](const auto& record) { return record.start.side_to_move; }, puzzle);
}

std::string task_in(const Words& words, std::string_view task) {
  constexpr std::string_view kMate = "mate in ";
  const std::string lower = to_lower(task);
  if (lower.starts_with(kMate))
    if (const auto moves = parse_integer(lower.substr(kMate.size()), 1, 999)) return filled(words.mate_in, *moves);
  return std::string(lower == "win material" ? words.win_material
                     : lower == "win"        ? words.win
                     : lower == "draw"       ? words.draw
                                             : task);
}

/// `3. Red to move · Mate in 2`
Text label_of(const AnyRecord& puzzle, std::size_t number, const Words& words) {
  const int side =
      std::visit([]<class G>(const Record<G>& record) { return side_index<G>(record.start.side_to_move); }, puzzle);
  Text label(fmt::format("{}.", number), Face::Bold);
  label.add(' ' + joined({words.to_move[side], task_in(words, known_tag(puzzle, kTaskTag))}));
  return label;
}

std::string stars_of(const AnyRecord& puzzle) {
  const auto grade = parse_integer(known_tag(puzzle, kGradeTag), 1, kHardestGrade);
  std::string stars;
  for (int star = 1; grade && star <= kHardestGrade; ++star) stars += star <= *grade ? "★" : "☆";
  return stars;
}

/// The diagrams, in rows that share the page's height. The room below each is for the answer.
void set_problems(Pages& pages, std::span<const AnyRecord> puzzles, const std::string& title, int columns) {
  constexpr double kUsualWidth = 160;
  constexpr double kHeightPerWidth = 1.1;
  constexpr double kBelowBoard = 44;
  Strip banner = pages.banner(title);
  banner.bookmark = pages.idiom().words().puzzles;
  const double room = pages.column_height(banner) - 1;
  pages.start_section(std::move(banner), 1);

  if (columns == 0) columns = std::max(2, int(pages.text_width() / kUsualWidth));
  const double cell = pages.text_width() / columns;
  const double rows = std::max(1.0, std::round(room / (kHeightPerWidth * cell + kBelowBoard)));
  const double width = std::min(0.97 * cell, (room / rows - kBelowBoard) / kHeightPerWidth);
  for (std::size_t first = 0; first < puzzles.size(); first += columns) {
    Strips cells;
    for (std::size_t i = first; i < std::min(first + columns, puzzles.size()); ++i) {
      const AnyRecord& puzzle = puzzles[i];
      const double left = double(i - first) * cell;
      Format format{.size = kLabelSize, .width = cell, .left = left, .align = Align::Centre, .most_lines = 2};
      const Strip label = stacked(pages.lines(label_of(puzzle, i + 1, pages.idiom().words()), format));
      format.size = 7;
      const draw::Scene scene{std::visit([](const auto& record) { return AnySetup(record.start); }, puzzle)};
      cells.push_back(stacked({pages.board(scene, solver_of(puzzle) == Color::Black, left + (cell - width) / 2, width),
                               label, stacked(pages.lines(Text(stars_of(puzzle), Face::Grey), format))}));
    }
    Strip row = side_by_side(std::move(cells));
    row.height = room / rows;
    pages.add(std::move(row));
  }
}

void set_solutions(Pages& pages, std::span<const AnyRecord> puzzles) {
  const Words& words = pages.idiom().words();
  Strip banner = pages.banner(words.solutions);
  banner.bookmark = words.solutions;
  pages.start_section(std::move(banner), pages.text_columns());
  for (std::size_t i = 0; i < puzzles.size() && !pages.is_full(); ++i) {
    const Heading source = heading_of(puzzles[i], pages.idiom());
    std::string credit = source.title;
    for (const std::string& line : source.details) credit = joined({credit, line});
    const double width = pages.column_width();
    Strip heading = stacked(
        {stacked(pages.lines(label_of(puzzles[i], i + 1, words), {.width = width, .space = 10, .most_lines = 2})),
         stacked(pages.lines(Text(credit, Face::Grey), {.size = 8, .width = width, .most_lines = 2}))});
    heading.keeps_with_next = heading.starts_game = true;
    pages.add(std::move(heading));
    set_moves(pages, puzzles[i], {.of_start = false, .from_black = solver_of(puzzles[i]) == Color::Black});
  }
}

}  // namespace

bool is_puzzle(const AnyRecord& record) { return !known_tag(record, kTaskTag).empty(); }

Result<Document> puzzle_sheet(std::span<const AnyRecord> puzzles, const Options& options) {
  if (puzzles.empty()) return fail("there is no puzzle to print");
  const Idiom idiom = idiom_of(puzzles, options.notation);
  std::string title = options.title.empty() ? std::string(library_of(puzzles)) : options.title;
  if (title.empty()) title = idiom.words().puzzles;
  Pages pages(options, idiom, title);
  set_problems(pages, puzzles, title, options.columns);
  set_solutions(pages, puzzles);
  return pages.finish();
}

}  // namespace chuhe::xqftools::print
