#include "xqftools/print/handout.h"

#include "xqftools/print/flow.h"
#include "xqftools/print/heading.h"
#include "xqftools/print/moves.h"
#include "xqftools/print/note.h"

namespace chuhe::xqftools::print {
namespace {

/// A game's heading within a column. It stays with the start of the game.
Strip column_heading(Pages& pages, const Heading& heading) {
  const double width = pages.column_width();
  Strips parts = pages.lines(Text(heading.title, Face::Bold),
                             {.size = 12, .width = width, .space = 16, .align = Align::Centre, .most_lines = 3});
  for (const std::string& line : heading.details)
    parts.push_back(
        stacked(pages.lines(Text(line), {.size = 8.5, .width = width, .align = Align::Centre, .most_lines = 3})));
  Strip strip = stacked(std::move(parts));
  strip.height += 2;
  strip.keeps_with_next = strip.starts_game = true;
  strip.bookmark = heading.title;
  return strip;
}

/// The library's name, author and description. The first of its games has them.
void start_library(Pages& pages, const AnyRecord& first, const std::string& title, bool has_details) {
  const auto detail = [&](std::string_view name) { return has_details ? known_tag(first, name) : ""; };
  const std::string credit = joined({detail("LibraryAuthor"), detail("LibrarySource")});
  pages.start_section(pages.banner(title, {&credit, credit.empty() ? 0U : 1U}), pages.text_columns());
  Flow(pages, true).add_comment(read_note(detail("LibraryDescription"), {}).paragraphs);
}

}  // namespace

Result<Document> handout(std::span<const AnyRecord> games, const Options& options) {
  if (games.empty()) return fail("there is no game to print");
  const Idiom idiom = idiom_of(games, options.notation);
  const DiagramChoice diagrams{.every = options.diagram_every, .from_black = options.from_black};
  if (games.size() == 1) {
    Heading heading = heading_of(games[0], idiom);
    if (!options.title.empty()) {
      if (!heading.title.empty()) heading.details.insert(heading.details.begin(), heading.title);
      heading.title = options.title;
    }
    Pages pages(options, idiom, heading.title);
    pages.start_section(pages.banner(heading.title, heading.details), pages.text_columns());
    set_moves(pages, games[0], diagrams);
    return pages.finish();
  }

  const std::string_view library = library_of(games);
  const std::string title = options.title.empty() ? std::string(library) : options.title;
  Pages pages(options, idiom, title);
  start_library(pages, games[0], title, !library.empty());
  for (std::size_t i = 0; i < games.size() && !pages.is_full(); ++i) {
    Heading heading = heading_of(games[i], idiom);
    if (heading.title.empty()) heading.title = filled(idiom.words().game, i + 1);
    Strip strip = column_heading(pages, heading);
    strip.bookmark_group =
        joined({library.empty() ? known_tag(games[i], "Library") : "", known_tag(games[i], "Category")});
    pages.add(std::move(strip));
    set_moves(pages, games[i], diagrams);
  }
  return pages.finish();
}

}  // namespace chuhe::xqftools::print
