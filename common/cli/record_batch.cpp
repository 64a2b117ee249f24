#include "common/cli/record_batch.h"

#include "common/cli/output.h"
#include "common/core/strings.h"
#include "common/record/merge.h"

namespace chuhe::cli {
namespace {

Outcome result_of(const RecordEntry& entry) {
  return std::visit([](const auto& record) { return record.result; }, *entry.record);
}

std::string_view date_of(const RecordEntry& entry) {
  return std::visit([](const auto& record) { return record.tags["Date"]; }, *entry.record);
}

}  // namespace

Result<> RecordBatch::run(const Prepare& prepare, const EndFile& end_file) {
  for (const Error& error : inputs_.errors) report(Severity::Error, error.message);
  const auto for_each_file = [&](auto job, const Prepare& on_game, const EndFile& on_end) {
    run_in_order(inputs_.files.size(), options_.threads, [&](std::size_t file, const StepSink& emit) {
      if (!stopped_) (this->*job)(file, on_game, on_end, emit);
    });
  };
  if (options_.unique) {
    stored_.resize(inputs_.files.size());
    for_each_file(
        &RecordBatch::read_file, [this](std::size_t file, const RecordEntry& entry) { return store_step(file, entry); },
        [this](std::size_t file, const FileReport& outcome) { stored_[file].report = outcome; });
  }
  for_each_file(options_.unique ? &RecordBatch::emit_merged_games : &RecordBatch::read_file, prepare, end_file);
  if (!stopped_) report_undated_games();
  progress_.clear();
  if (stopped_) return fail(stop_reason_);
  return {};
}

void RecordBatch::read_file(std::size_t file, const Prepare& prepare, const EndFile& end_file, const StepSink& emit) {
  const InputFile& input = inputs_.files[file];
  FileReport outcome;
  if (options_.guards_files) outcome.guard.emplace(input.path);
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
    ++(skipped ? counts_.skipped_files : counts_.files);
    if (!format)
      report(skipped ? Severity::Warning : Severity::Error,
             fmt::format("{}: {}: {}", describe(input.display_name(), FilePlace()),
                         skipped ? "warning: skipped" : "error", format.error().message));
    if (end_file && !skipped) end_file(file, outcome);
  }});
}

Step RecordBatch::step_for(std::size_t file, RecordEntry& entry, const Prepare& prepare) {
  Messages messages;
  std::size_t bytes = 0;
  for (const Fault& fault : entry.faults)
    bytes += messages.emplace_back(fault.severity, describe(inputs_.files[file].display_name(), entry.index, fault))
                 .second.size();
  const bool kept = entry.record.has_value();
  const bool damaged = entry.has_errors();
  const std::size_t moves = entry.move_count();
  // A copy that the filters would refuse may add to one that they take, so merging comes first.
  Step step = !kept ? Step() : options_.unique ? prepare(file, entry) : filtered_step(file, entry, prepare);

  return {[=, this, messages = std::move(messages), finish = std::move(step.run)] {
            if (stopped_) return;
            for (const auto& [severity, message] : messages) report(severity, message);
            ++counts_.games;
            counts_.moves += moves;
            if (damaged) ++(kept ? counts_.partial_games : counts_.rejected_games);
            if (finish) finish();
            progress_.update([&] {
              return fmt::format("file {} of {}, {}, {}", file + 1, inputs_.files.size(),
                                 count_of(counts_.games, "game"), count_of(counts_.errors, "error"));
            });
          },
          bytes + step.bytes};
}

/// The step of `prepare` for a game that passes the filters, and for any other one that counts it.
Step RecordBatch::filtered_step(std::size_t file, RecordEntry& entry, const Prepare& prepare) {
  const FilterVerdict verdict = options_.filter.examine(*entry.record);
  if (verdict == FilterVerdict::Accepted) return prepare ? prepare(file, entry) : Step();
  if (verdict == FilterVerdict::Rejected) return {[this] { ++counts_.filtered_games; }};
  return {[this, verdict, date = in_quotes(trim(date_of(entry)))] {
    ++counts_.filtered_games;
    if (UndatedGames& undated = undated_[verdict]; undated.count++ == 0) undated.example = date;
  }};
}

void RecordBatch::report_undated_games() {
  for (const auto& [verdict, undated] : undated_) {
    const std::string why = verdict == FilterVerdict::NoDate ? "without a date"
                            : verdict == FilterVerdict::UnreadableDate
                                ? "whose date cannot be read, such as " + undated.example
                                : "whose date may be inside or outside the range, such as " + undated.example;
    remark(fmt::format("--date left out {} {}", count_of(undated.count, "game"), why));
  }
}

Step RecordBatch::store_step(std::size_t file, const RecordEntry& entry) {
  std::string packed = CopyStore::pack(file, entry);
  const std::size_t bytes = packed.capacity();
  return {[this, file, key = copy_key(*entry.record), packed = std::move(packed)] {
            const Result<CopyStore::Id> first = copies_.add(key, packed);
            if (!first)
              stop(first.error());
            else if (*first == CopyStore::kNone)
              ++counts_.duplicate_games;
            else
              stored_[file].games.push_back(*first);
          },
          bytes};
}

void RecordBatch::emit_merged_games(std::size_t file, const Prepare& prepare, const EndFile& end_file,
                                    const StepSink& emit) {
  const StoredFile& stored = stored_[file];
  for (const CopyStore::Id first : stored.games) {
    if (stopped_) return;
    if (Result<Step> step = merged_step(first, prepare))
      emit(std::move(*step));
    else
      emit({[this, error = step.error()] { stop(error); }});
  }
  emit({[this, file, &stored, &end_file] {
    if (!stopped_ && end_file && stored.report) end_file(file, *stored.report);
  }});
}

Result<Step> RecordBatch::merged_step(CopyStore::Id first, const Prepare& prepare) {
  Result<CopyStore::Copy> kept = copies_.get(first);
  if (!kept) return fail(kept.error());
  const auto name_of = [&](const CopyStore::Copy& copy) { return inputs_.files[copy.file].display_name(); };
  Messages messages;
  bool tags_differ = false;
  bool overflowed = false;
  for (CopyStore::Id id = copies_.next_copy(first); id != CopyStore::kNone; id = copies_.next_copy(id)) {
    const Result<CopyStore::Copy> copy = copies_.get(id);
    if (!copy) return fail(copy.error());
    const auto add_message = [&](Severity severity, std::string_view what) {
      const std::string message = fmt::format("it is a copy of game {} ({}), {}", kept->entry.index,
                                              describe(name_of(*kept), kept->entry.place), what);
      messages.emplace_back(severity,
                            describe(name_of(*copy), copy->entry.index, {severity, copy->entry.place, message}));
    };
    const MergeReport merged = merge_copy(*kept->entry.record, *copy->entry.record);
    tags_differ |= merged.tags_differ;
    if (merged.results_conflict)
      add_message(Severity::Warning, fmt::format("but the results conflict: {} is kept, and this copy has {}",
                                                 to_string(result_of(kept->entry)), to_string(result_of(copy->entry))));
    if (merged.dropped_moves)
      add_message(Severity::Error,
                  fmt::format("and together they pass the limit of {} moves; the rest are dropped", kMaxTreeMoves));
    if (merged.dropped_tags && !std::exchange(overflowed, true))
      add_message(Severity::Warning,
                  fmt::format("which has no room for more tags: one keeps at most {} values", kMostTagValues));
  }
  const bool wanted = options_.filter.examine(*kept->entry.record) == FilterVerdict::Accepted;
  if (!wanted) messages.clear();
  Step step = filtered_step(kept->file, kept->entry, prepare);
  return Step{[=, this, file = kept->file, messages = std::move(messages), finish = std::move(step.run)] {
                if (stopped_) return;
                for (const auto& [severity, message] : messages) report(severity, message);
                counts_.games_with_other_values += wanted && tags_differ ? 1 : 0;
                if (finish) finish();
                progress_.update([&] { return fmt::format("merging: file {} of {}", file + 1, inputs_.files.size()); });
              },
              step.bytes};
}

void RecordBatch::report(Severity severity, std::string_view message) {
  ++(severity == Severity::Error ? counts_.errors : counts_.warnings);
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
  std::string text = fmt::format("{} with {} in {}; {}, {}", count_of(counts_.games, "game"),
                                 count_of(counts_.moves, "move"), count_of(counts_.files, "file"),
                                 count_of(counts_.errors, "error"), count_of(counts_.warnings, "warning"));
  const auto add = [&](std::size_t count, std::string_view noun, std::string_view what_happened) {
    if (count > 0) text += fmt::format("; {} {}", count_of(count, noun), what_happened);
  };
  add(counts_.partial_games, "game", "kept in part");
  add(counts_.rejected_games, "game", "rejected");
  if (const std::size_t distinct = counts_.games - counts_.duplicate_games; counts_.filtered_games > 0)
    text += fmt::format("; {} of {} match", distinct - counts_.rejected_games - counts_.filtered_games,
                        count_of(distinct, "game"));
  add(counts_.duplicate_games, "duplicate", "merged");
  add(counts_.games_with_other_values, "game", "with differing tags, kept as Event2, Red2 and so on");
  add(counts_.skipped_files, "other file", "skipped");
  return text;
}

int RecordBatch::exit_status() const {
  if (counts_.games == counts_.rejected_games && (counts_.errors > 0 || counts_.files == 0)) return kExitNothingDone;
  return counts_.errors > 0 ? kExitSomeRejected : kExitDone;
}

}  // namespace chuhe::cli
