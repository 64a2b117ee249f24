#pragma once

#include "bookmaker/sightings.h"
#include "common/record/reader.h"
#include "common/store/database.h"

namespace chuhe::bookmaker {

/// What `explore` shows of a game.
struct GameFacts {
  std::string first_player;
  std::string second_player;
  std::string event;
  std::string date;
  std::string result;
  std::string source;  ///< the file, and the place in it
  std::string line;    ///< the counted moves of the main line, in coordinates; empty after an unusual start
};

/// The counts of games read so far, in SQLite. All that one run adds is one transaction.
class Statistics {
 public:
  /// What a database keeps from its first games on.
  struct Settings {
    GameKind game = GameKind::Xiangqi;
    Scope scope;
  };

  static Result<std::unique_ptr<Statistics>> open(const std::string& path, store::Access access);
  explicit Statistics(store::Database database);

  /// None before the first games.
  std::optional<Settings> settings();
  std::int64_t games();
  using GameVisitor = std::function<void(std::int64_t number, std::uint64_t print, bool has_result)>;
  void for_each_game(const GameVisitor& visit);

  void begin() { database_.begin(); }
  void set(const Settings& settings);
  void add_game(std::int64_t number, std::uint64_t print, const GameFacts& facts);
  void set_result(std::int64_t number, std::string_view result);
  void add(const Count& count);
  Result<> commit() { return database_.commit(); }

  /// All counts, in order.
  Result<> scan(const CountSink& sink);
  /// Those of one position.
  Result<> find(std::uint64_t key, const CountSink& sink);
  std::optional<GameFacts> game(std::int64_t number);

  Result<> status() const { return database_.status(); }

 private:
  Result<> read_counts(store::Statement& query, const CountSink& sink);

  store::Database database_;
  store::Statement insert_game_;
  store::Statement insert_count_;
};

}  // namespace chuhe::bookmaker
