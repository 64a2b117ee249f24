#include <filesystem>

#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/cli/record_batch.h"
#include "common/collection/database/game_database.h"
#include "common/collection/database/indexer.h"
#include "common/core/translation.h"
#include "xqftools/search/commands.h"

namespace chuhe::xqftools {
namespace {

/// Roughly what a record holds in memory, for each move and besides.
constexpr std::size_t kRecordBytesPerMove = 64;
constexpr std::size_t kRecordBytes = 5000;

class Indexing {
 public:
  Indexing(std::string path, const cli::Inputs& inputs, const cli::BatchOptions& options)
      : path_(std::move(path)),
        inputs_(inputs),
        quiet_(options.quiet),
        threads_(options.threads),
        batch_(inputs, options) {}

  Result<int> run() {
    const Result<> ran = batch_.run([this](std::size_t file, RecordEntry& entry) -> cli::Step {
      const std::size_t bytes = kRecordBytes + kRecordBytesPerMove * entry.move_count();
      const auto game = std::make_shared<const collection::IndexableGame>(std::move(*entry.record));
      return {[this, file, game, index = entry.index, place = entry.place] { add(*game, file, index, place); }, bytes};
    });
    if (const Result<> done = ran.and_then([this] { return commit(); }); !done)
      return fail("{}; no game was added", done.error().message);
    if (!quiet_ || batch_.exit_status() != kExitDone) {
      batch_.print_summary();
      cli::print_message(indexer_ ? summary() : tr("{}: there was no game to add", printable(path_)));
    }
    return batch_.exit_status();
  }

 private:
  /// The database is opened for the first game, so that a run without any leaves no file.
  Result<> open() {
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path(path_).parent_path(), ignored);
    return collection::Indexer::open(path_).map([this](auto opened) { indexer_ = std::move(opened); });
  }

  void add(const collection::IndexableGame& game, std::size_t file, std::size_t index, FilePlace place) {
    const cli::InputFile& input = inputs_.files[file];
    const Result<collection::IndexedGame> added = (indexer_ ? Result<>() : open()).and_then([&] {
      return indexer_->add(game, input.path == "-" ? "" : input.relative());
    });
    if (!added) return batch_.stop(added.error());
    ++(added->is_new ? new_games_ : copies_);
    mirrored_copies_ += added->is_mirrored ? 1 : 0;
    partial_copies_ += added->has_other_length ? 1 : 0;
    const auto report = [&](Severity severity, const std::string& message) {
      batch_.report(severity, describe(input.display_name(), index, {severity, place, message}));
    };
    if (added->merge.results_conflict && added->changed)
      report(Severity::Warning,
             tr("it is a copy of the database's game {}, but the results conflict: {} is kept, and this copy has {}",
                added->number, to_string(added->stored_result),
                to_string(std::visit([](const auto& record) { return record.result; }, game.record))));
    if (added->merge.dropped_moves)
      report(Severity::Error, tr("it is a copy of the database's game {}, and together they pass the limit of {} "
                                 "moves; the rest are dropped",
                                 added->number, kMaxTreeMoves));
    if (added->merge.dropped_tags && full_games_.insert(added->number).second)
      report(Severity::Warning, tr("it is a copy of the database's game {}, which has no room for more tags: one keeps "
                                   "at most {} values",
                                   added->number, kMostTagValues));
  }

  Result<> commit() {
    if (!indexer_) return {};
    cli::Progress progress(!quiet_);
    const auto show = [&](std::size_t done, std::size_t total) {
      progress.update([&] { return tr("indexing positions: part {} of {}", done + 1, total); });
    };
    return indexer_->commit(show, threads_);
  }

  std::string summary() const {
    const std::string games = cli::number_of_games(new_games_);
    std::string text = copies_ == 0 ? tr("added {}", games)
                                    : tr_plural("added {} and merged {} duplicate", "added {} and merged {} duplicates",
                                                copies_, games, copies_);
    if (mirrored_copies_ + partial_copies_ > 0)
      text = tr("{} ({} mirrored, {} shorter or longer)", text, mirrored_copies_, partial_copies_);
    return tr("{}; {} holds {}", text, printable(path_), cli::number_of_games(indexer_->size()));
  }

  const std::string path_;
  const cli::Inputs& inputs_;
  const bool quiet_;
  const unsigned threads_;
  cli::RecordBatch batch_;
  std::unique_ptr<collection::Indexer> indexer_;
  std::size_t new_games_ = 0;
  std::size_t copies_ = 0;
  std::size_t mirrored_copies_ = 0;
  std::size_t partial_copies_ = 0;
  std::set<collection::GameNumber> full_games_;
};

Result<int> run_index(cli::Arguments& arguments) {
  cli::BatchOptions options = cli::get_batch_options(arguments);
  const std::string path = arguments.value("output").value_or("");
  const auto paths = cli::paths_or_stdin(arguments.operands());
  if (path.empty() || path == "-") arguments.refuse(tr("name the database with -o, as in -o games.db"));
  if (!paths) arguments.refuse(paths.error().message);
  if (arguments.fault()) return fail(*arguments.fault());
  if (const Result<> named = cli::check_output_name(path, {".db", ".sqlite", ".sqlite3"}); !named)
    return fail(named.error());
  if (path.ends_with('/') || cli::is_folder(path)) return fail("{}: it is a folder", printable(path));

  cli::Inputs inputs = cli::find_inputs(*paths);
  if (const auto identity = cli::identify(path)) {
    if (const Result<> distinct = cli::check_outputs_are_not_inputs({&path, 1}, *paths);
        !distinct && !collection::GameDatabase::is_at(path))
      return fail(distinct.error());
    // Reading it would add nothing, and closing it again would drop SQLite's lock.
    std::erase_if(inputs.files, [&](const cli::InputFile& file) { return cli::identify(file.path) == identity; });
  }
  if (options.filter.empty()) options.unique = false;  // the database merges them anyway
  return Indexing(path, inputs, options).run();
}

}  // namespace

cli::Command index_command() {
  return {
      .name = "index",
      .summary = "Keep games in a database, in which they are quickly found.",
      .operands = "PATH...",
      .description =
          "Adds whole games, with their variations and comments, to the database, and makes it if there is none. "
          "Copies of a game are merged, also mirrored ones and those that stop early. Every command that takes "
          "records takes the database too. If the run is interrupted, the database stays as it was.",
      .options = cli::with_batch_options({{"output", "DB", "the database to make or add to", 'o'}}),
      .examples = {{"xqftools index games/ library/ -o all.db", "Make a database of all records below two folders."},
                   {"xqftools index latest/ -o all.db", "Add more games to it."}},
      .run = run_index};
}

}  // namespace chuhe::xqftools
