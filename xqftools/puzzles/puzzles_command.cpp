#include "common/cli/engine_options.h"
#include "common/cli/output.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/review/annotate.h"
#include "xqftools/puzzles/commands.h"
#include "xqftools/puzzles/engine_batch.h"
#include "xqftools/puzzles/finder.h"
#include "xqftools/puzzles/record_output.h"

namespace chuhe::xqftools::puzzles {
namespace {

Result<Goal> parse_goal(std::string_view text) {
  constexpr std::string_view kGoals[] = {"mate", "material"};
  return parse_choice<Goal>(text, kGoals, translate("a task"));
}

/// Reads `3`, `2..4`, `..2` or `4..`, with numbers from 1 to `most`.
Result<Range> parse_range(std::string_view text, int most) {
  const std::size_t dots = text.find("..");
  const auto end = [&](std::string_view number, int if_open) {
    return number.empty() ? Result<std::int64_t>(if_open) : parse_integer(number, 1, most);
  };
  const auto low = end(text.substr(0, dots), 1);
  const auto high = dots == std::string_view::npos ? low : end(text.substr(dots + 2), most);
  if (text.empty() || !low || !high || *low > *high)
    return fail("{} is not a number from 1 to {}, or a range such as 2..4", in_quotes(text), most);
  return Range{int(*low), int(*high)};
}

FinderOptions get_finder_options(cli::Arguments& arguments) {
  const auto range = [&](std::string_view name, Range usual) {
    return arguments.get(name, [&](std::string_view text) { return parse_range(text, usual.high); }).value_or(usual);
  };
  const FinderOptions usual;
  return {.nodes = cli::get_search_limits(arguments).nodes.value_or(usual.nodes),
          .goal = arguments.get("task", parse_goal),
          .traps = !arguments.has("played"),
          .grades = range("grade", usual.grades),
          .lengths = range("length", usual.lengths)};
}

/// Finds the puzzles of each game, and writes those that are new.
class PuzzleRun {
 public:
  explicit PuzzleRun(cli::Arguments& arguments)
      : reading_(cli::get_batch_options(arguments)),
        engine_(cli::get_engine(arguments)),
        finder_(get_finder_options(arguments)),
        output_(arguments),
        most_(std::min<std::size_t>(arguments.integer("count", 1, INT32_MAX).value_or(INT32_MAX), output_.capacity())) {
  }

  Result<int> run(std::span<const std::string> paths) {
    const cli::Inputs inputs = cli::find_inputs(paths, output_.path());
    if (const Result<> opened = output_.open(inputs); !opened) return fail(opened.error());
    const auto work = [this](const auto& record, const Origin& origin, auto& analyst) {
      return search_game(record, origin, analyst);
    };
    EngineBatch batch(inputs, reading_, engine_, {work, work, [this] { return tally(); }, true},
                      output_.path() != "-" || !cli::output_is_terminal());
    batch_ = &batch;
    if (const Result<> done = batch.run().and_then([&] { return output_.finish(); }); !done) return fail(done.error());
    if (!reading_.quiet || batch.exit_status() != kExitDone) {
      if (found_ < most_) batch.reading().print_summary();
      cli::print_message(found_ == 0                    ? tr("{}; nothing was written", tally())
                         : found_ == output_.capacity() ? tr("{}; the file holds no more", tally())
                                                        : tally());
    }
    return batch.exit_status();
  }

 private:
  template <Game G>
  Result<Finish> search_game(const Record<G>& record, const Origin& origin, Analyst<G>& analyst) {
    const Result<History<G>> game = review::main_history(record);
    if (!game) return fail("not searched: {}", game.error().message);
    if (game->plies() > review::kMaxPlies)
      return fail("not searched: it has {} plies, and the most is {}", game->plies(), review::kMaxPlies);
    return Finish([this, &record, &origin, puzzles = find_puzzles(*game, analyst, finder_)]() -> Result<bool> {
      for (const Puzzle<G>& puzzle : puzzles)
        if (const Result<> written = write_if_new(puzzle, record.tags, origin); !written) return fail(written.error());
      return found_ < most_;
    });
  }

  template <Game G>
  Result<> write_if_new(const Puzzle<G>& puzzle, const Tags& tags, const Origin& origin) {
    const std::vector<Key> keys = duplicate_keys(puzzle);
    if (found_ == most_ || std::ranges::any_of(keys, [&](Key key) { return seen_.contains(key); })) return {};
    seen_.insert(keys.begin(), keys.end());
    ++found_;
    mates_ += puzzle.goal == Goal::Mate ? 1 : 0;
    // Not the whole path, since puzzles are handed out.
    const std::string file = origin.file->path == "-" ? "" : printable(origin.file->relative()) + ", ";
    const std::string source = fmt::format("{}game {}", file, origin.index);
    return output_.add(to_record(puzzle, tags, source, output_.notation()));
  }

  std::string tally() const {
    const std::size_t games = batch_->finished();
    const std::size_t wins = found_ - mates_;
    return tr("found {} in {}: {}, {}", tr_plural("{} puzzle", "{} puzzles", found_, found_),
              tr_plural("{} different game", "{} different games", games, games),
              tr_plural("{} mate", "{} mates", mates_, mates_),
              tr_plural("{} win of material", "{} wins of material", wins, wins));
  }

  const cli::BatchOptions reading_;
  const client::EngineSettings engine_;
  const FinderOptions finder_;
  RecordOutput output_;
  const std::size_t most_;
  EngineBatch* batch_ = nullptr;
  std::unordered_set<Key> seen_;
  std::size_t found_ = 0;
  std::size_t mates_ = 0;
};

Result<int> run_puzzles(cli::Arguments& arguments) {
  PuzzleRun run(arguments);
  const Result<std::vector<std::string>> paths = cli::paths_or_stdin(arguments.operands());
  if (!paths) arguments.refuse(paths.error().message);
  if (arguments.fault()) return fail(*arguments.fault());
  return run.run(*paths);
}

}  // namespace

cli::Command puzzles_command() {
  return {
      .name = "puzzles",
      .summary = "Find puzzles in games with an engine.",
      .operands = "PATH...",
      .description =
          "Finds positions in which exactly one move wins, and so on at every move until the mate or until material is "
          "plainly won. It looks at each main line, and at the traps beside it: captures that seem safe, and that the "
          "player left alone. Each puzzle is a record with its FEN, the solution as its main line, "
          "and the tags Task, Grade and Source. As a PDF, they are a sheet with the solutions after it.\n"
          "The grade starts at 1, and rises by one for each of these: three moves, five moves, a sacrifice, a quiet "
          "move. The same games and options always give the same puzzles.",
      .options = EngineBatch::with_options(RecordOutput::with_options(
          "write to this file (default: the standard output)",
          {{"count", "N", "stop after this many puzzles"},
           {"task", "TASK", "only mate or only material"},
           {"grade", "GRADES", "only this grade, or a range such as 2..4; 1 is the easiest and 5 the hardest"},
           {"length", "MOVES", "only solutions of this many moves, or a range; 1 gives mates in one (default: 2..9)"},
           {"played", "", "only positions that the games reached, and none after a capture that was left alone"},
           cli::kEngineOption,
           {"nodes", "N", "verify each move of a solution with this many nodes (default: 400000)"}})),
      .examples = {{"xqftools puzzles games.pgn -o puzzles.pgn", "Find the puzzles in a collection."},
                   {"xqftools puzzles games.pgn --task mate --grade 1..2 --count 12 -o sheet.pdf",
                    "Print a sheet of easy mates."}},
      .run = run_puzzles};
}

}  // namespace chuhe::xqftools::puzzles
