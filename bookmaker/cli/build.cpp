#include "bookmaker/cli/build_plan.h"
#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/destination.h"
#include "common/cli/output_name.h"
#include "common/core/strings.h"
#include "common/record/format.h"

namespace chuhe::bookmaker {
namespace {

/// The files to read, without what an earlier build left among them.
Result<cli::Inputs> find_games(const BuildPlan& plan) {
  cli::Inputs inputs = cli::find_inputs(plan.paths);
  for (const std::optional<std::string>& product : {plan.output, plan.statistics}) {
    const auto identity = product && product != "-" ? cli::identify(*product) : std::nullopt;
    if (!identity) continue;
    bool is_input = false;
    std::erase_if(inputs.files, [&](const cli::InputFile& file) {
      if (cli::identify(file.path) != identity) return false;
      is_input |= file.named || has_record_extension(file.path);
      return true;
    });
    if (is_input) return fail("{}: it is an input too, and would be overwritten", printable(*product));
  }
  if (plan.statistics)
    std::erase_if(inputs.files, [&](const cli::InputFile& file) {
      return file.path.ends_with("-journal") &&
             cli::identify(file.path) == cli::identify(*plan.statistics + "-journal");
    });
  std::erase_if(inputs.files,
                [](const cli::InputFile& file) { return !file.named && file.path.ends_with(kEditsExtension); });
  if (plan.intake.classic)
    std::erase_if(inputs.files,
                  [](const cli::InputFile& file) { return !file.named && !to_lower(file.path).ends_with(".pgn"); });
  return inputs;
}

std::string describe_cut(const CutTally& tally, const BuildPlan& plan) {
  std::string text =
      fmt::format("found {} in {}\n", cli::count_of(tally.moves, "move"), cli::count_of(tally.positions, "position"));
  const auto add = [&](std::size_t count, const std::string& what) {
    if (count > 0) text += fmt::format("{:>10}  {}\n", count, what);
  };
  add(tally.moves_kept, "kept");
  add(tally.other_side, "removed: the other side's (--side)");
  add(tally.too_rare, fmt::format("removed: in fewer than {} games (--min-games)", plan.cut.min_games));
  add(tally.too_light, fmt::format("removed: results that add up to less than {} (--divisor)", plan.cut.divisor));
  if (tally.positions_scaled > 0)
    text += fmt::format("scaled the weights of {} down to fit\n", cli::count_of(tally.positions_scaled, "position"));
  return text;
}

class Build {
 public:
  Build(BuildPlan plan, Statistics* statistics)
      : plan_(std::move(plan)), statistics_(statistics), sorter_(plan_.sorter), progress_(!plan_.batch.quiet) {}

  Result<int> run() {
    const Result<> done = read_and_write();
    progress_.clear();
    if (!summary_.empty() && (!plan_.batch.quiet || has_errors_)) cli::print_message(trim(summary_));
    if (!done) return fail(done.error());
    return has_errors_ ? kExitSomeRejected : kExitDone;
  }

 private:
  Result<> read_and_write() {
    const Result<cli::Inputs> inputs = find_games(plan_);
    if (!inputs) return fail(inputs.error());
    // Opened first, so that a bad name is found before the work.
    std::optional<BookWriter> writer;
    if (plan_.output) {
      if (Result<> usable = check_edits(*plan_.output, plan_.kind); !usable) return usable;
      Result<BookWriter> opened = BookWriter::open(*plan_.output, plan_.kind, plan_.sorter.folder);
      if (!opened) return fail(opened.error());
      writer.emplace(std::move(*opened));
    }
    if (!plan_.paths.empty())
      if (Result<> read = read_games(*inputs); !read) return read;
    if (statistics_) {
      if (Result<> stored = store_counts(); !stored) return stored;
    }
    if (!writer) return {};
    return plan_.kind == BookKind::Polyglot ? cut<Chess>(*writer) : cut<Xiangqi>(*writer);
  }

  Result<> read_games(const cli::Inputs& inputs) {
    Intake intake(inputs, plan_.batch, plan_.intake, sorter_, statistics_);
    if (Result<> read = intake.run(); !read) return read;
    summary_ += intake.summary();
    has_errors_ = intake.has_errors();
    games_ = std::int64_t(intake.counted());
    if (intake.counted() + intake.duplicates() == 0) return fail("no game could be counted, so nothing is written");
    return {};
  }

  Result<> store_counts() {
    if (!plan_.paths.empty()) {
      const Result<> stored = sorter_.finish(shown("storing", [&](const Count& count) { statistics_->add(count); }));
      if (Result<> committed = stored.and_then([&] { return statistics_->commit(); }); !committed) return committed;
    }
    games_ = statistics_->games();
    if (games_ == 0) return fail("{}: it holds no games", printable(*plan_.statistics));
    summary_ += fmt::format("{} holds {}\n", printable(*plan_.statistics), cli::count_of(games_, "game"));
    return {};
  }

  template <Game G>
  Result<> cut(BookWriter& writer) {
    const Result<Destination<G>> destination = Destination<G>::open(*plan_.output);
    if (!destination) return fail(destination.error());
    if (plan_.min_games_by_size) plan_.cut.min_games = usual_min_games(games_);
    // Only a book that has edits is held in memory.
    BookFile<G> held(plan_.kind);
    Cutter cutter(plan_.cut, plan_.kind, [&](const Row& row, const ObkDetails& details) {
      destination->has_edits() ? held.add(row, details) : writer.add(row, details);
    });
    const CountSink sink = shown("writing", [&](const Count& count) { cutter.add(count); });
    if (Result<> counted = statistics_ ? statistics_->scan(sink) : sorter_.finish(sink); !counted) return counted;
    const CutTally& tally = cutter.finish();
    if (sorter_.bytes_spilled() > 0)
      summary_ += fmt::format("sorted {} MB on disk (--memory)\n", (sorter_.bytes_spilled() >> 20) + 1);
    summary_ += describe_cut(tally, plan_);
    if (Result<> filled = check_not_emptied(*plan_.output, tally.entries); !filled) return filled;
    std::size_t entries = tally.entries;
    std::size_t positions = tally.positions_kept;
    if (destination->has_edits()) {
      held.settle();
      destination->apply_edits(held);
      write_rows(held, writer);
      entries = held.rows().size();
      positions = held.count_positions();
    }
    return destination->commit(writer).map([&] {
      summary_ += destination->describe_edits() + describe_written(*plan_.output, plan_.kind, entries, positions) +
                  (entries == 0 ? "; the book is empty\n" : "\n");
    });
  }

  /// Keys are spread evenly and come in order, so each tells how far the work is.
  template <class Take>
  CountSink shown(std::string_view work, Take take) {
    return [this, work, take, calls = 0U](const Count& count) mutable {
      take(count);
      if (++calls % 4096 == 0)
        progress_.update([&] { return fmt::format("{}, {} %", work, (count.key >> 56) * 100 / 256); });
    };
  }

  BuildPlan plan_;
  Statistics* statistics_;
  Sorter sorter_;
  cli::Progress progress_;
  std::int64_t games_ = 0;
  std::string summary_;
  bool has_errors_ = false;
};

Result<int> build(cli::Arguments& arguments) {
  Result<BuildPlan> plan = make_build_plan(arguments);
  if (!plan) return fail(plan.error());
  if (!plan->statistics) return Build(std::move(*plan), nullptr).run();

  const bool adds = !plan->paths.empty();
  if (adds && !cli::identify(*plan->statistics))
    if (const Result<> fits = cli::check_output_name(*plan->statistics, {".db", ".db3", ".sqlite", ".sqlite3"}); !fits)
      return fail(fits.error());
  const auto opened = Statistics::open(*plan->statistics, adds ? store::Access::Create : store::Access::Read);
  if (!opened) return fail(opened.error());
  Statistics& statistics = **opened;
  if (adds) statistics.begin();
  if (const auto stored = statistics.settings()) {
    if (const Result<> adopted = adopt_settings(*plan, *stored, arguments); !adopted) return fail(adopted.error());
  } else if (adds) {
    statistics.set({plan->intake.game, plan->intake.scope});
  }
  return statistics.status().and_then([&] { return Build(std::move(*plan), &statistics).run(); });
}

}  // namespace

cli::Command build_command() {
  return {.name = "build",
          .summary = "Make a book from games.",
          .operands = "PATH...",
          .description =
              "A PATH is a file, a folder (with all below it) or - for the standard input, in any format that xqftools "
              "reads. Copies of a game count once, and a position counts together with its mirror image. A broken or "
              "foreign game is reported and skipped. A summary says what became of the games and of their moves.\n"
              "With --stats, PATH may be left out to cut a book from the database, or -o to only add games to it. "
              "The changes that 'edit' and 'verify --prune' made to the last book of this name are made again.",
          .options = build_options(),
          .examples = {{"bookmaker build games/ -o BOOK.DAT", "Make a book for Chuhe and ElephantEye."},
                       {"bookmaker build games/ --red 胡荣华 --side red -o hu.obk", "Collect a player's repertoire."},
                       {"bookmaker build latest/ --stats games.db", "Add games to a database."},
                       {"bookmaker build --stats games.db --min-games 10 -o BOOK.DAT", "Cut a book from it."},
                       {"bookmaker build chess.pgn -o book.bin", "Make a Polyglot book."},
                       {"bookmaker build chess.pgn --game chess --stats chess.db", "Start a database of chess."}},
          .run = build};
}

}  // namespace chuhe::bookmaker
