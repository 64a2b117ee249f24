#pragma once

#include <functional>

#include "common/core/files.h"
#include "common/store/database.h"
#include "league/results/game_filter.h"
#include "league/results/standings.h"

namespace chuhe::league {

/// Opens a database file and locks it against other leagues, until the handle is closed.
Result<FileHandle> lock_file(const std::string& path, const char* mode);

/// The database of one event. docs/league-database.md has its schema.
class Store {
 public:
  /// The file appears with its settings, or not at all. It must not exist yet. `fill` may add games first.
  static Result<> create(const std::string& path, const Settings& settings,
                         const std::function<Result<>(Store&)>& fill = {});
  /// Opens it for reading. Another program may be writing it.
  static Result<Store> read(const std::string& path);
  /// Opens it to add games. Only one program at a time can.
  static Result<Store> write(const std::string& path);

  Store(Store&&) noexcept = default;
  Store& operator=(Store&&) = delete;
  ~Store();

  const Settings& settings() const { return *settings_; }

  /// Takes over the number of games and the openings, which must begin with the present ones.
  Result<> extend(const Settings& longer);
  /// Changes where a player's program is found. The change is not stored.
  void relocate(int player, Launch launch) { settings_->players[player].engine.launch = std::move(launch); }

  /// Stores a game in one transaction, so that it survives a kill. A shard does that at the next `checkpoint`.
  Result<> add(const PlayedGame& game);
  /// Puts the newest games into the file itself. Fails if the file has been deleted or replaced.
  Result<> checkpoint();
  /// Fails if the file has been deleted or replaced.
  Result<> check_file() { return database_.check_file(); }

  /// Gets a game without its moves. An error ends the walk.
  using Visitor = std::function<Result<>(PlayedGame&)>;
  /// Visits the games that match, in the order of the schedule.
  Result<> for_each_game(const Visitor& visit, const GameFilter& filter = {}, std::int64_t skipped = 0,
                         std::int64_t most = INT64_MAX);
  Result<std::int64_t> count_games(const GameFilter& filter = {});
  /// Visits the games that were stored since the last call.
  Result<> for_each_new_game(const Visitor& visit);
  Result<std::optional<PlayedGame>> find_game(std::int64_t number);
  Result<> load_moves(PlayedGame& game);
  Result<Standings> standings();

 private:
  Store(FileHandle lock, store::Database database);

  static Result<Store> open(const std::string& path, FileHandle lock, store::Access access);
  Result<> save_settings();
  Result<> load_settings();
  Result<> visit_games(store::Statement query, const Visitor& visit);
  void insert(const PlayedGame& game);

  FileHandle lock_;  // closed last, since closing any descriptor of a file drops SQLite's locks on it
  store::Database database_;
  std::unique_ptr<Settings> settings_ = std::make_unique<Settings>();  // so that its address lasts
  store::Statement insert_game_;
  store::Statement insert_move_;
  store::Statement select_moves_;
  std::vector<PlayedGame> unsaved_;
  std::int64_t last_seen_ = 0;
  bool in_transaction_ = false;
};

}  // namespace chuhe::league
