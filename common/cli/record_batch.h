#pragma once

#include <atomic>

#include "common/cli/copy_store.h"
#include "common/cli/inputs.h"
#include "common/cli/ordered_work.h"
#include "common/cli/progress.h"
#include "common/cli/record_options.h"
#include "common/system/file_guard.h"

namespace chuhe::cli {

/// The counts of files, games and messages in a batch.
struct BatchCounts {
  std::size_t files = 0;
  std::size_t skipped_files = 0;  ///< found in a folder, and not records by name or content
  std::size_t games = 0;
  std::size_t moves = 0;
  std::size_t partial_games = 0;
  std::size_t rejected_games = 0;
  std::size_t filtered_games = 0;
  std::size_t duplicate_games = 0;
  std::size_t games_with_other_values = 0;  ///< whose copies differed in a tag
  std::size_t errors = 0;
  std::size_t warnings = 0;

  std::size_t matched_games() const { return games - duplicate_games - rejected_games - filtered_games; }
};

/// How the reading of one file went.
struct FileReport {
  std::optional<RecordFormat> format;  ///< none if the file as a whole was at fault
  std::size_t games = 0;
  bool has_faults = false;         ///< errors or warnings
  std::optional<FileGuard> guard;  ///< made before the file was read, if the options ask for it
};

/// "1 game" or "2 games", in the user's language.
std::string number_of_games(std::size_t count);

/// The remarks on a filter: that it matches nothing, and which games `--date` left out for want of a clear date.
std::vector<std::string> remarks_on_filter(std::size_t matched, std::size_t filtered, const UndatedGames& undated);

/// Reads the games of many files on several threads, reports their faults, and hands on those that pass the filters.
/// Short files are read side by side. A long text is read in parts, by all threads.
/// Messages and steps come in the order of the input, for any number of threads.
/// With `unique`, all files are read first. Then each game is handed on in the place of its first copy, merged with the
/// others. With an order or a limit, too, all files are read first, and `EndFile` comes after all games.
/// A database is read only if it is named, since one in a folder is usually made of the other files there.
class RecordBatch {
 public:
  /// Does the slow part of the work on a game, and returns the rest as a step. It may run on any thread, and in any
  /// order. Only with `guards_files` do the games of one file come in order, on one thread.
  using Prepare = std::function<Step(std::size_t file, RecordEntry& entry)>;
  /// The step after a file's games.
  using EndFile = std::function<void(std::size_t file, const FileReport& report)>;

  RecordBatch(const Inputs& inputs, const BatchOptions& options, bool show_progress = true)
      : inputs_(inputs), options_(options), progress_(show_progress && !options.quiet) {}

  /// Either function may be empty. The error is that given to `stop`.
  Result<> run(const Prepare& prepare, const EndFile& end_file = {});

  /// For steps: prints a message and counts it.
  void report(Severity severity, std::string_view message);
  /// For steps: prints a note, unless `--quiet` is given.
  void remark(std::string_view message);
  /// For steps: ends the work, since nothing more can be done.
  void stop(Error error);

  const BatchCounts& counts() const { return counts_; }
  /// "120 games with 9731 moves in 3 files; 1 error; 1 game kept in part".
  std::string summary() const;
  /// Prints the summary as a message.
  void print_summary() const;
  int exit_status() const;

 private:
  /// With `unique`: the games that first appear in a file, kept until all files are read.
  struct StoredFile {
    std::vector<CopyStore::Id> games;
    std::optional<FileReport> report;
  };
  using Messages = std::vector<std::pair<Severity, std::string>>;

  void read_files(const Prepare& prepare, const EndFile& end_file);
  void read_in_order(const Prepare& prepare, const EndFile& end_file);
  Result<RecordFormat> read_games(const InputFile& input, ByteSource& source, bool skips_games, const RecordSink& sink,
                                  std::size_t& unread) const;
  void read_file(std::size_t file, const Prepare& prepare, const EndFile& end_file, const StepSink& emit);
  bool is_read_in_parts(const InputFile& input, ByteSource& source) const;
  void read_in_parts(std::size_t file, ByteSource& source, const Prepare& prepare, const EndFile& end_file);
  void finish_file(std::size_t file, FileReport outcome, const Result<RecordFormat>& format, bool is_readable,
                   const EndFile& end_file);
  Step step_for(std::size_t file, RecordEntry& entry, const Prepare& prepare);
  Step filtered_step(std::size_t file, RecordEntry& entry, const Prepare& prepare);

  Step store_step(std::size_t file, const RecordEntry& entry);
  void emit_merged_games(std::size_t file, const Prepare& prepare, const EndFile& end_file, const StepSink& emit);
  Result<Step> merged_step(CopyStore::Id first, const Prepare& prepare);

  const Inputs& inputs_;
  const BatchOptions& options_;
  Progress progress_;
  BatchCounts counts_;
  UndatedGames undated_;
  CopyStore copies_;
  std::vector<StoredFile> stored_;
  std::atomic<bool> stopped_ = false;
  Error stop_reason_;
};

}  // namespace chuhe::cli
