#include "xqftools/puzzles/engine_batch.h"

namespace chuhe::xqftools::puzzles {
namespace {

/// Threads idle while the last records of a round are done, so a round is long.
constexpr std::size_t kRecordsPerRound = 2048;
constexpr int kMostFailuresInARow = 10;

client::EngineSettings without_book(client::EngineSettings engine) {
  engine.default_options.push_back({"OwnBook", "false"});
  return engine;
}

}  // namespace

std::vector<cli::Option> EngineBatch::with_options(std::vector<cli::Option> options) {
  options = cli::with_batch_options(std::move(options));
  for (cli::Option& option : options)
    if (option.name == "threads") option.help = "run N engines at a time (default: one per processor)";
  return options;
}

EngineBatch::EngineBatch(const cli::Inputs& inputs, const cli::BatchOptions& options, client::EngineSettings engine,
                         Job job, bool show_progress)
    : inputs_(inputs),
      threads_(options.threads),
      job_(std::move(job)),
      reading_(inputs, options, false),
      progress_(show_progress && !options.quiet),
      engines_(without_book(std::move(engine))) {}

Result<> EngineBatch::run() {
  Result<> read = reading_.run([this](std::size_t file, RecordEntry& entry) -> cli::Step {
    const std::size_t bytes = entry.move_count() * sizeof(NodeId) * 8;
    const auto waiting =
        std::make_shared<Waiting>(Waiting{std::move(*entry.record), {&inputs_.files[file], entry.index, entry.place}});
    return {[this, waiting] {
              if (job_.skips_copies && !seen_.insert(fingerprint(waiting->record)).second) return;
              waiting_.push_back(std::move(*waiting));
              if (waiting_.size() >= kRecordsPerRound) work_off();
            },
            bytes};
  });
  if (!read && !stopped_) return read;
  work_off();
  return outcome_;
}

void EngineBatch::work_off() {
  cli::run_in_order(waiting_.size(), threads_, [this](std::size_t index, const cli::StepSink& emit) {
    if (stopped_) return;
    const auto& [record, origin] = waiting_[index];
    const auto* xiangqi = std::get_if<Record<Xiangqi>>(&record);
    emit(xiangqi != nullptr ? work_on(*xiangqi, origin, job_.xiangqi)
                            : work_on(std::get<Record<Chess>>(record), origin, job_.chess));
  });
  waiting_.clear();
  progress_.clear();
}

template <Game G>
cli::Step EngineBatch::work_on(const Record<G>& record, const Origin& origin, const Work<G>& work) {
  Result<client::Engine<G>> engine = engines_.take<G>();
  if (!engine)
    return {[this, &origin, error = engine.error()] {
      // An engine that has done some work may just not play this record's game.
      if (finished_ > 0)
        note_engine_failure(error, origin);
      else
        stop(fail(error));
    }};
  Analyst<G> analyst(*engine);
  Result<Finish> outcome = work(record, origin, analyst);
  if (analyst.failure()) return {[this, &origin, error = *analyst.failure()] { note_engine_failure(error, origin); }};
  engines_.give_back(std::move(*engine));
  return {[this, &origin, outcome = std::move(outcome)] { finish(outcome, origin); }};
}

void EngineBatch::finish(const Result<Finish>& outcome, const Origin& origin) {
  if (stopped_) return;
  if (!outcome) return report(Severity::Error, origin, outcome.error().message);
  ++finished_;
  failures_in_a_row_ = 0;
  if (const Result<bool> goes_on = (*outcome)(); !goes_on.value_or(false)) stop(goes_on.map([](bool) {}));
  progress_.update(job_.describe_progress);
}

void EngineBatch::note_engine_failure(const Error& error, const Origin& origin) {
  if (stopped_) return;
  const bool gives_up = ++failures_in_a_row_ == kMostFailuresInARow;
  report(Severity::Error, origin,
         gives_up ? tr("{}; that is {} failures in a row, so the rest is left", error.message, kMostFailuresInARow)
                  : error.message);
  if (gives_up) stop({});
}

void EngineBatch::stop(Result<> outcome) {
  if (stopped_.exchange(true)) return;
  outcome_ = std::move(outcome);
  reading_.stop({});
}

void EngineBatch::report(Severity severity, const Origin& origin, const std::string& message) {
  progress_.clear();
  reading_.report(severity, describe(origin.file->display_name(), origin.index, {severity, origin.place, message}));
}

int EngineBatch::exit_status() const {
  if (reading_.counts().errors > 0) return finished_ > 0 ? kExitSomeRejected : kExitNothingDone;
  return finished_ > 0 ? kExitDone : reading_.exit_status();
}

}  // namespace chuhe::xqftools::puzzles
