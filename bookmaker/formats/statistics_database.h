#pragma once

#include "bookmaker/formats/score_tables.h"
#include "common/bookmaking/countable_game.h"
#include "common/collection/game_summary.h"
#include "common/rules/game_kind.h"
#include "common/store/database.h"

namespace chuhe::bookmaker {

/// A key is stored with this bit flipped, so that the signed numbers sort as a book does.
inline constexpr std::uint64_t kKeyTopBit = std::uint64_t(1) << 63;

/// What `explore` shows of a game.
struct GameSummary : collection::GameSummary {
  std::string source;  ///< the file, and the place in it
  std::string line;    ///< the counted moves of the main line, in coordinates; empty after an unusual start
};

/// The counts of games read so far and the scores of `grow`, in SQLite. All that one `build` adds is one transaction.
class StatisticsDatabase {
 public:
  /// What is fixed when a database gets its first games.
  struct Settings {
    GameKind game = GameKind::Xiangqi;
    book::CountingScope scope;
  };

  static Result<std::unique_ptr<StatisticsDatabase>> open(const std::string& path, store::Access access);
  /// Whether the file is a database of this kind, of any version.
  static bool is_at(const std::string& path);
  /// Makes a new file, which appears whole or not at all.
  static Result<> copy(const std::string& from, const std::string& to);
  explicit StatisticsDatabase(store::Database database);

  /// None before the first games.
  std::optional<Settings> settings();
  std::int64_t games();
  using GameVisitor = std::function<void(std::uint32_t number, std::uint64_t hash, Outcome result)>;
  void for_each_game(const GameVisitor& visit);

  /// Makes a write wait up to ten minutes for other commands, such as one that cuts a book from all the counts.
  void wait_long_for_locks() { database_.execute("PRAGMA busy_timeout = 600000"); }
  void begin() { database_.begin(); }
  void set(const Settings& settings);
  void add_game(std::int64_t number, std::uint64_t hash, const GameSummary& facts);
  void set_result(std::int64_t number, Outcome result);
  void add(const book::MoveCount& count);
  Result<> commit() { return database_.commit(); }

  /// All counts, in order.
  Result<> scan(const book::CountSink& sink);
  /// The counts of one position.
  Result<> find(std::uint64_t key, const book::CountSink& sink);
  std::optional<GameSummary> game(std::int64_t number);

  ScoreTables& scores() { return scores_; }

  const std::string& path() const { return database_.path(); }
  Result<> status() const { return database_.status(); }

 private:
  Result<> read_counts(store::Statement& query, const book::CountSink& sink);

  store::Database database_;
  store::Statement insert_game_;
  store::Statement insert_count_;
  store::Statement find_counts_;
  ScoreTables scores_;
  std::optional<GameKind> game_;  // once it has been read
};

}  // namespace chuhe::bookmaker
