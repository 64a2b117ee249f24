#include "bookmaker/formats/statistics_database.h"

#include <algorithm>
#include <filesystem>

#include "bookmaker/formats/book_writer.h"
#include "common/book/eleeye.h"
#include "common/book/polyglot.h"
#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/system/atomic_file.h"

namespace chuhe::bookmaker {
namespace {

// The column `games.hash` holds `CountableGame::hash`.
constexpr std::string_view kSteps[] = {R"(
CREATE TABLE settings (game TEXT NOT NULL, max_ply INTEGER NOT NULL, variations INTEGER NOT NULL);
CREATE TABLE games (
  id INTEGER PRIMARY KEY, print INTEGER NOT NULL, first_player TEXT, second_player TEXT, event TEXT, date TEXT,
  result TEXT, source TEXT, line TEXT);
CREATE TABLE moves (
  key INTEGER,  -- the position's hash with its top bit flipped, so that it sorts as a book does
  move INTEGER, ply INTEGER, obk_key INTEGER, mover INTEGER, symmetric INTEGER,
  wins INTEGER, draws INTEGER, losses INTEGER, unknown INTEGER,  -- for the mover
  won_game INTEGER, drawn_game INTEGER, lost_game INTEGER, unknown_game INTEGER,  -- an example of each, or 0
  PRIMARY KEY (key, move, ply)) WITHOUT ROWID;
)",
                                       R"(
-- The counts so far do not say which way round a move was played. They stay, and new ones go into a table that does.
ALTER TABLE moves RENAME TO folded_moves;
CREATE TABLE moves (
  key INTEGER, move INTEGER, ply INTEGER, obk_key INTEGER, mover INTEGER, symmetric INTEGER,
  wins INTEGER, draws INTEGER, losses INTEGER, unknown INTEGER,
  won_game INTEGER, drawn_game INTEGER, lost_game INTEGER, unknown_game INTEGER,
  turned INTEGER,  -- 1 if the games played the mirror image of what key and move say
  PRIMARY KEY (key, move, ply, turned)) WITHOUT ROWID;
-- Scores are for the side to move: `searched` is the engine's own, and `score` is backed up.
CREATE TABLE scored_positions (
  key INTEGER PRIMARY KEY, fen TEXT NOT NULL, nodes INTEGER, searched INTEGER, score INTEGER,
  root INTEGER, shard INTEGER);
CREATE TABLE scored_moves (
  key INTEGER, move INTEGER, weight INTEGER, searched INTEGER, score INTEGER, prior INTEGER,
  PRIMARY KEY (key, move)) WITHOUT ROWID;
)"};
constexpr store::Schema kSchema = {msg("book statistics database"), 0x43484253 /* "CHBS" */, kSteps};

constexpr int kFirstGamesColumn = 6;
constexpr int kFirstExampleColumn = 10;
constexpr int kTurnedColumn = 14;

/// Whether real games could have given the count. If so, no sum overflows, and a book can hold the move.
bool is_possible(const book::MoveCount& count, GameKind game) {
  const book::Entry entry{count.key, count.move};
  const auto in_range = [&](book::MoverResult result) {
    // A negative count cancels games without a result that `folded_moves` has counted.
    return count.games[result] >= (result == book::MoverResult::Unknown ? -std::int64_t(UINT32_MAX) : 0) &&
           count.games[result] <= UINT32_MAX;
  };
  return (game == GameKind::Chess ? book::Format<Chess>::is_sound(entry) : book::Format<Xiangqi>::is_sound(entry)) &&
         std::ranges::all_of(book::kMoverResults, in_range);
}

}  // namespace

Result<std::unique_ptr<StatisticsDatabase>> StatisticsDatabase::open(const std::string& path, store::Access access) {
  return store::Database::open_repaired(path, kSchema, access).map([](store::Database database) {
    return std::make_unique<StatisticsDatabase>(std::move(database));
  });
}

bool StatisticsDatabase::is_at(const std::string& path) {
  return is_plain_file(path) && store::has_application_id(path, kSchema.application_id);
}

Result<> StatisticsDatabase::copy(const std::string& from, const std::string& to) {
  Result<store::Database> database = store::Database::open_repaired(from, kSchema, store::Access::Read);
  if (!database) return fail(database.error());
  Result<AtomicFile> file = AtomicFile::create(to);
  if (!file) return fail(file.error());
  database->prepare("VACUUM INTO ?").run(std::filesystem::absolute(file->temporary_path()).string());
  return database->status().and_then([&] { return file->commit(); });
}

StatisticsDatabase::StatisticsDatabase(store::Database database)
    : database_(std::move(database)),
      insert_game_(database_.prepare("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")),
      insert_count_(database_.prepare(
          "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
          "wins = wins + ?7, draws = draws + ?8, losses = losses + ?9, unknown = unknown + ?10, "
          "won_game = max(won_game, ?11), drawn_game = max(drawn_game, ?12), lost_game = max(lost_game, ?13), "
          "unknown_game = max(unknown_game, ?14)")),
      find_counts_(database_.prepare("SELECT *, NULL FROM folded_moves WHERE key = ?1 UNION ALL "
                                     "SELECT * FROM moves WHERE key = ?1 ORDER BY move, ply")),
      scores_(database_) {}

auto StatisticsDatabase::settings() -> std::optional<Settings> {
  store::Statement query = database_.prepare("SELECT game, max_ply, variations FROM settings");
  if (!query.step()) return std::nullopt;
  return Settings{query.text(0) == Chess::kName ? GameKind::Chess : GameKind::Xiangqi,
                  {.max_ply = int(query.integer(1)), .variations = query.integer(2) != 0}};
}

void StatisticsDatabase::set(const Settings& settings) {
  database_.prepare("INSERT INTO settings VALUES (?, ?, ?)")
      .run(to_string(settings.game), settings.scope.max_ply, settings.scope.variations);
}

std::int64_t StatisticsDatabase::games() { return database_.query_integer("SELECT max(id) FROM games"); }

void StatisticsDatabase::for_each_game(const GameVisitor& visit) {
  for (store::Statement query = database_.prepare("SELECT id, print, result FROM games"); query.step();)
    visit(std::uint32_t(query.integer(0)), query.integer(1), parse_outcome(query.text(2)).value_or(Outcome::Ongoing));
}

void StatisticsDatabase::set_result(std::int64_t number, Outcome result) {
  database_.prepare("UPDATE games SET result = ? WHERE id = ?").run(to_string(result), number);
}

void StatisticsDatabase::add_game(std::int64_t number, std::uint64_t hash, const GameSummary& facts) {
  insert_game_.run(number, hash, facts.first_player, facts.second_player, facts.event, facts.date, facts.result,
                   facts.source, facts.line);
}

std::optional<GameSummary> StatisticsDatabase::game(std::int64_t number) {
  store::Statement query = database_.prepare(
      "SELECT first_player, second_player, event, date, result, source, line FROM games WHERE id = ?");
  if (!query.bind(number).step()) return std::nullopt;
  const auto text = [&](int column) { return std::string(query.text(column)); };
  return GameSummary{{text(0), text(1), text(2), text(3), text(4)}, text(5), text(6)};
}

void StatisticsDatabase::add(const book::MoveCount& count) {
  const auto& [wins, draws, losses, unknown] = count.games.items;
  const auto& [won_game, drawn_game, lost_game, unknown_game] = count.example.items;
  insert_count_.run(count.key ^ kKeyTopBit, count.move, count.ply, count.obk_key, int(count.mover), count.symmetric,
                    wins, draws, losses, unknown, won_game, drawn_game, lost_game, unknown_game,
                    count.orientation == book::Orientation::Mirrored);
}

Result<> StatisticsDatabase::scan(const book::CountSink& sink) {
  store::Statement query =
      database_.prepare("SELECT *, NULL FROM folded_moves UNION ALL SELECT * FROM moves ORDER BY key, move, ply");
  return read_counts(query, sink);
}

Result<> StatisticsDatabase::find(std::uint64_t key, const book::CountSink& sink) {
  return read_counts(find_counts_.bind(key ^ kKeyTopBit), sink);
}

Result<> StatisticsDatabase::read_counts(store::Statement& query, const book::CountSink& sink) {
  if (!game_) game_ = settings().value_or(Settings()).game;
  std::uint64_t last_key = 0;
  while (query.step()) {
    book::MoveCount count{.key = std::uint64_t(query.integer(0)) ^ kKeyTopBit,
                          .obk_key = std::uint64_t(query.integer(3)),
                          .move = std::uint16_t(query.integer(1)),
                          .ply = int(query.integer(2)),
                          .mover = query.integer(4) == 0 ? Color::White : Color::Black,
                          .symmetric = query.integer(5) != 0};
    if (!query.is_null(kTurnedColumn)) count.orientation = book::orientation_of(query.integer(kTurnedColumn) != 0);
    for (const book::MoverResult result : book::kMoverResults) {
      count.games[result] = query.integer(kFirstGamesColumn + int(result));
      count.example[result] = query.integer(kFirstExampleColumn + int(result));
    }
    if (!is_possible(count, *game_) || count.key < last_key)
      return fail("{}: a row of its table moves is damaged", printable(database_.path()));
    last_key = count.key;
    sink(count);
  }
  return status();
}

}  // namespace chuhe::bookmaker
