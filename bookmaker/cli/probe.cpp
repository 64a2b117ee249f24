#include <algorithm>

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/position_options.h"
#include "bookmaker/cli/scores/book_scores.h"
#include "bookmaker/formats/book_io.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

/// An OBK book's own remarks on a move.
template <Game G>
std::string remarks(const BookFile<G>& book, const Position<G>& pos, typename G::Move move) {
  for (const ProbeHit<G>& hit : book.hits(pos))
    if (const auto& memo = book.details(book.rows()[hit.row]).memo; hit.move == move && memo && !trim(*memo).empty())
      return "  " + printable(trim(*memo));
  return {};
}

template <Game G>
Result<int> probe(const BookFile<G>& book, const cli::Arguments& arguments, Notation notation) {
  const Result<History<G>> game = get_book_position<G>(arguments);
  if (!game) return fail(game.error());
  const Position<G>& pos = game->current();
  const std::vector<book::BookMove<G>> moves = book.probe(pos);
  if (moves.empty()) cli::print_message(translate(kNoBookMove));
  const Result<BookScores<G>> scores = BookScores<G>::open(book, arguments);
  if (!scores) return fail(scores.error());
  const bool has_scores =
      std::ranges::any_of(moves, [&](const auto& known) { return !scores->text(pos, known.move).empty(); });
  std::string text;
  for (const auto& [move, weight] : moves)
    text += fmt::format("{} {:<6}{:>6.1f}%{}  {}{}\n", move.name(), fmt::format("{} ", weight),
                        percent(std::max(weight, 0), total_weight(moves)),
                        has_scores ? right_aligned(scores->text(pos, move), 7) : "", write_move(pos, move, notation),
                        remarks(book, pos, move));
  return scores->status().and_then([&] { return print_result(text); });
}

}  // namespace

cli::Command probe_command() {
  return {.name = "probe",
          .summary = "List a position's book moves.",
          .operands = "BOOK",
          .description =
              "Prints a line for each move, highest weight first: its coordinates, weight, share and name. "
              "Its score stands before the name, if --stats or an OBK book has one.",
          .options = with_position_options({kScoresOption, kNotationOption}),
          .examples = {{R"(bookmaker probe BOOK.DAT --moves "h2e2 h9g7")", "List the moves after two plies."}},
          .run = [](cli::Arguments& arguments) {
            const Notation notation = get_notation(arguments);
            return with_book(arguments, [&](const auto& book) { return probe(book, arguments, notation); });
          }};
}

}  // namespace chuhe::bookmaker
