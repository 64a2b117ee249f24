#include "common/cli/record_batch.h"

#include "common/cli/output.h"
#include "common/collection/database/game_database.h"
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

std::vector<std::string> remarks_on_filter(std::size_t matched, std::size_t filtered, const UndatedGames& undated) {
  std::vector<std::string> remarks;
  for (const auto& [verdict, group] : undated.groups()) {
    const std::string example = in_quotes(group.example);
    const std::string why = verdict == FilterVerdict::NoDate ? "without a date"
                            : verdict == FilterVerdict::UnreadableDate
                                ? "whose date cannot be read, such as " + example
                                : "whose date may be inside or outside the range, such as " + example;
    remarks.push_back(fmt::format("--date left out {} {}", count_of(group.count, "game"), why));
  }
  if (matched == 0 && filtered > 0) remarks.emplace_back("no game matches the filters");
  return remarks;
}

Result<> RecordBatch::run(const Prepare& prepare, const EndFile& end_file) {
  for (const Error& error : inputs_.errors) report(Severity::Error, error.message);
  if (prepare && (options_.order || options_.limit))
    read_in_order(prepare, end_file);
  else
    read_files(prepare, end_file);
  if (!stopped_)
    for (const std::string& text : remarks_on_filter(counts_.matched_games(), counts_.filtered_games, undated_))
      remark(text);
  progress_.clear();
  if (stopped_) return fail(stop_reason_);
  return {};
}

void RecordBatch::read_files(const Prepare& prepare, const EndFile& end_file) {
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
}

void RecordBatch::read_in_order(const Prepare& prepare, const EndFile& end_file) {
  const collection::HitOrder order = options_.order.value_or(collection::HitOrder());
  CopyStore games;
  std::vector<CopyStore::Id> ids;
  std::vector<std::string> keys;
  std::vector<std::pair<std::size_t, FileReport>> reports;
  const auto keep = [&](std::size_t file, const RecordEntry& entry) -> Step {
    std::string key = collection::sort_key(order, *entry.record, options_.filter.match(*entry.record, entry.index).ply);
    std::string packed = CopyStore::pack(file, entry);
    const std::size_t bytes = packed.capacity();
    return {[&, key = std::move(key), packed = std::move(packed)] {
              const Result<CopyStore::Id> id = games.add(ids.size(), packed);
              if (!id) return stop(id.error());
              ids.push_back(*id);
              keys.push_back(key);
            },
            bytes};
  };
  read_files(keep, [&](std::size_t file, const FileReport& report) { reports.emplace_back(file, report); });

  std::vector<std::size_t> sorted = collection::sorted_indexes(keys, order.reverse);
  if (order.by == collection::HitOrder::By::Number && order.reverse) std::ranges::reverse(sorted);
  sorted.resize(std::min(sorted.size(), options_.limit.value_or(SIZE_MAX)));
  for (const std::size_t index : sorted) {
    if (stopped_) return;
    Result<CopyStore::Copy> game = games.get(ids[index]);
    if (!game) return stop(game.error());
    if (const Step step = prepare(game->file, game->entry); step.run) step.run();
  }
  for (const auto& [file, report] : reports)
    if (end_file && !stopped_) end_file(file, report);
}

/// With `skips_games`, those that a database's index rules out are only counted, in `unread`.
Result<RecordFormat> RecordBatch::read_games(const InputFile& input, ByteSource& source, bool skips_games,
                                             const RecordSink& sink, std::size_t& unread) const {
  ReadOptions options = options_.read;
  options.read_database = nullptr;
  if (!input.named || !is_game_database(source)) return read_records(source, input.path, options, sink);
  RecordFilter filter = skips_games ? options_.filter : RecordFilter();
  filter.dates.clear();  // the games that a date leaves out are counted by their reason
  std::size_t read = 0;
  const auto counting = [&](RecordEntry&& entry) {
    ++read;
    return sink(std::move(entry));
  };
  return collection::read_game_database(input.path, filter, counting).map([&](std::size_t games) {
    unread = games - read;
    return RecordFormat::Table;
  });
}

void RecordBatch::read_file(std::size_t file, const Prepare& prepare, const EndFile& end_file, const StepSink& emit) {
  const InputFile& input = inputs_.files[file];
  FileReport outcome;
  if (options_.guards_files) outcome.guard.emplace(input.path);
  Result<ByteSource> source = ByteSource::open(input.path);
  const RecordSink sink = [&](RecordEntry&& entry) {
    ++outcome.games;
    outcome.has_faults |= !entry.faults.empty();
    emit(step_for(file, entry, prepare));
    return !stopped_;
  };
  std::size_t unread = 0;
  const Result<RecordFormat> format = source.and_then(
      [&](ByteSource& bytes) { return read_games(input, bytes, prepare && !options_.unique, sink, unread); });
  outcome.games += unread;
  if (format) outcome.format = *format;
  // Folders of records also hold notes and pictures.
  const bool foreign = !format && source && !source->failure() && outcome.games == 0;
  const bool skipped = foreign && !input.named && !has_record_extension(input.path);
  emit({[=, this, &input, &end_file] {
    if (stopped_) return;
    ++(skipped ? counts_.skipped_files : counts_.files);
    counts_.games += unread;
    counts_.filtered_games += unread;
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
  const FilterVerdict verdict = options_.filter.match(*entry.record, entry.index).verdict;
  if (verdict == FilterVerdict::Accepted) return prepare ? prepare(file, entry) : Step();
  if (verdict == FilterVerdict::Rejected) return {[this] { ++counts_.filtered_games; }};
  return {[this, verdict, date = std::string(date_of(entry))] {
    ++counts_.filtered_games;
    undated_.add(verdict, date);
  }};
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
  const bool wanted = options_.filter.match(*kept->entry.record, kept->entry.index).verdict == FilterVerdict::Accepted;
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
  if (counts_.filtered_games > 0)
    text += fmt::format("; {} of {} match", counts_.matched_games(),
                        count_of(counts_.games - counts_.duplicate_games, "game"));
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
