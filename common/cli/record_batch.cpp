#include "common/cli/record_batch.h"

#include "common/book/book.h"
#include "common/cli/output.h"
#include "common/collection/database/game_database.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/record/merge.h"
#include "common/record/pgn/parts.h"
#include "common/text/text_stream.h"

namespace chuhe::cli {
namespace {

/// A text of this many bytes is read in parts, however many threads there are to keep busy.
constexpr std::size_t kSurelyLongText = 4 << 20;

std::string number_of_errors(std::size_t count) { return tr_plural("{} error", "{} errors", count, count); }

Outcome result_of(const RecordEntry& entry) {
  return std::visit([](const auto& record) { return record.result; }, *entry.record);
}

std::string_view date_of(const RecordEntry& entry) {
  return std::visit([](const auto& record) { return record.tags["Date"]; }, *entry.record);
}

}  // namespace

std::string number_of_games(std::size_t count) { return tr_plural("{} game", "{} games", count, count); }

std::vector<std::string> remarks_on_filter(std::size_t matched, std::size_t filtered, const UndatedGames& undated) {
  std::vector<std::string> remarks;
  for (const auto& [verdict, group] : undated.groups()) {
    const std::string games = number_of_games(group.count);
    const std::string example = in_quotes(group.example);
    if (verdict == FilterVerdict::NoDate)
      remarks.push_back(tr("--date left out {} without a date", games));
    else if (verdict == FilterVerdict::UnreadableDate)
      remarks.push_back(tr("--date left out {} whose date cannot be read, such as {}", games, example));
    else
      remarks.push_back(
          tr("--date left out {} whose date may be inside or outside the range, such as {}", games, example));
  }
  if (matched == 0 && filtered > 0) remarks.push_back(tr("no game matches the filters"));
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
  if (input.named && options_.read_other_database && !is_game_database(source) && book::is_sqlite(source.peek(16)))
    return options_.read_other_database(input.path, sink).map([] { return RecordFormat::Table; });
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
  if (source && is_read_in_parts(input, *source)) {
    // As a step, it waits for the files before it. So only one file at a time starts threads of its own.
    const auto held = std::make_shared<ByteSource>(std::move(*source));
    return emit({[=, this, &prepare, &end_file] { read_in_parts(file, *held, prepare, end_file); }, kSurelyLongText});
  }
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
  emit({[=, this, is_readable = source && !source->failure(), &end_file] {
    if (stopped_) return;
    counts_.games += unread;
    counts_.filtered_games += unread;
    finish_file(file, outcome, format, is_readable, end_file);
  }});
}

bool RecordBatch::is_read_in_parts(const InputFile& input, ByteSource& source) const {
  const std::size_t long_text = std::min(2 * TextStream::kBlockSize * options_.threads, kSurelyLongText);
  return options_.threads > 1 && !options_.guards_files && source.peek(long_text).size() >= long_text &&
         detect_format(source, input.path) == RecordFormat::Pgn;
}

void RecordBatch::read_in_parts(std::size_t file, ByteSource& source, const Prepare& prepare, const EndFile& end_file) {
  if (stopped_) return;
  PgnParts parts(source, options_.read);
  FileReport outcome;
  run_until_done(options_.threads, [&](std::size_t part, const StepSink& emit) {
    std::optional<std::vector<RecordEntry>> entries = parts.read(part, options_.threads);
    if (!entries) return false;
    const bool has_faults = !std::ranges::all_of(*entries, [](const auto& entry) { return entry.faults.empty(); });
    emit({[&outcome, has_faults, games = entries->size()] {
      outcome.games += games;
      outcome.has_faults |= has_faults;
    }});
    for (RecordEntry& entry : *entries)
      if (!stopped_) emit(step_for(file, entry, prepare));
    return !stopped_;
  });
  if (!stopped_) finish_file(file, outcome, parts.format(inputs_.files[file].path), !source.failure(), end_file);
}

void RecordBatch::finish_file(std::size_t file, FileReport outcome, const Result<RecordFormat>& format,
                              bool is_readable, const EndFile& end_file) {
  const InputFile& input = inputs_.files[file];
  if (format) outcome.format = *format;
  // Folders of records also hold notes and pictures.
  const bool skipped =
      !format && is_readable && outcome.games == 0 && !input.named && !has_record_extension(input.path);
  ++(skipped ? counts_.skipped_files : counts_.files);
  if (!format) {
    const std::string name = printable(input.display_name());
    if (skipped)
      report(Severity::Warning, tr("{}: warning: skipped: {}", name, format.error().message));
    else
      report(Severity::Error, tr("{}: error: {}", name, format.error().message));
  }
  if (end_file && !skipped) end_file(file, outcome);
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
              return tr("file {} of {}, {}, {}", file + 1, inputs_.files.size(), number_of_games(counts_.games),
                        number_of_errors(counts_.errors));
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
    const auto add_message = [&](Severity severity, const std::string& message) {
      messages.emplace_back(severity,
                            describe(name_of(*copy), copy->entry.index, {severity, copy->entry.place, message}));
    };
    const std::size_t number = kept->entry.index;
    const std::string place = describe(name_of(*kept), kept->entry.place);
    const MergeReport merged = merge_copy(*kept->entry.record, *copy->entry.record);
    tags_differ |= merged.tags_differ;
    if (merged.results_conflict)
      add_message(Severity::Warning,
                  tr("it is a copy of game {} ({}), but the results conflict: {} is kept, and this copy has {}", number,
                     place, to_string(result_of(kept->entry)), to_string(result_of(copy->entry))));
    if (merged.dropped_moves)
      add_message(Severity::Error,
                  tr("it is a copy of game {} ({}), and together they pass the limit of {} moves; the rest are dropped",
                     number, place, kMaxTreeMoves));
    if (merged.dropped_tags && !std::exchange(overflowed, true))
      add_message(Severity::Warning,
                  tr("it is a copy of game {} ({}), which has no room for more tags: one keeps at most {} values",
                     number, place, kMostTagValues));
  }
  const bool wanted = options_.filter.match(*kept->entry.record, kept->entry.index).verdict == FilterVerdict::Accepted;
  if (!wanted) messages.clear();
  Step step = filtered_step(kept->file, kept->entry, prepare);
  return Step{[=, this, file = kept->file, messages = std::move(messages), finish = std::move(step.run)] {
                if (stopped_) return;
                for (const auto& [severity, message] : messages) report(severity, message);
                counts_.games_with_other_values += wanted && tags_differ ? 1 : 0;
                if (finish) finish();
                progress_.update([&] { return tr("merging: file {} of {}", file + 1, inputs_.files.size()); });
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
  const BatchCounts& n = counts_;
  std::string text =
      tr("{} with {} in {}; {}, {}", number_of_games(n.games), tr_plural("{} move", "{} moves", n.moves, n.moves),
         tr_plural("{} file", "{} files", n.files, n.files), number_of_errors(n.errors),
         tr_plural("{} warning", "{} warnings", n.warnings, n.warnings));
  const auto add = [&](std::size_t count, const std::string& clause) {
    if (count > 0) text = tr("{}; {}", text, clause);
  };
  add(n.partial_games, tr("{} kept in part", number_of_games(n.partial_games)));
  add(n.rejected_games, tr("{} rejected", number_of_games(n.rejected_games)));
  add(n.filtered_games, tr("{} of {} match", n.matched_games(), number_of_games(n.games - n.duplicate_games)));
  add(n.duplicate_games,
      tr_plural("{} duplicate merged", "{} duplicates merged", n.duplicate_games, n.duplicate_games));
  add(n.games_with_other_values,
      tr("{} with differing tags, kept as Event2, Red2 and so on", number_of_games(n.games_with_other_values)));
  add(n.skipped_files, tr_plural("{} other file skipped", "{} other files skipped", n.skipped_files, n.skipped_files));
  return text;
}

void RecordBatch::print_summary() const { print_message(tr("read {}", summary())); }

int RecordBatch::exit_status() const {
  if (counts_.games == counts_.rejected_games && (counts_.errors > 0 || counts_.files == 0)) return kExitNothingDone;
  return counts_.errors > 0 ? kExitSomeRejected : kExitDone;
}

}  // namespace chuhe::cli
