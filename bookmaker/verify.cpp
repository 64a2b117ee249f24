#include <algorithm>

#include "bookmaker/appraiser.h"
#include "bookmaker/book_io.h"
#include "bookmaker/commands.h"
#include "bookmaker/filing.h"
#include "bookmaker/place.h"
#include "bookmaker/walk.h"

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
      const std::vector<book::BookMove<G>> moves = book_.probe(pos);
      for (const book::BookMove<G>& known : moves)
        if (!is_lesser_twin(pos, known.move) ||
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

template <Game G>
Result<int> verify(BookFile<G>& book, cli::Arguments& arguments, const VerifyOptions& options) {
  const Result<std::string> output = options.prune ? place_for_changes(arguments, book.kind()) : std::string();
  if (!output) return fail(output.error());
  if (output == "-") return fail("the standard output is for the list of moves; name the pruned book with -o");
  if (options.prune)
    if (const Result<> usable = check_output(*output, arguments.operands()); !usable) return fail(usable.error());
  const Result<History<G>> root = get_place<G>(arguments);
  if (!root) return fail(root.error());
  Verifier<G> verifier(book, root->current(), options);
  const Result<std::vector<Trial<G>>> losers = verifier.find_losers();
  if (!losers) return fail(losers.error());

  std::string text;
  for (const Trial<G>& trial : *losers) {
    const Position<G> pos = verifier.walk().position(trial.place);
    auto line = moves_of(*root);
    std::ranges::copy(verifier.walk().line(trial.place), std::back_inserter(line));
    text += fmt::format("{} {} scores {}, and {} {}, after \"{}\"\n", trial.move.name(),
                        write_move(pos, trial.move, Notation::Chinese), score_text(trial.score),
                        trial.before.best.name(), score_text(trial.before.score), spell_line(line));
    for (const Hit<G>& hit : book.hits(pos))
      if (hit.move == trial.move || hit.move == twin_of(pos, trial.move)) book.row(hit.row).removed = true;
  }
  if (const Result<> listed = cli::write_output("-", text); !listed) return fail(listed.error());
  cli::print_message(fmt::format("searched {}; losing {} or more: {}; unreachable entries, not searched: {}",
                                 cli::count_of(verifier.moves_tried(), "move"), options.threshold, losers->size(),
                                 book.rows().size() - verifier.walk().rows_reached()));
  if (!options.prune) return kExitDone;
  book.settle();
  return save_book(book, *output, arguments.operands()).map([] { return kExitDone; });
}

Result<int> run_verify(cli::Arguments& arguments) {
  const VerifyOptions options{
      get_engine_options(arguments), int(arguments.integer("threshold", 1, kWon).value_or(100)), get_gaps(arguments),
      std::size_t(arguments.integer("max-plies", 1, 100'000).value_or(100'000)), arguments.has("prune")};
  if (arguments.has("output") && !options.prune) arguments.refuse("--output goes with --prune");
  return with_book(arguments, [&](auto& book) { return verify(book, arguments, options); });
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
           {"prune", "", "remove the moves that lose"},
           {"output", "BOOK", "write the pruned book here instead of in its place", 'o'}})),
      .examples = {{"bookmaker verify BOOK.DAT --nodes 100000", "List the moves that lose a soldier or more."},
                   {"bookmaker verify raw.dat --threshold 60 --prune -o BOOK.DAT", "Make a book without weak moves."}},
      .run = run_verify};
}

}  // namespace chuhe::bookmaker
