#include <algorithm>

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/position_options.h"
#include "bookmaker/formats/book_io.h"
#include "bookmaker/graph/walk.h"

namespace chuhe::bookmaker {
namespace {

template <Game G>
Result<int> info(const BookFile<G>& book, const cli::Arguments& arguments, int gaps) {
  const Result<History<G>> game = get_book_position<G>(arguments);
  if (!game) return fail(game.error());
  const std::span<const book::Row> rows = book.rows();
  std::string text;
  const auto add = [&](std::string_view name, const auto& value) {
    text += fmt::format("{}{}\n", cli::padded(name, 24), value);
  };
  add(tr("format"), tr("{}, for {}", book.format_name(), game_name<G>()));
  add(tr("entries"), rows.size());
  add(tr("positions"), book.count_positions());
  if (rows.empty()) return print_result(text);

  const auto [lightest, heaviest] = std::ranges::minmax(rows, {}, &book::Row::weight);
  add(tr("weights"), tr("{} to {}", lightest.weight, heaviest.weight));
  if (book.kind() == book::BookKind::Obk) add(tr("disabled"), std::ranges::count(rows, false, &book::Row::enabled));
  const BookWalk<G> walk(book, game->current(), gaps);
  const auto share = [&](std::size_t count) {
    return fmt::format("{} ({:.1f}%)", count, percent(double(count), double(rows.size())));
  };
  add(tr("first moves"), book.probe(game->current()).size());
  add(tr("reached by book moves"), share(walk.rows_reached_without_gaps()));
  add(tr("reached across gaps"), share(walk.rows_reached() - walk.rows_reached_without_gaps()));
  add(tr("not reached"), share(rows.size() - walk.rows_reached()));
  return print_result(text);
}

}  // namespace

cli::Command info_command() {
  return {.name = "info",
          .summary = "Check a book, and give its format, its size and how much of it can be reached.",
          .operands = "BOOK",
          .description =
              "An entry is reached if play from the start leads to its position: by book moves, or across gaps, where "
              "one side plays a move that the book lacks.",
          .options = with_position_options({kGapsOption}),
          .examples = {{"bookmaker info BOOK.DAT", "Describe a book."}},
          .run = [](cli::Arguments& arguments) {
            const int gaps = get_gaps(arguments);
            return with_book(arguments, [&](const auto& book) { return info(book, arguments, gaps); });
          }};
}

}  // namespace chuhe::bookmaker
