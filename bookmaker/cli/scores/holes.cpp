#include "bookmaker/growth/holes.h"

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/position_options.h"
#include "bookmaker/cli/scores/statistics_options.h"
#include "bookmaker/formats/book_io.h"
#include "common/cli/table.h"
#include "common/rules/names.h"

namespace chuhe::bookmaker {
namespace {

/// What a `holes` command line asks for.
struct HolesOptions {
  HoleLimits limits;
  std::size_t count = 0;
  Notation notation = Notation::Chinese;
};

template <Game G>
cli::TextRow hole_row(const Hole<G>& hole, History<G> game, Notation notation) {
  for (const auto move : hole.line) game.push(move);
  const std::string last = write_move(game.at(game.plies() - 1), hole.line.back(), notation);
  const std::string fault = hole.loss == 0                               ? tr("{} leaves the book", last)
                            : game.current().side_to_move() == hole.side ? tr("{} refutes it, by {}", last, hole.loss)
                                                                         : tr("{} loses {}", last, hole.loss);
  return {fmt::format("{:.2f}%", 100 * hole.chance), std::string(side_name<G>(hole.side)),
          hole.score ? score_text(*hole.score) : "", fault, line_text(moves_of(game))};
}

template <Game G>
Result<int> list_holes(const BookFile<G>& book, const ScoredGraph<G>* graph, const cli::Arguments& arguments,
                       const HolesOptions& options) {
  const Result<History<G>> root = get_book_position<G>(arguments);
  if (!root) return fail(root.error());
  const Result<std::vector<Hole<G>>> holes = find_holes(book, graph, root->current(), options.limits);
  if (!holes) return fail(holes.error());
  if (holes->empty()) {
    cli::print_message(tr("no likely reply leaves the book or refutes it"));
    return kExitDone;
  }
  std::vector<cli::TextRow> rows = {{tr("chance"), tr("book"), tr("eval"), tr("hole"), tr("line")}};
  for (const Hole<G>& hole : std::span(*holes).first(std::min(holes->size(), options.count)))
    rows.push_back(hole_row(hole, *root, options.notation));
  Result<int> status = print_result(cli::to_table(rows, "rlrll"));
  if (holes->size() > options.count)
    cli::print_message(tr("shown: {} of {} holes; see --count", options.count, holes->size()));
  return status;
}

template <Game G>
Result<int> run_holes(const BookFile<G>& book, const cli::Arguments& arguments, const HolesOptions& options) {
  const std::optional<std::string> path = arguments.value("stats");
  if (!path) return list_holes<G>(book, nullptr, arguments, options);
  const auto statistics = open_statistics_for<G>(*path, store::Access::Read);
  if (!statistics) return fail(statistics.error());
  return ScoredGraph<G>::load(**statistics, &book).and_then([&](const ScoredGraph<G>& graph) {
    return list_holes(book, &graph, arguments, options);
  });
}

}  // namespace

cli::Command holes_command() {
  return {
      .name = "holes",
      .summary = "List where a likely reply leaves the book or refutes it, worst first.",
      .operands = "BOOK",
      .description =
          "One side plays from the book. The other plays what the database's games played, and what the engine found "
          "in 'bookmaker grow'. Without --stats it plays from the book too, and nothing is refuted. The worst hole has "
          "the highest chance times cost. A refuted move costs what it loses. Leaving the book costs 25 centipawns, "
          "and more if the score there is bad.",
      .options = with_position_options(
          {{"stats", "DB", "the database of games and scores"},
           {"side", "SIDE", "look at the book of red (white) or black only"},
           {"count", "N", "list the worst N holes (default: 20)"},
           {"threshold", "CP", "a move is refuted if it scores this much below the best (default: 75)"},
           {"max-plies", "N", "follow each line for N plies (default: 30)"},
           {"min-chance", "PERCENT", "follow no rarer line (default: 0.01)"},
           kNotationOption}),
      .examples = {{"bookmaker holes BOOK.DAT --stats games.db --side black", "See what Black is least ready for."}},
      .run = [](cli::Arguments& arguments) {
        const HolesOptions options{
            {arguments.get("side", cli::parse_side), int(arguments.integer("threshold", 1, kWinScore).value_or(75)),
             int(arguments.integer("max-plies", 1, 200).value_or(30)),
             arguments.decimal("min-chance", 0.0001, 100).value_or(0.01) / 100},
            std::size_t(arguments.integer("count", 1, 10'000'000).value_or(20)),
            get_notation(arguments)};
        return with_book(arguments, [&](const auto& book) { return run_holes(book, arguments, options); });
      }};
}

}  // namespace chuhe::bookmaker
