// The commands merge and convert. A conversion is a merge of one book.

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/destination.h"
#include "bookmaker/cli/position_options.h"
#include "bookmaker/cli/scores/merge_scores.h"
#include "bookmaker/formats/book_io.h"
#include "bookmaker/formats/statistics_database.h"
#include "bookmaker/formats/transfer.h"
#include "bookmaker/graph/walk.h"
#include "common/core/strings.h"
#include "common/rules/names.h"

namespace chuhe::bookmaker {
namespace {

/// What a `merge` or `convert` command line asks for.
struct MergePlan {
  std::string output;
  std::optional<book::BookKind> kind;
  MergeRule rule = MergeRule::Sum;
  int gaps = kDefaultGaps;
  bool trim = false;
};

Result<MergeRule> parse_rule(std::string_view name) {
  constexpr std::string_view kNames[] = {"sum", "max", "first"};
  return parse_choice<MergeRule>(name, kNames, tr("a rule"));
}

/// `guard` is on the output, from before the first book was read.
template <Game G>
Result<int> merge(BookFile<G>& first, const FileGuard& guard, const cli::Arguments& arguments, const MergePlan& plan) {
  const std::vector<std::string>& paths = arguments.operands();
  const book::BookKind kind = plan.kind.value_or(first.kind());
  if ((kind == book::BookKind::Polyglot) != std::same_as<G, Chess>)
    return fail("{}: this book is for {}, which {} cannot hold", printable(paths.front()), game_name<G>(),
                to_string(kind));
  const Result<History<G>> root = get_book_position<G>(arguments);
  if (!root) return fail(root.error());

  Result<BookDestination<G>> destination = BookDestination<G>::open(plan.output);
  if (!destination) return fail(destination.error());
  if (const Result<> unchanged = guard.check(); !unchanged) return fail(unchanged.error());

  BookFile<G> target(kind);
  const auto take = [&](BookFile<G>&& source, const std::string& path) {
    return check_not_overwritten(source, path, plan.output).map([&] {
      merge_book(target, std::move(source), path, plan.rule, root->current(), plan.gaps);
    });
  };
  Result<> taken = take(std::move(first), paths.front());
  for (const std::string& path : std::span(paths).subspan(1))
    if (taken) taken = load_book_for<G>(path).and_then([&](BookFile<G> book) { return take(std::move(book), path); });
  if (!taken) return fail(taken.error());
  if (plan.trim)
    cli::print_message(tr("unreachable entries trimmed: {}", trim_unreachable(target, root->current(), plan.gaps)));
  if (const Result<> filled = check_not_emptied(plan.output, target.rows().size()); !filled)
    return fail(filled.error());
  return destination->save(target).map([] { return kExitDone; });
}

Result<int> run_merge(cli::Arguments& arguments) {
  const MergePlan plan{arguments.value("output").value_or(""), get_book_kind(arguments),
                       arguments.get("rule", parse_rule).value_or(MergeRule::Sum), get_gaps(arguments),
                       arguments.has("trim")};
  if (!arguments.has("output")) arguments.refuse(tr("name the new book with -o"));
  if (arguments.fault()) return fail(*arguments.fault());
  const FileGuard guard(plan.output);
  Result<AnyBook> first = load_book(arguments.operands().front());
  if (!first) return fail(first.error());
  return std::visit([&](auto& book) { return merge(book, guard, arguments, plan); }, *first);
}

Result<int> run_merge_scores(cli::Arguments& arguments) {
  if (!arguments.has("output")) arguments.refuse(tr("name the database for the scores with -o"));
  for (const std::string_view name : {"to", "rule", "gaps", "trim", "fen", "moves"})
    if (arguments.has(name)) arguments.refuse(tr("--{} applies only to books", name));
  if (arguments.fault()) return fail(*arguments.fault());
  return merge_scores(arguments.operands(), arguments.value("output").value_or(""));
}

std::vector<cli::Option> with_transfer_options(std::vector<cli::Option> options) {
  options.insert(options.begin(), {{"output", "BOOK", "the book to write", 'o'}, kFormatOption});
  for (const cli::Option& option : with_position_options({kGapsOption, {"trim", "", "leave out what is unreachable"}}))
    options.push_back(option);
  return options;
}

}  // namespace

cli::Command merge_command() {
  return {
      .name = "merge",
      .summary = "Make one book of several, or join the shards of 'grow'.",
      .operands = "BOOK...",
      .description =
          "Books of one format merge without loss. Between BOOK.DAT and OBK, only reachable positions carry over, as "
          "in 'bookmaker convert'. Weights that grow too large are scaled down together.\n"
          "If the operands are statistics databases, their scores are added to the database that -o names. A new one "
          "starts as a copy of the first.",
      .options = with_transfer_options({{"rule", "RULE",
                                         "for a position in several books: sum (default) adds the weights, max takes "
                                         "the higher, first keeps the first book's moves"}}),
      .examples = {{"bookmaker merge mine.dat BOOK.DAT --rule first -o all.dat", "Put a repertoire before a book."},
                   {"bookmaker merge grown-*.db -o games.db", "Join the runs of grow --shard."}},
      .run = [](cli::Arguments& arguments) {
        if (!arguments.operands().empty() && StatisticsDatabase::is_at(arguments.operands().front()))
          return run_merge_scores(arguments);
        if (arguments.operands().size() < 2) arguments.refuse(tr("name two books or more"));
        return run_merge(arguments);
      }};
}

cli::Command convert_command() {
  return {.name = "convert",
          .summary = "Convert a book to BOOK.DAT or OBK, or trim it.",
          .operands = "BOOK",
          .description =
              "The formats hash positions differently, so each position has to be reached by playing moves from the "
              "start, or from --fen. Unreachable entries are lost, and a warning counts them. A text book states its "
              "positions, and loses none.",
          .options = with_transfer_options({}),
          .examples = {{"bookmaker convert book.obk -o BOOK.DAT", "Make an OBK book usable by the engine."},
                       {"bookmaker convert BOOK.DAT --trim -o small.dat", "Drop what is unreachable."}},
          .run = [](cli::Arguments& arguments) {
            if (arguments.operands().size() != 1) arguments.refuse(tr("name one book, and the new one with -o"));
            return run_merge(arguments);
          }};
}

}  // namespace chuhe::bookmaker
