#include "bookmaker/cli/game_importer.h"

#include <algorithm>

#include "common/cli/output.h"
#include "common/rules/names.h"

namespace chuhe::bookmaker {
namespace {

template <Game G>
GameSummary example_of(const AnyRecord& any, std::string source, int max_ply) {
  const auto& record = std::get<Record<G>>(any);
  GameSummary facts{collection::summary_of(any), std::move(source)};
  if (!record.has_usual_start()) return facts;
  for (NodeId node = record.tree.first_child(kRoot); node != kNoNode && max_ply-- > 0;
       node = record.tree.first_child(node))
    facts.line.append(facts.line.empty() ? "" : " ").append(record.tree.move(node).name());
  return facts;
}

}  // namespace

GameImporter::GameImporter(const cli::Inputs& inputs, const cli::BatchOptions& batch, const ImportOptions& options,
                           book::GameCounter& counter, StatisticsDatabase* statistics)
    : inputs_(inputs), options_(options), batch_(inputs, batch), counter_(counter), statistics_(statistics) {}

Result<> GameImporter::run() {
  if (statistics_)
    statistics_->for_each_game(
        [&](std::uint32_t number, std::uint64_t hash, Outcome result) { counter_.remember(number, hash, result); });
  return batch_.run(
      [this](std::size_t file, const RecordEntry& entry) {
        return with_game(options_.game, [&]<Game G>() { return prepare<G>(file, entry); });
      },
      [this](std::size_t /*file*/, const cli::FileReport& report) { unreadable_files_ += report.format ? 0 : 1; });
}

template <Game G>
cli::Step GameImporter::prepare(std::size_t file, const RecordEntry& entry) {
  if (options_.classic && entry.index > 1) return {[this] { ++later_games_; }};
  const auto* record = std::get_if<Record<G>>(&*entry.record);
  if (!record) {
    const std::string_view other = std::same_as<G, Chess> ? game_name<Xiangqi>() : game_name<Chess>();
    return reject(Reason::OtherGame, file, entry, tr("a game of {}, but the book is for {}", other, game_name<G>()));
  }
  if (!options_.classic && entry.has_errors()) return reject(Reason::BrokenMoves, file, entry, "");
  if (record->tree.move_count() == 0) return {[this] { ++empty_; }};
  if (!options_.classic && !record->has_usual_start())
    if (const Result<Position<G>> start = Position<G>::from_setup(record->start); !start)
      return reject(Reason::ImpossibleStart, file, entry,
                    tr("the start position is impossible: {}", start.error().message));

  Result<book::CountableGame> game = book::to_countable(*entry.record, options_.scope);
  if (!game) return reject(Reason::ImpossibleStart, file, entry, game.error().message);
  const std::size_t bytes = game->moves.capacity() * sizeof(book::MoveOccurrence);
  std::shared_ptr<const GameSummary> facts;
  if (statistics_)
    facts = std::make_shared<GameSummary>(example_of<G>(
        *entry.record, describe(inputs_.files[file].display_name(), entry.place), options_.scope.max_ply));
  const GameSource source{file, entry.index, entry.place};
  return {[this, game = std::move(*game), facts, source] { count(game, facts.get(), source); }, bytes};
}

/// `message` is empty if the reader has reported the error already.
cli::Step GameImporter::reject(Reason reason, std::size_t file, const RecordEntry& entry, const std::string& message) {
  const auto error = std::ranges::find(entry.faults, Severity::Error, &Fault::severity);
  const GameSource source{file, entry.index, message.empty() ? error->place : entry.place};
  return {[this, reason, source, message] {
    if (!message.empty()) report(Severity::Error, source, message);
    note(rejects_[reason], source);
  }};
}

void GameImporter::count(const book::CountableGame& game, const GameSummary* facts, const GameSource& source) {
  using Status = book::AddedGame::Status;
  const Result<book::AddedGame> added = counter_.add(game);
  if (!added) {
    batch_.stop(added.error());
    return;
  }
  if (added->status == Status::Counted) {
    ++counted_;
    if (facts) statistics_->add_game(added->number, game.hash, *facts);
    return;
  }
  ++duplicates_;
  if (added->status == Status::SuppliedResult && statistics_) statistics_->set_result(added->number, game.result);
  if (added->status == Status::ConflictingResult) report_conflict(added->result, game.result, source);
}

void GameImporter::report_conflict(Outcome counted, Outcome other, const GameSource& source) {
  report(Severity::Warning, source,
         tr("a copy of an earlier game, but the results conflict: {} is kept, and this copy has {}", to_string(counted),
            to_string(other)));
  note(conflicts_, source);
}

void GameImporter::report(Severity severity, const GameSource& source, const std::string& message) {
  const std::string_view path = inputs_.files[source.file].display_name();
  batch_.report(severity, describe(path, source.index, {severity, source.place, message}));
}

void GameImporter::note(GamesLeftOut& games, const GameSource& source) const {
  if (games.count++ == 0) games.first = describe(inputs_.files[source.file].display_name(), source.place);
}

std::string GameImporter::summary() const {
  const cli::BatchCounts& counts = batch_.counts();
  std::string text = tr_plural("read {} in {} file", "read {} in {} files", counts.files,
                               cli::number_of_games(counts.games), counts.files) +
                     '\n';
  const auto add = [&](std::size_t count, std::string_view what, bool always = false) {
    if (count > 0 || always) text += fmt::format("{:>10}  {}\n", count, what);
  };
  const auto add_rejects = [&](Reason reason, std::string_view why) {
    add(rejects_[reason].count, tr("{}; the first is {}", why, rejects_[reason].first));
  };
  add(counted_, tr("counted"), true);
  add(duplicates(), tr("duplicates"), !options_.keep_duplicates);
  add(conflicts_.count,
      tr("of the duplicates: a conflicting result, which is ignored; the first is {}", conflicts_.first));
  add(counts.filtered_games, tr("filtered out"));
  add(empty_, tr("without moves"));
  add(later_games_, tr("not first in their file (--classic reads only the first)"));
  add_rejects(Reason::BrokenMoves, tr("rejected: an illegal or unreadable move"));
  add_rejects(Reason::ImpossibleStart, tr("rejected: an impossible start position"));
  add_rejects(Reason::OtherGame,
              options_.game == GameKind::Chess ? tr("rejected: not chess") : tr("rejected: not Xiangqi"));
  add(counts.rejected_games, tr("rejected: unreadable"));
  if (options_.game == GameKind::Xiangqi && counted_ + duplicates() == 0 && rejects_[Reason::OtherGame].count > 0)
    text += tr("chess needs a .bin book, or a database started with --game chess") + '\n';
  if (const std::size_t files = unreadable_files_)
    text += tr_plural("{} file could not be read", "{} files could not be read", files, files) + '\n';
  if (const std::size_t files = counts.skipped_files)
    text += tr_plural("skipped {} other file", "skipped {} other files", files, files) + '\n';
  return text;
}

}  // namespace chuhe::bookmaker
