#pragma once

#include <unordered_set>

#include "common/cli/record_batch.h"
#include "common/client/pool.h"
#include "xqftools/puzzles/analyst.h"

namespace chuhe::xqftools::puzzles {

/// Where a record came from.
struct Origin {
  const cli::InputFile* file = nullptr;
  std::size_t index = 1;  ///< from 1 in its file
  FilePlace place;
};

/// Puts out the result of the work on a record. It returns whether to go on, and an error ends the batch.
using Finish = std::function<Result<bool>()>;

/// The work on a record. It may run on any thread, and an error costs only that record.
template <Game G>
using Work = std::function<Result<Finish>(const Record<G>&, const Origin&, Analyst<G>&)>;

/// Has engines work on records, with results in the order of the input. `RecordBatch` gives each file to one thread,
/// which suits reading. This shares out the records, so that one large file uses every thread too.
class EngineBatch {
 public:
  /// What a command has done with each record.
  struct Job {
    Work<Xiangqi> xiangqi;
    Work<Chess> chess;
    std::function<std::string()> describe_progress;
    bool skips_copies = false;  ///< of a start and main line that came before
  };

  /// Adds the options of `cli::BatchOptions`.
  static std::vector<cli::Option> with_options(std::vector<cli::Option> options);

  EngineBatch(const cli::Inputs& inputs, const cli::BatchOptions& options, client::EngineSettings engine, Job job,
              bool show_progress);

  /// Adds a record that is in no file. It comes before those that are.
  void add(AnyRecord record, const Origin& origin) { waiting_.push_back({std::move(record), origin}); }
  /// Fails if the engine cannot be started, or a `Finish` fails.
  Result<> run();

  /// For a `Finish`: prints a message about a record, and counts it.
  void report(Severity severity, const Origin& origin, const std::string& message);

  /// How many records the work was done on.
  std::size_t finished() const { return finished_; }
  const cli::RecordBatch& reading() const { return reading_; }
  int exit_status() const;

 private:
  /// A record whose turn has not come.
  struct Waiting {
    AnyRecord record;
    Origin origin;
  };

  void work_off();
  template <Game G>
  cli::Step work_on(const Record<G>& record, const Origin& origin, const Work<G>& work);
  void finish(const Result<Finish>& outcome, const Origin& origin);
  void note_engine_failure(const Error& error, const Origin& origin);
  void stop(Result<> outcome);

  const cli::Inputs& inputs_;
  const unsigned threads_;
  const Job job_;
  cli::RecordBatch reading_;
  cli::Progress progress_;
  client::EnginePool engines_;
  std::vector<Waiting> waiting_;
  std::unordered_set<std::uint64_t> seen_;
  std::size_t finished_ = 0;
  int failures_in_a_row_ = 0;
  std::atomic<bool> stopped_ = false;
  Result<> outcome_;
};

}  // namespace chuhe::xqftools::puzzles
