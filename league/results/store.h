#pragma once

#include <functional>

#include "common/core/files.h"
#include "common/store/database.h"
#include "league/results/standings.h"

namespace chuhe::league {

/// Keeps other leagues from a database. It locks a byte that SQLite never does, for as long as the file stays open.
Result<FileHandle> lock_file(const std::string& path, const char* mode);

/// The database of one event. docs/league-database.md has its schema.
class Store {
 public:
  /// The file appears with its settings, or not at all. It must not exist yet. `fill` may add games first.
  static Result<> create(const std::string& path, const Settings& settings,
                         const std::function<Result<>(Store&)>& fill = {});
  /// It may be written meanwhile.
  static Result<Store> read(const std::string& path);
  /// To add games. Only one program at a time can.
  static Result<Store> write(const std::string& path);

  Store(Store&&) noexcept = default;
  Store& operator=(Store&&) = delete;
  ~Store();

  const Settings& settings() const { return *settings_; }

  /// Takes over the number of games and the openings, which must begin with the present ones.
  Result<> extend(const Settings& longer);
  /// Starts a player from elsewhere, until the store is closed.
  void relocate(int player, Launch launch) { settings_->players[player].engine.launch = std::move(launch); }

  /// A game is stored whole, and is safe from the end of the program when this returns; in a shard, after the next
  /// `checkpoint`.
  Result<> add(const PlayedGame& game);
  /// Puts the newest games into the file itself. Fails if the file has been deleted or replaced.
  Result<> checkpoint();

  /// Gives a game without its moves. An error ends the walk.
  using Visitor = std::function<Result<>(PlayedGame&)>;
  /// In the order of the schedule.
  Result<> for_each_game(const Visitor& visit, std::int64_t skipped = 0, std::int64_t most = INT64_MAX);
  /// Those stored since the last call.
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
