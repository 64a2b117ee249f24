#include "common/collection/database/indexer.h"

#include "common/collection/database/packed_record.h"
#include "common/collection/database/segment.h"

namespace chuhe::collection {

IndexableGame::IndexableGame(AnyRecord game)
    : record(std::move(game)), line(line_of(record)), packed(pack_record(record)) {}

Result<std::unique_ptr<Indexer>> Indexer::open(const std::string& path) {
  Result<store::Database> database = open_game_tables(path, store::Access::Create);
  if (!database) return fail(database.error());
  // In KiB. It holds the table `lines` of a million games, which is written in no order.
  database->execute("PRAGMA cache_size = -262144");
  database->begin();
  return count_games(*database).map(
      [&](GameNumber size) { return std::make_unique<Indexer>(std::move(*database), size); });
}

Indexer::Indexer(store::Database database, GameNumber size)
    : database_(std::move(database)),
      copies_(database_, true),
      insert_game_(database_.prepare("INSERT INTO games VALUES (?, ?, ?)")),
      update_game_(database_.prepare("UPDATE games SET record = ? WHERE number = ?")),
      insert_line_(database_.prepare("INSERT OR IGNORE INTO lines VALUES (?, ?, ?)")),
      size_(size) {}

Result<IndexedGame> Indexer::add(const IndexableGame& game, std::string_view file) {
  const auto& [record, line, packed] = game;
  IndexedGame added;
  if (std::optional<StoredCopy> stored = copies_.find(record, line)) {
    added = merge(std::move(*stored), record);
  } else if (size_ == kMostGames) {
    return fail("{}: a database holds at most {} games", printable(database_.path()), kMostGames);
  } else {
    added.number = ++size_;
    insert_game_.run(added.number, file, store::Blob{packed});
  }
  add_line(line, added.number);
  if (added.is_new || added.changed) changed_segments_.insert((added.number - 1) / kSegmentGames);
  return database_.status().map([&] { return added; });
}

IndexedGame Indexer::merge(StoredCopy stored, const AnyRecord& record) {
  const std::string old_bytes = pack_record(stored.record);
  IndexedGame merged{stored.number, false, stored.is_mirrored, stored.has_other_length};
  if (!stored.is_mirrored) {
    merged.merge = merge_copy(stored.record, record);
  } else if (auto& kept = std::get<Record<Xiangqi>>(stored.record);
             has_comments(std::get<Record<Xiangqi>>(record).tree) && !has_comments(kept.tree)) {
    // Comments name moves and wings, so the game takes the side on which they were written.
    kept = mirrored_record(kept);
    merged.merge = merge_copy(stored.record, record);
  } else {
    merged.merge = merge_copy(stored.record, mirrored_record(std::get<Record<Xiangqi>>(record)));
  }
  merged.stored_result = std::visit([](const auto& game) { return game.result; }, stored.record);

  const std::string bytes = pack_record(stored.record);
  merged.changed = bytes != old_bytes;
  if (!merged.changed) return merged;
  update_game_.run(store::Blob{bytes}, stored.number);
  add_line(line_of(stored.record), stored.number);
  return merged;
}

void Indexer::add_line(const GameLine& line, GameNumber number) {
  insert_line_.run(store::Blob{line.bytes}, line.players, number);
  copies_.note(line);
}

Result<> Indexer::commit(const std::function<void(std::size_t, std::size_t)>& progress, unsigned threads) {
  std::size_t done = 0;
  for (const GameNumber segment : changed_segments_) {
    if (!database_.status()) break;
    if (progress) progress(done++, changed_segments_.size());
    write_segment(database_, segment, size_, threads);
  }
  return database_.commit();
}

}  // namespace chuhe::collection
