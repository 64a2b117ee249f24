#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/engine_pool.h"
#include "bookmaker/cli/position_options.h"
#include "bookmaker/formats/book_io.h"
#include "bookmaker/formats/book_writer.h"
#include "bookmaker/formats/edit_log.h"
#include "common/bookmaking/canonical_key.h"
#include "common/cli/inputs.h"
#include "common/cli/output_name.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

/// Only the likeliest lines of each ply are followed, which bounds the work in a huge book.
constexpr std::size_t kWidestPly = 200'000;

/// What an `openings` command line asks for.
struct OpeningsOptions {
  EnginePoolOptions engine;
  std::size_t count = 0;
  int min_ply = 0;
  int max_ply = 0;
  int min_score = 0;  ///< for either side
  int max_score = 0;
  bool searches = true;
  std::uint64_t seed = 0;
  std::string output;
};

/// A line of book moves that may be exported.
template <Game G>
struct Opening {
  std::vector<typename G::Move> line;
  Position<G> end;
  double chance = 1;  ///< the probability that two players who follow the book arrive here
};

template <Game G>
void sort_likeliest_first(std::vector<Opening<G>>& openings) {
  std::ranges::stable_sort(openings, std::greater(), &Opening<G>::chance);
}

/// The lines of `max_ply` plies, and those of `min_ply` or more that the book cannot lengthen. No position occurs
/// twice, so no line is the start of another.
template <Game G>
std::vector<Opening<G>> book_lines(const BookFile<G>& book, const History<G>& root, const OpeningsOptions& options) {
  std::vector<Opening<G>> ended;
  std::vector<Opening<G>> present = {{moves_of(root), root.current()}};
  std::unordered_set<std::uint64_t> earlier = {book::canonical_key(root.current())};
  for (int ply = root.plies(); !present.empty(); ++ply) {
    std::vector<Opening<G>> next;
    std::unordered_map<std::uint64_t, std::size_t> places;
    for (Opening<G>& opening : present) {
      auto moves = ply < options.max_ply ? book.probe(opening.end) : std::vector<book::BookMove<G>>();
      if (book.kind() != book::BookKind::Obk) std::erase_if(moves, [](const auto& known) { return known.weight == 0; });
      std::ranges::stable_partition(
          moves, [&](const auto& known) { return !book::has_customary_mirror(opening.end, known.move); });
      double total = 0;
      for (const auto& known : moves) total += std::max(known.weight, 1);
      for (const auto& [move, weight] : moves) {
        const Position<G> end = opening.end.after(move);
        if (earlier.contains(book::canonical_key(end))) continue;
        const auto [place, is_new] = places.try_emplace(book::canonical_key(end), next.size());
        if (is_new) next.emplace_back(Opening<G>{opening.line, end, 0}).line.push_back(move);
        next[place->second].chance += opening.chance * std::max(weight, 1) / total;
      }
      if (moves.empty() && ply >= options.min_ply) ended.push_back(std::move(opening));
    }
    for (const auto& [key, place] : places) earlier.insert(key);
    sort_likeliest_first(next);
    if (next.size() > kWidestPly) next.erase(next.begin() + kWidestPly, next.end());
    present = std::move(next);
  }
  sort_likeliest_first(ended);
  return ended;
}

template <Game G>
bool has_equal_material(const Position<G>& pos) {
  int lead = 0;
  for (const auto square : G::Square::all())
    if (const auto piece = pos.piece_on(square))
      lead += G::see_value(piece.type()) * (piece.color() == Color::White ? 1 : -1);
  return lead == 0;
}

/// The first `count` candidates whose score is in the range. It searches no more of them than it needs.
template <Game G>
Result<std::vector<Opening<G>>> first_in_range(std::span<const Opening<G>> candidates, const OpeningsOptions& options) {
  EnginePool<G> engines(options.engine);
  std::vector<Opening<G>> chosen;
  while (!candidates.empty() && chosen.size() < options.count) {
    const auto batch = candidates.first(std::min(candidates.size(), options.count - chosen.size()));
    candidates = candidates.subspan(batch.size());
    std::vector<Position<G>> ends;
    for (const Opening<G>& opening : batch) ends.push_back(opening.end);
    const auto found =
        options.searches ? engines.search_all(ends, tr("openings")) : std::vector<EngineVerdict<G>>(ends.size());
    if (!found) return fail(found.error());
    for (std::size_t i = 0; i < batch.size(); ++i)
      if (const int lead = std::abs((*found)[i].score); lead >= options.min_score && lead <= options.max_score)
        chosen.push_back(batch[i]);
  }
  return chosen;
}

template <Game G>
Result<int> export_openings(const BookFile<G>& book, const cli::Arguments& arguments, const OpeningsOptions& options) {
  if (const Result<> spared = cli::check_output_is_not_input(options.output, arguments.operands().front()); !spared)
    return fail(spared.error());
  if (const Result<> fits = cli::check_output_name(options.output, {".txt"}); !fits) return fail(fits.error());
  if (is_database(options.output) || options.output.ends_with(kEditsExtension))
    return fail("{}: that names a database, or a book's edits; the lines go into a file such as openings.txt",
                printable(options.output));
  const Result<History<G>> root = get_book_position<G>(arguments);
  if (!root) return fail(root.error());
  if (root->plies() > options.max_ply)
    return fail("--moves has {} plies, more than a line's {}; see --max-plies", root->plies(), options.max_ply);
  Result<cli::Output> output = cli::Output::open(options.output);
  if (!output) return fail(output.error());

  std::vector<Opening<G>> candidates = book_lines(book, *root, options);
  const std::string found =
      tr_plural("the book has {} line of {} to {} plies", "the book has {} lines of {} to {} plies", candidates.size(),
                candidates.size(), options.min_ply, options.max_ply);
  const bool balanced = options.min_score == 0;
  std::erase_if(candidates, [&](const Opening<G>& opening) {
    const Position<G>& end = opening.end;
    return end.in_check() || end.count_legal_moves() == 0 || (balanced && !has_equal_material(end));
  });
  Result<std::vector<Opening<G>>> chosen = first_in_range<G>(candidates, options);
  if (!chosen) return fail(chosen.error());
  if (chosen->empty() && balanced) return fail("{}, and no balanced one; see --min-plies and --max-score", found);
  if (chosen->empty())
    return fail("{}, and none with a score of {} to {}; see --max-plies, --min-score and --max-score", found,
                options.min_score, options.max_score);

  // Shuffled, so that a match that uses only the first ones gets a fair sample.
  Random random(options.seed);
  std::string text;
  for (std::size_t left = chosen->size(); left > 0; --left) {
    std::swap((*chosen)[left - 1], (*chosen)[random.below(left)]);
    text += line_text((*chosen)[left - 1].line) + '\n';
  }
  return output->write(text).and_then([&] { return output->commit(); }).map([&] {
    const std::size_t count = chosen->size();
    cli::print_message(
        balanced ? tr_plural("{}; wrote {} balanced one", "{}; wrote {} balanced ones", count, found, count)
                 : tr_plural("{}; wrote {} unbalanced one", "{}; wrote {} unbalanced ones", count, found, count));
    return kExitDone;
  });
}

Result<int> run_openings(cli::Arguments& arguments) {
  OpeningsOptions options;
  options.engine = get_engine_options(arguments);
  options.count = arguments.integer("count", 1, 10'000'000).value_or(1000);
  const std::optional<std::int64_t> min_ply = arguments.integer("min-plies", 1, 200);
  options.max_ply =
      int(arguments.integer("max-plies", 1, 200).value_or(std::max<std::int64_t>(12, min_ply.value_or(0))));
  options.min_ply = int(min_ply.value_or(std::min(8, options.max_ply)));
  options.min_score = int(arguments.integer("min-score", 0, kWinScore).value_or(0));
  options.max_score = int(arguments.integer("max-score", 0, kWinScore).value_or(options.min_score + 100));
  options.searches = !arguments.has("no-engine");
  options.seed = arguments.integer("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(1);
  options.output = arguments.value("output").value_or("-");
  if (options.min_ply > options.max_ply) arguments.refuse(tr("--min-plies is above --max-plies"));
  if (options.min_score > options.max_score) arguments.refuse(tr("--min-score is above --max-score"));
  arguments.exclude("no-engine", {"engine", "nodes", "depth", "movetime", "min-score", "max-score"});
  return with_book(arguments, [&](const auto& book) { return export_openings(book, arguments, options); });
}

}  // namespace

cli::Command openings_command() {
  return {
      .name = "openings",
      .summary = "Export distinct lines for the league, balanced or not.",
      .operands = "BOOK",
      .description =
          "Writes a line of moves per opening: the likeliest ones by the book's weights, shuffled. They end in "
          "different positions, mirror images included, with equal material, no check, and an even score. "
          "With --min-score, one side is better instead, and material may differ. Fewer games are then drawn.",
      .options = with_engine_options(
          {{"output", "FILE", "where to write (default: the standard output)", 'o'},
           {"count", "N", "write at most N lines (default: 1000)"},
           {"max-plies", "N", "the length of a line (default: 12)", 0, false, "max-ply"},
           {"min-plies", "N", "the shortest line to accept where the book ends early (default: 8)", 0, false,
            "min-ply"},
           {"moves", "MOVES", "only lines that start with these moves"},
           {"min-score", "CP", "the least lead of the better side, in Chuhe's centipawns (default: 0)"},
           {"max-score", "CP", "the largest (default: 100 more than --min-score)", 0, false, "balance"},
           {"no-engine", "", "judge balance by material alone"},
           {"seed", "N", "for the shuffle (default: 1)"}}),
      .examples = {{"bookmaker openings BOOK.DAT --count 500 -o openings.txt", "Make a file for league --openings."},
                   {"bookmaker openings BOOK.DAT --min-score 100 --max-score 250 -o unbalanced.txt",
                    "Make openings for testing a change to an engine."}},
      .run = run_openings};
}

}  // namespace chuhe::bookmaker
