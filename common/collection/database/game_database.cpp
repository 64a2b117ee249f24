#include "common/collection/database/game_database.h"

#include <filesystem>

#include "common/collection/database/copies.h"
#include "common/core/strings.h"
#include "common/record/reader.h"

namespace chuhe::collection {

GameDatabase::GameDatabase(store::Database database)
    : database_(std::move(database)),
      select_game_(database_.prepare("SELECT record, file FROM games WHERE number = ?")) {}

Result<GameDatabase> GameDatabase::open(const std::string& path) {
  return open_game_tables(path, store::Access::Read).map([](store::Database database) {
    return GameDatabase(std::move(database));
  });
}

bool GameDatabase::is_at(const std::string& path) {
  // Looking into a pipe would use up its bytes.
  if (std::error_code ignored; path == "-" || !std::filesystem::is_regular_file(path, ignored)) return false;
  Result<ByteSource> source = ByteSource::open(path);
  return source && is_game_database(*source);
}

Result<GameNumber> GameDatabase::size() {
  const store::Snapshot snapshot(database_);
  return count_games(database_);
}

std::string_view GameDatabase::packed(GameNumber number) {
  return select_game_.bind(number).step() ? select_game_.blob(0) : "";
}

Result<StoredGame> GameDatabase::game(GameNumber number) {
  const std::string_view bytes = packed(number);
  std::optional<AnyRecord> record = unpack_record(bytes);
  std::string file = record ? printable(select_game_.text(1)) : "";
  select_game_.reset();
  if (const Result<> status = database_.status(); !status) return fail(status.error());
  if (bytes.empty()) return fail("{}: there is no game {}", printable(database_.path()), number);
  if (!record) return fail("{}: game {} is damaged", printable(database_.path()), number);
  return StoredGame{std::move(*record), std::move(file)};
}

Result<> GameDatabase::read(std::span<const Hit> hits, const RecordSink& sink) {
  // The sink may be slow, and a lock would keep writers out meanwhile.
  constexpr std::size_t kBytesPerLock = 1 << 18;
  for (std::size_t next = 0; next < hits.size();) {
    std::vector<std::pair<GameNumber, std::string>> games;
    {
      const store::Snapshot snapshot(database_);
      for (std::size_t bytes = 0; next < hits.size() && bytes < kBytesPerLock; ++next)
        bytes += games.emplace_back(hits[next].number, packed(hits[next].number)).second.size() + 1;
      select_game_.reset();
    }
    if (Result<> status = database_.status(); !status) return status;
    for (const auto& [number, bytes] : games) {
      RecordEntry entry{.record = unpack_record(bytes), .index = number};
      if (!entry.record) entry.faults.push_back({.message = tr("the stored game is damaged")});
      if (!sink(std::move(entry))) return {};
    }
  }
  return {};
}

Result<GameNumber> GameDatabase::find_copy(const AnyRecord& record) {
  const store::Snapshot snapshot(database_);
  const std::optional<StoredCopy> copy = CopyFinder(database_, false).find(record, line_of(record));
  const bool is_same = copy && (!copy->has_other_length || copy->shared_plies >= kPliesOfCertainCopy);
  return database_.status().map([&] { return is_same ? copy->number : 0; });
}

Result<> read_game_database(const std::string& path, const RecordSink& sink) {
  return read_game_database(path, {}, sink).map([](GameNumber /*size*/) {});
}

Result<GameNumber> read_game_database(const std::string& path, const RecordFilter& filter, const RecordSink& sink) {
  if (!GameDatabase::is_at(path)) return fail("a game database cannot be read from a pipe; name its file");
  const auto without_path = [prefix = printable(path) + ": "](const Error& error) {
    return Error{error.message.substr(error.message.starts_with(prefix) ? prefix.size() : 0)};
  };
  const auto read_hits = [&](GameDatabase database) {
    return database.search(filter).and_then(
        [&](const Hits& hits) { return database.read(hits.games, sink).map([&] { return hits.searched; }); });
  };
  return GameDatabase::open(path).and_then(read_hits).map_error(without_path);
}

}  // namespace chuhe::collection
