#include <algorithm>

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/destination.h"
#include "bookmaker/cli/place.h"
#include "bookmaker/filing.h"
#include "bookmaker/formats/book_io.h"
#include "bookmaker/graph/appraiser.h"
#include "bookmaker/graph/walk.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

struct VerifyOptions {
  AppraiserOptions engine;
  int threshold = 0;
  int gaps = kUsualGaps;
  std::size_t max_ply = 0;
  bool prune = false;
};

/// A book move, with what the engine makes of it.
template <Game G>
struct Trial {
  std::size_t place = 0;  ///< in the walk
  typename G::Move move;
  Appraisal<G> before;
  int score = 0;  ///< after the move, for its player
};

std::string score_text(int score) {
  return std::abs(score) == kWon ? (score > 0 ? "won" : "lost") : fmt::format("{:+}", score);
}

template <Game G>
class Verifier {
 public:
  Verifier(const BookFile<G>& book, const Position<G>& root, const VerifyOptions& options)
      : book_(book), options_(options), walk_(book, root, options.gaps), appraiser_(options.engine) {}

  const Walk<G>& walk() const { return walk_; }
  std::size_t moves_tried() const { return moves_tried_; }

  /// A quick search finds suspects, and a longer one has to agree.
  Result<std::vector<Trial<G>>> find_losers() {
    std::vector<Trial<G>> trials;
    for (std::size_t place = 0; place < walk_.size(); ++place) {
      if (walk_.line(place).size() >= options_.max_ply) continue;
      const Position<G> pos = walk_.position(place);
      const std::vector<Hit<G>> own = walk_.hits(place, pos);
      std::vector<book::BookMove<G>> moves = book_.probe(pos);
      std::erase_if(moves, [&](const auto& known) { return std::ranges::count(own, known.move, &Hit<G>::move) == 0; });
      for (const book::BookMove<G>& known : moves)
        if (!is_unusual_twin(pos, known.move) ||
            std::ranges::find(moves, twin_of(pos, known.move), &book::BookMove<G>::move) == moves.end())
          trials.push_back({place, known.move});
    }
    moves_tried_ = trials.size();
    for (const bool thorough : {false, true})
      if (const Result<> sifted = sift(trials, thorough); !sifted) return fail(sifted.error());
    return trials;
  }

 private:
  using Appraisals = std::unordered_map<std::uint64_t, Appraisal<G>>;

  /// Keeps the trials of moves that lose.
  Result<> sift(std::vector<Trial<G>>& trials, bool thorough) {
    const auto before = [&](const Trial<G>& trial) { return walk_.position(trial.place); };
    const auto after = [&](const Trial<G>& trial) { return before(trial).after(trial.move); };
    Appraisals known;
    if (Result<> done = appraise(trials, before, known, thorough ? "suspects" : "positions", thorough); !done)
      return done;
    for (Trial<G>& trial : trials) trial.before = known.at(identity(before(trial)));
    std::erase_if(trials, [&](const Trial<G>& trial) {
      return trial.before.best && identity(before(trial).after(trial.before.best)) == identity(after(trial));
    });
    if (Result<> done = appraise(trials, after, known, thorough ? "suspects' moves" : "moves", thorough); !done)
      return done;
    for (Trial<G>& trial : trials) trial.score = -known.at(identity(after(trial))).score;
    std::erase_if(trials, [&](const Trial<G>& trial) { return trial.before.score - trial.score < options_.threshold; });
    return {};
  }

  /// Adds to `known` the position that `choose` gives for each trial.
  template <class Choose>
  Result<> appraise(const std::vector<Trial<G>>& trials, Choose choose, Appraisals& known, std::string_view work,
                    bool thorough) {
    std::vector<Position<G>> positions;
    for (const Trial<G>& trial : trials)
      if (const Position<G> pos = choose(trial); known.try_emplace(identity(pos)).second) positions.push_back(pos);
    return appraiser_.appraise(positions, work, thorough).map([&](const std::vector<Appraisal<G>>& found) {
      for (std::size_t i = 0; i < found.size(); ++i) known[identity(positions[i])] = found[i];
    });
  }

  const BookFile<G>& book_;
  const VerifyOptions& options_;
  Walk<G> walk_;
  Appraiser<G> appraiser_;
  std::size_t moves_tried_ = 0;
};

/// `guard` is on the book's file, from before it was read. The search is long, so the book may have been edited since.
template <Game G>
Result<> prune(BookFile<G>& book, const FileGuard& guard, const std::string& source, const std::string& output,
               std::vector<Edit<G>> prunes) {
  Result<Destination<G>> destination = Destination<G>::open(output);
  if (!destination) return fail(destination.error());
  if (!guard.check()) {
    Result<BookFile<G>> present = load_book_for<G>(source);
    if (!present || present->format_name() != book.format_name()) return guard.check();
    book = std::move(*present);
    cli::print_message(fmt::format("{} has changed during the search; pruning it as it is now", printable(source)));
  }
  return destination->note_prunes(source, std::move(prunes)).and_then([&] { return destination->save(book); });
}

template <Game G>
Result<int> verify(BookFile<G>& book, const FileGuard& guard, cli::Arguments& arguments, const VerifyOptions& options) {
  const Result<std::string> output = options.prune ? place_for_changes(arguments, book) : std::string();
  if (!output) return fail(output.error());
  if (output == "-") return fail("the standard output is for the list of moves; name the pruned book with -o");
  if (options.prune)
    if (const Result<> usable = check_output(*output, book.kind()); !usable) return fail(usable.error());
  const Result<History<G>> root = get_place<G>(arguments);
  if (!root) return fail(root.error());
  Verifier<G> verifier(book, root->current(), options);
  const Result<std::vector<Trial<G>>> losers = verifier.find_losers();
  if (!losers) return fail(losers.error());

  std::string text;
  std::vector<Edit<G>> prunes;
  for (const Trial<G>& trial : *losers) {
    const Position<G> pos = verifier.walk().position(trial.place);
    auto line = moves_of(*root);
    std::ranges::copy(verifier.walk().line(trial.place), std::back_inserter(line));
    text += fmt::format("{} {} scores {}, and {} {}, after \"{}\"\n", trial.move.name(),
                        write_move(pos, trial.move, Notation::Chinese), score_text(trial.score),
                        trial.before.best.name(), score_text(trial.before.score), spell_line(line));
    prunes.push_back({{pos, trial.move}, std::nullopt, true});
  }
  if (const Result<> listed = cli::write_output("-", text); !listed) return fail(listed.error());
  cli::print_message(fmt::format("searched {}; losing {} or more: {}; unreachable entries, not searched: {}",
                                 cli::count_of(verifier.moves_tried(), "move"), options.threshold, losers->size(),
                                 book.rows().size() - verifier.walk().rows_reached()));
  if (!options.prune) return kExitDone;
  return prune(book, guard, arguments.operands().front(), *output, std::move(prunes)).map([] { return kExitDone; });
}

Result<int> run_verify(cli::Arguments& arguments) {
  const VerifyOptions options{
      get_engine_options(arguments), int(arguments.integer("threshold", 1, kWon).value_or(100)), get_gaps(arguments),
      std::size_t(arguments.integer("max-plies", 1, 100'000).value_or(100'000)), arguments.has("prune")};
  if (arguments.has("output") && !options.prune) arguments.refuse("--output goes with --prune");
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
          "A move loses if it scores less than the engine's own choice by the threshold, both in a first search and in "
          "one about four times as long. Scores are centipawns for the mover; a horse is about 450.",
      .options = with_place_options(with_engine_options(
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
