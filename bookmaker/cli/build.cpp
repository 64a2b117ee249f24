#include "bookmaker/cli/build_plan.h"
#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/destination.h"
#include "bookmaker/cli/scores/statistics_options.h"
#include "bookmaker/cli/temporary_spill_file.h"
#include "bookmaker/formats/book_io.h"
#include "bookmaker/formats/transfer.h"
#include "bookmaker/graph/walk.h"
#include "bookmaker/growth/scored_cut.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/record/format.h"

namespace chuhe::bookmaker {
namespace {

/// The files to read. The book, database and edits of an earlier build may lie among them, and are left out.
Result<cli::Inputs> find_games(const BuildPlan& plan) {
  cli::Inputs inputs = cli::find_inputs(plan.paths);
  for (const std::optional<std::string>& product : {plan.output, plan.statistics}) {
    const auto file_id = product && product != "-" ? cli::identify(*product) : std::nullopt;
    if (!file_id) continue;
    bool is_input = false;
    std::erase_if(inputs.files, [&](const cli::InputFile& file) {
      if (cli::identify(file.path) != file_id) return false;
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
  if (plan.import_options.classic)
    std::erase_if(inputs.files,
                  [](const cli::InputFile& file) { return !file.named && !to_lower(file.path).ends_with(".pgn"); });
  return inputs;
}

std::string describe_cut(const book::CutSummary& cut_summary, const BuildPlan& plan) {
  std::string text =
      tr("found {} in {}", count_moves(cut_summary.moves), count_positions(cut_summary.positions)) + '\n';
  const auto add = [&](std::size_t count, const std::string& what) {
    if (count > 0) text += fmt::format("{:>10}  {}\n", count, what);
  };
  add(cut_summary.moves_kept, tr("kept"));
  add(cut_summary.other_side, tr("removed: moves of the other side (--side)"));
  add(cut_summary.too_rare, plan.cut.min_games == 1
                                ? tr("removed: moves that no game played")
                                : tr("removed: moves played in fewer than {} games (--min-games)", plan.cut.min_games));
  add(cut_summary.scored_badly, tr("removed: moves that scored too badly (weight below 1)"));
  add(cut_summary.refuted, tr("removed: moves more than {} below the engine's best (--max-loss)", plan.cut.max_loss));
  add(cut_summary.not_searched, tr("removed: moves without a score (--positions)"));
  if (cut_summary.positions_scaled > 0)
    text += tr("scaled the weights of {} down to fit", count_positions(cut_summary.positions_scaled)) + '\n';
  return text;
}

/// One run of `build`: it counts the games, stores the counts if asked, and cuts the book.
class BuildJob {
 public:
  BuildJob(BuildPlan plan, StatisticsDatabase* statistics)
      : plan_(std::move(plan)),
        statistics_(statistics),
        spill_(plan_.temporary_folder),
        counter_({plan_.memory, &spill_, plan_.batch.threads > 1}, plan_.import_options.keep_duplicates),
        progress_(!plan_.batch.quiet) {}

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
      Result<BookWriter> opened = BookWriter::open(*plan_.output, plan_.kind, plan_.temporary_folder);
      if (!opened) return fail(opened.error());
      writer.emplace(std::move(*opened));
    }
    if (!plan_.paths.empty())
      if (Result<> read = read_games(*inputs); !read) return read;
    if (statistics_) {
      if (Result<> stored = store_counts(); !stored) return stored;
    }
    if (!writer) return {};
    return plan_.kind == book::BookKind::Polyglot ? cut<Chess>(*writer) : cut<Xiangqi>(*writer);
  }

  Result<> read_games(const cli::Inputs& inputs) {
    GameImporter importer(inputs, plan_.batch, plan_.import_options, counter_, statistics_);
    if (Result<> read = importer.run(); !read) return read;
    summary_ += importer.summary();
    has_errors_ = importer.has_errors();
    games_ = std::int64_t(importer.counted());
    if (importer.counted() + importer.duplicates() == 0) return fail("no game could be counted, so nothing is written");
    return {};
  }

  Result<> store_counts() {
    if (!plan_.paths.empty()) {
      const Result<> stored =
          counter_.finish(with_progress(tr("storing"), [&](const book::MoveCount& count) { statistics_->add(count); }));
      if (Result<> committed = stored.and_then([&] { return statistics_->commit(); }); !committed) return committed;
    }
    games_ = statistics_->games();
    const std::string name = printable(*plan_.statistics);
    const auto scored = std::size_t(statistics_->scores().count_positions());
    if (games_ == 0 && (scored == 0 || !plan_.uses_scores)) return fail("{}: it holds no games", name);
    if (scored == 0 && plan_.positions) return fail("{}: --positions needs scores; 'bookmaker grow' adds them", name);
    summary_ += tr_plural("{} holds {} game", "{} holds {} games", games_, name, games_) + '\n';
    if (scored > 0) summary_ += describe_scores(*plan_.statistics, scored) + '\n';
    return {};
  }

  template <Game G>
  Result<> cut(BookWriter& writer) {
    if (statistics_ && games_ == 0 && !plan_.base && !plan_.positions)
      return fail(
          "{}: it holds no games, so the book would have only the scored positions; name the book that was "
          "grown with --base, or give --positions",
          printable(*plan_.statistics));
    Result<BookDestination<G>> destination = BookDestination<G>::open(*plan_.output);
    if (!destination) return fail(destination.error());
    if (plan_.min_games_by_size) plan_.cut.min_games = book::default_min_games(games_);
    // Only a book that has edits or a base is held in memory.
    const bool is_held = destination->has_edits() || plan_.base;
    BookFile<G> held(plan_.kind);
    book::BookCutter cutter(plan_.cut, plan_.kind, [&](const book::Row& row, const book::ObkDetails& details) {
      if (is_held)
        held.add(row, details);
      else
        writer.add(row, details);
    });
    if (Result<> counted = feed<G>(cutter); !counted) return counted;
    const book::CutSummary& cut_summary = cutter.finish();
    if (spill_.size() > 0) summary_ += tr("sorted {} MB on disk (--memory)", (spill_.size() >> 20) + 1) + '\n';
    summary_ += describe_cut(cut_summary, plan_);
    if (Result<> filled = check_not_emptied(*plan_.output, cut_summary.entries); !filled) return filled;
    std::size_t entries = cut_summary.entries;
    std::size_t positions = cut_summary.positions_kept;
    if (is_held) {
      held.apply_pending();
      if (Result<> based = take_base(held, *destination); !based) return based;
      destination->apply_edits(held);
      write_rows(held, writer);
      entries = held.rows().size();
      positions = held.count_positions();
    }
    return destination->commit(writer).map([&] {
      const std::string written = describe_written(*plan_.output, plan_.kind, entries, positions);
      summary_ +=
          destination->describe_edits() + (entries == 0 ? tr("{}; the book is empty", written) : written) + '\n';
    });
  }

  template <Game G>
  Result<> take_base(BookFile<G>& book, BookDestination<G>& destination) const {
    if (!plan_.base) return {};
    return load_book_for<G>(*plan_.base).and_then([&](BookFile<G> base) {
      return check_not_overwritten(base, *plan_.base, *plan_.output).and_then([&] {
        merge_book(book, std::move(base), *plan_.base, MergeRule::First, Position<G>::start(), kDefaultGaps);
        return destination.note_edits(*plan_.base, {});
      });
    });
  }

  /// Gives the cutter all counts, and the scores if there are any.
  template <Game G>
  Result<> feed(book::BookCutter& cutter) {
    const auto into = [&](auto& taker) {
      return with_progress(tr("writing"), [&taker](const book::MoveCount& count) { taker.add(count); });
    };
    if (!statistics_) return counter_.finish(into(cutter));
    if (!plan_.uses_scores) return statistics_->scan(into(cutter));
    return ScoredGraph<G>::load(*statistics_).and_then([&](const ScoredGraph<G>& graph) {
      ScoredCut<G> scored(graph, plan_.cut, plan_.positions, plan_.limits_plies, cutter);
      return statistics_->scan(into(scored)).map([&] { scored.finish(); });
    });
  }

  /// Wraps `take` to show progress. Keys are spread evenly and come in order, so each tells how far the work is.
  template <class Take>
  book::CountSink with_progress(const std::string& work, Take take) {
    return [this, work, take, calls = 0U](const book::MoveCount& count) mutable {
      take(count);
      if (++calls % 4096 == 0)
        progress_.update([&] { return fmt::format("{}, {} %", work, (count.key >> 56) * 100 / 256); });
    };
  }

  BuildPlan plan_;
  StatisticsDatabase* statistics_;
  TemporarySpillFile spill_;
  book::GameCounter counter_;
  cli::Progress progress_;
  std::int64_t games_ = 0;
  std::string summary_;
  bool has_errors_ = false;
};

Result<int> build(cli::Arguments& arguments) {
  Result<BuildPlan> plan = make_build_plan(arguments);
  if (!plan) return fail(plan.error());
  if (!plan->statistics) return BuildJob(std::move(*plan), nullptr).run();

  const bool adds = !plan->paths.empty();
  const auto opened = open_statistics(*plan->statistics, adds ? store::Access::Create : store::Access::Read);
  if (!opened) return fail(opened.error());
  StatisticsDatabase& statistics = **opened;
  if (adds) statistics.begin();
  if (auto stored = statistics.settings()) {
    // The limit is one of games, and not of scores.
    if (!adds && statistics.games() == 0) stored->scope.max_ply = book::kLastPly;
    if (const Result<> adopted = adopt_settings(*plan, *stored, arguments); !adopted) return fail(adopted.error());
  } else if (adds) {
    statistics.set({plan->import_options.game, plan->import_options.scope});
  }
  return statistics.status().and_then([&] { return BuildJob(std::move(*plan), &statistics).run(); });
}

}  // namespace

cli::Command build_command() {
  return {
      .name = "build",
      .summary = "Make a book from games.",
      .operands = "PATH...",
      .description =
          "A PATH is a file, a folder (read recursively) or - for the standard input, in any format that xqftools "
          "reads. Copies of a game count once, and a position counts together with its mirror image. A game that is "
          "broken, or of the wrong kind, is reported and skipped. A summary says what became of the games and of their "
          "moves.\n"
          "With --stats, leave out PATH to cut a book from the database, or leave out -o to only add games. "
          "If 'bookmaker grow' has stored scores there, they weigh together with the results. "
          "Earlier changes by 'edit' and 'verify --prune' to a book of this name are applied again.",
      .options = build_options(),
      .examples = {{"bookmaker build games/ -o BOOK.DAT", "Make a book for Chuhe and ElephantEye."},
                   {"bookmaker build games/ --red 胡荣华 --side red -o hu.obk", "Collect a player's repertoire."},
                   {"bookmaker build latest/ --stats games.db", "Add games to a database."},
                   {"bookmaker build --stats games.db --min-games 10 -o BOOK.DAT", "Cut a book from it."},
                   {"bookmaker build --learn match.db --stats games.db", "Add the games of a match."},
                   {"bookmaker build chess.pgn -o book.bin", "Make a Polyglot book."},
                   {"bookmaker build chess.pgn --game chess --stats chess.db", "Start a database of chess."}},
      .run = build};
}

}  // namespace chuhe::bookmaker
