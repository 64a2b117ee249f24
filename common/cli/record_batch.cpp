#include "common/cli/record_batch.h"

#include "common/cli/output.h"

namespace chuhe::cli {

Result<> RecordBatch::run(const Prepare& prepare, const EndFile& end_file) {
  for (const Error& error : inputs_.errors) report(Severity::Error, error.message);
  run_in_order(inputs_.files.size(), options_.threads, [&](std::size_t file, const StepSink& emit) {
    if (!stopped_) read_file(file, prepare, end_file, emit);
  });
  progress_.clear();
  if (stopped_) return fail(stop_reason_);
  return {};
}

void RecordBatch::read_file(std::size_t file, const Prepare& prepare, const EndFile& end_file, const StepSink& emit) {
  const InputFile& input = inputs_.files[file];
  FileReport outcome;
  Result<ByteSource> source = ByteSource::open(input.path);
  const Result<RecordFormat> format = source.and_then([&](ByteSource& bytes) {
    return read_records(bytes, input.path, options_.read, [&](RecordEntry&& entry) {
      ++outcome.games;
      outcome.has_faults |= !entry.faults.empty();
      emit(step_for(file, entry, prepare));
      return !stopped_;
    });
  });
  if (format) outcome.format = *format;
  // Folders of records also hold notes and pictures.
  const bool foreign = !format && source && !source->failure() && outcome.games == 0;
  const bool skipped = foreign && !input.named && !has_record_extension(input.path);
  emit({[=, this, &input, &end_file] {
    if (stopped_) return;
    ++(skipped ? tally_.skipped_files : tally_.files);
    if (!format)
      report(skipped ? Severity::Warning : Severity::Error,
             fmt::format("{}: {}: {}", describe(input.display_name(), FilePlace()),
                         skipped ? "warning: skipped" : "error", format.error().message));
    if (end_file && !skipped) end_file(file, outcome);
  }});
}

Step RecordBatch::step_for(std::size_t file, RecordEntry& entry, const Prepare& prepare) {
  std::vector<std::pair<Severity, std::string>> messages;
  std::size_t bytes = 0;
  for (const Fault& fault : entry.faults)
    bytes += messages.emplace_back(fault.severity, describe(inputs_.files[file].display_name(), entry.index, fault))
                 .second.size();
  const bool kept = entry.record.has_value();
  const bool damaged = entry.has_errors();
  const bool wanted = kept && options_.filter.accepts(*entry.record);
  const std::size_t moves = entry.move_count();
  const std::uint64_t print = wanted && options_.unique ? fingerprint(*entry.record) : 0;
  Step step = wanted && prepare ? prepare(file, entry) : Step();

  return {[=, this, messages = std::move(messages), finish = std::move(step.run)] {
            if (stopped_) return;
            for (const auto& [severity, message] : messages) report(severity, message);
            ++tally_.games;
            tally_.moves += moves;
            if (damaged) ++(kept ? tally_.partial_games : tally_.rejected_games);
            if (kept && !wanted) ++tally_.filtered_games;
            if (wanted && options_.unique && !seen_.insert(print).second)
              ++tally_.duplicate_games;
            else if (finish)
              finish();
            progress_.update([&] {
              return fmt::format("file {} of {}, {}, {}", file + 1, inputs_.files.size(),
                                 count_of(tally_.games, "game"), count_of(tally_.errors, "error"));
            });
          },
          bytes + step.bytes};
}

void RecordBatch::report(Severity severity, std::string_view message) {
  ++(severity == Severity::Error ? tally_.errors : tally_.warnings);
  if (severity == Severity::Error || !options_.quiet) progress_.message(message);
}

void RecordBatch::remark(std::string_view message) {
  if (!options_.quiet) progress_.message(message);
}

void RecordBatch::stop(Error error) {
  if (!stopped_) stop_reason_ = std::move(error);
  stopped_ = true;
}

std::string RecordBatch::summary() const {
  std::string text = fmt::format("{} with {} in {}; {}, {}", count_of(tally_.games, "game"),
                                 count_of(tally_.moves, "move"), count_of(tally_.files, "file"),
                                 count_of(tally_.errors, "error"), count_of(tally_.warnings, "warning"));
  const auto add = [&](std::size_t count, std::string_view noun, std::string_view fate) {
    if (count > 0) text += fmt::format("; {} {}", count_of(count, noun), fate);
  };
  add(tally_.partial_games, "game", "kept in part");
  add(tally_.rejected_games, "game", "rejected");
  add(tally_.filtered_games, "game", "filtered out");
  add(tally_.duplicate_games, "duplicate", "dropped");
  add(tally_.skipped_files, "other file", "skipped");
  return text;
}

int RecordBatch::exit_status() const {
  if (tally_.games == tally_.rejected_games && (tally_.errors > 0 || tally_.files == 0)) return kExitNothingDone;
  return tally_.errors > 0 ? kExitSomeRejected : kExitDone;
}

}  // namespace chuhe::cli
