#pragma once

#include "common/collection/database/hits.h"
#include "common/collection/database/packed_record.h"
#include "common/collection/explorer.h"
#include "common/record/entry.h"

namespace chuhe::collection {

struct StoredGame {
  AnyRecord record;
  std::string file;  ///< that its first copy was read from
};

/// A database that `Indexer` has made, opened for reading. It holds no lock between calls, and sees games that are
/// added meanwhile. One thread at a time may use it. After a fault of the file every call fails, so a server opens it
/// anew for each request, which is quick. Every error starts with the path.
class GameDatabase {
 public:
  static Result<GameDatabase> open(const std::string& path);
  /// Whether the path names a plain file that is marked as a game database.
  static bool is_at(const std::string& path);

  /// The number of the last game, which is their count.
  Result<GameNumber> size();
  Result<StoredGame> game(GameNumber number);

  /// The same games as `RecordFilter::match` would take, found through the index. For a search box, see
  /// `parse_typed_search`.
  Result<Hits> search(const RecordFilter& filter);
  /// The hits must be in order of number.
  Result<> sort(std::vector<Hit>& hits, const HitOrder& order);

  /// Hands these games to `sink`, with their numbers as `RecordEntry::index`. A damaged one has a fault and no record.
  Result<> read(std::span<const Hit> hits, const RecordSink& sink);

  /// The stored game that is the same as `record`, or 0. An opening line is not the same as a game that follows it.
  Result<GameNumber> find_copy(const AnyRecord& record);

 private:
  template <Game G>
  friend class DatabaseMoves;

  explicit GameDatabase(store::Database database);

  /// The record's bytes, until the next call. Empty if there is none.
  std::string_view packed(GameNumber number);

  store::Database database_;
  store::Statement select_game_;
};

/// For `ReadOptions::read_database`. Its errors do not name the file.
Result<> read_game_database(const std::string& path, const RecordSink& sink);
/// The same for the games that pass a filter. Gives how many games the database has.
Result<GameNumber> read_game_database(const std::string& path, const RecordFilter& filter, const RecordSink& sink);

/// A database as a source for the explorer. A game counts once in a position, with the move that it played there first.
template <Game G>
class DatabaseMoves final : public MoveSource<G> {
 public:
  /// All games but `excluded`. The database must outlive this.
  explicit DatabaseMoves(GameDatabase& database, GameNumber excluded = 0) : database_(database), excluded_(excluded) {}
  /// Only these games.
  DatabaseMoves(GameDatabase& database, std::span<const Hit> hits);

  Result<std::vector<PlayedMoves<G>>> moves_in(std::span<const Position<G>> positions) override;
  std::vector<typename G::Move> example_line(std::int64_t number) override;

 private:
  bool counts(GameNumber number) const {
    return chosen_ ? number < chosen_->size() && (*chosen_)[number] : number != excluded_;
  }

  GameDatabase& database_;
  GameNumber excluded_ = 0;
  std::optional<std::vector<bool>> chosen_;  // by number
};

}  // namespace chuhe::collection
