#include <algorithm>

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/destination.h"
#include "bookmaker/cli/engine_pool.h"
#include "bookmaker/cli/position_options.h"
#include "bookmaker/formats/book_io.h"
#include "bookmaker/graph/walk.h"
#include "common/bookmaking/canonical_key.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

/// What a `verify` command line asks for.
struct VerifyOptions {
  EnginePoolOptions engine;
  int threshold = 0;
  int gaps = kDefaultGaps;
  std::size_t max_ply = 0;
  bool prune = false;
};

/// A book move, with the engine's scores before and after it.
template <Game G>
struct CheckedMove {
  std::size_t number = 0;  ///< of its position in the walk
  typename G::Move move;
  EngineVerdict<G> before;
  int score = 0;  ///< after the move, for its player
};

/// Finds the book moves that an engine refutes.
template <Game G>
class Verifier {
 public:
  Verifier(const BookFile<G>& book, const Position<G>& root, const VerifyOptions& options)
      : book_(book), options_(options), walk_(book, root, options.gaps), engines_(options.engine) {}

  const BookWalk<G>& walk() const { return walk_; }
  std::size_t moves_tried() const { return moves_tried_; }

  /// A quick search finds suspects, and a longer one has to agree.
  Result<std::vector<CheckedMove<G>>> find_losers() {
    std::vector<CheckedMove<G>> checked_moves;
    for (std::size_t number = 0; number < walk_.size(); ++number) {
      if (walk_.line(number).size() >= options_.max_ply) continue;
      const Position<G> pos = walk_.position(number);
      const std::vector<ProbeHit<G>> own = walk_.hits(number, pos);
      std::vector<book::BookMove<G>> moves = book_.probe(pos);
      std::erase_if(moves,
                    [&](const auto& known) { return std::ranges::count(own, known.move, &ProbeHit<G>::move) == 0; });
      for (const book::BookMove<G>& known : moves)
        if (!book::has_customary_mirror(pos, known.move) ||
            std::ranges::find(moves, book::mirror_move_of(pos, known.move), &book::BookMove<G>::move) == moves.end())
          checked_moves.push_back({number, known.move});
    }
    moves_tried_ = checked_moves.size();
    for (const bool thorough : {false, true})
      if (const Result<> sifted = keep_losing_moves(checked_moves, thorough); !sifted) return fail(sifted.error());
    return checked_moves;
  }

 private:
  using Verdicts = std::unordered_map<std::uint64_t, EngineVerdict<G>>;

  /// Searches the moves, and drops those that do not lose.
  Result<> keep_losing_moves(std::vector<CheckedMove<G>>& checked_moves, bool thorough) {
    const auto before = [&](const CheckedMove<G>& checked) { return walk_.position(checked.number); };
    const auto after = [&](const CheckedMove<G>& checked) { return before(checked).after(checked.move); };
    Verdicts known;
    if (Result<> done = search_all(checked_moves, before, known, thorough ? tr("suspects") : tr("positions"), thorough);
        !done)
      return done;
    for (CheckedMove<G>& checked : checked_moves) checked.before = known.at(book::canonical_key(before(checked)));
    std::erase_if(checked_moves, [&](const CheckedMove<G>& checked) {
      return checked.before.best &&
             book::canonical_key(before(checked).after(checked.before.best)) == book::canonical_key(after(checked));
    });
    if (Result<> done =
            search_all(checked_moves, after, known, thorough ? tr("suspects' moves") : tr("moves"), thorough);
        !done)
      return done;
    for (CheckedMove<G>& checked : checked_moves) checked.score = -known.at(book::canonical_key(after(checked))).score;
    std::erase_if(checked_moves, [&](const CheckedMove<G>& checked) {
      return checked.before.score - checked.score < options_.threshold;
    });
    return {};
  }

  /// Searches the position that `choose` gives for each move, unless `known` has it, and adds the results there.
  template <class Choose>
  Result<> search_all(const std::vector<CheckedMove<G>>& checked_moves, Choose choose, Verdicts& known,
                      std::string_view work, bool thorough) {
    std::vector<Position<G>> positions;
    for (const CheckedMove<G>& checked : checked_moves)
      if (const Position<G> pos = choose(checked); known.try_emplace(book::canonical_key(pos)).second)
        positions.push_back(pos);
    return engines_.search_all(positions, work, thorough).map([&](const std::vector<EngineVerdict<G>>& found) {
      for (std::size_t i = 0; i < found.size(); ++i) known[book::canonical_key(positions[i])] = found[i];
    });
  }

  const BookFile<G>& book_;
  const VerifyOptions& options_;
  BookWalk<G> walk_;
  EnginePool<G> engines_;
  std::size_t moves_tried_ = 0;
};

/// `guard` is on the book's file, from before it was read. The search is long, so the book may have been edited since.
template <Game G>
Result<> prune(BookFile<G>& book, const FileGuard& guard, const std::string& source, const std::string& output,
               std::vector<Edit<G>> prunes) {
  Result<BookDestination<G>> destination = BookDestination<G>::open(output);
  if (!destination) return fail(destination.error());
  if (!guard.check()) {
    Result<BookFile<G>> present = load_book_for<G>(source);
    if (!present || present->format_name() != book.format_name()) return guard.check();
    book = std::move(*present);
    cli::print_message(tr("{} has changed during the search; pruning it as it is now", printable(source)));
  }
  return destination->note_prunes(source, std::move(prunes)).and_then([&] { return destination->save(book); });
}

template <Game G>
Result<int> verify(BookFile<G>& book, const FileGuard& guard, cli::Arguments& arguments, const VerifyOptions& options) {
  const Result<std::string> output = options.prune ? output_for_changes(arguments, book) : std::string();
  if (!output) return fail(output.error());
  if (output == "-") return fail("the standard output is for the list of moves; name the pruned book with -o");
  if (options.prune)
    if (const Result<> usable = check_output(*output, book.kind()); !usable) return fail(usable.error());
  const Result<History<G>> root = get_book_position<G>(arguments);
  if (!root) return fail(root.error());
  Verifier<G> verifier(book, root->current(), options);
  const Result<std::vector<CheckedMove<G>>> losers = verifier.find_losers();
  if (!losers) return fail(losers.error());

  std::string text;
  std::vector<Edit<G>> prunes;
  for (const CheckedMove<G>& checked : *losers) {
    const Position<G> pos = verifier.walk().position(checked.number);
    auto line = moves_of(*root);
    std::ranges::copy(verifier.walk().line(checked.number), std::back_inserter(line));
    text += tr("{} {} scores {}, and {} {}, after \"{}\"", checked.move.name(),
               write_move(pos, checked.move, Notation::Chinese), score_text(checked.score), checked.before.best.name(),
               score_text(checked.before.score), line_text(line)) +
            '\n';
    prunes.push_back({{pos, checked.move}, std::nullopt, true});
  }
  if (const Result<> listed = cli::write_output("-", text); !listed) return fail(listed.error());
  cli::print_message(tr("searched {}; losing {} or more: {}; unreachable entries, not searched: {}",
                        count_moves(verifier.moves_tried()), options.threshold, losers->size(),
                        book.rows().size() - verifier.walk().rows_reached()));
  if (!options.prune) return kExitDone;
  return prune(book, guard, arguments.operands().front(), *output, std::move(prunes)).map([] { return kExitDone; });
}

Result<int> run_verify(cli::Arguments& arguments) {
  const VerifyOptions options{get_engine_options(arguments),
                              int(arguments.integer("threshold", 1, kWinScore).value_or(100)), get_gaps(arguments),
                              std::size_t(arguments.integer("max-plies", 1, 100'000).value_or(100'000)),
                              arguments.has("prune")};
  if (arguments.has("output") && !options.prune) arguments.refuse(tr("--output goes with --prune"));
  const FileGuard guard(arguments.operands().empty() ? "" : arguments.operands().front());
  return with_book(arguments, [&](auto& book) { return verify(book, guard, arguments, options); });
}

}  // namespace

cli::Command verify_command() {
  return {
      .name = "verify",
      .summary = "Have an engine search a book's lines, and list or prune the moves that lose.",
      .operands = "BOOK",
      .description =
          "A move loses if its score is at least the threshold below that of the engine's best move. A second search, "
          "about four times as long, has to agree. Scores are for the mover, in Chuhe's centipawns with any engine; a "
          "horse is about 450.",
      .options = with_position_options(with_engine_options(
          {{"threshold", "CP", "how much worse a move has to be (default: 100)", 0, false, "margin"},
           {"max-plies", "N", "search the first N plies only", 0, false, "max-ply"},
           kGapsOption,
           {"prune", "", "remove the moves that lose, and note that beside the book as 'edit' does"},
           {"output", "BOOK", "write the pruned book here instead of in its place", 'o'}})),
      .examples = {{"bookmaker verify BOOK.DAT --nodes 100000", "List the moves that lose a soldier or more."},
                   {"bookmaker verify raw.dat --threshold 60 --prune -o BOOK.DAT", "Make a book without weak moves."}},
      .run = run_verify};
}

}  // namespace chuhe::bookmaker
