#include "common/collection/database/schema.h"

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/record/reader.h"

namespace chuhe::collection {
namespace {

constexpr std::string_view kSchemaSteps[] = {R"(
CREATE TABLE games (number INTEGER PRIMARY KEY, file TEXT NOT NULL, record BLOB NOT NULL);
CREATE TABLE lines (line BLOB, players INTEGER, game INTEGER, PRIMARY KEY (line, players, game)) WITHOUT ROWID;
CREATE TABLE runs (segment INTEGER, kind INTEGER, slot INTEGER, data BLOB NOT NULL, PRIMARY KEY (segment, kind, slot));
)"};

constexpr std::int32_t application_id_of(std::string_view mark) {
  return mark[0] << 24 | mark[1] << 16 | mark[2] << 8 | mark[3];
}

constexpr store::Schema kGameSchema = {msg("game database"), application_id_of(kGameDatabaseMark), kSchemaSteps};

}  // namespace

Result<store::Database> open_game_tables(const std::string& path, store::Access access) {
  return store::Database::open_repaired(path, kGameSchema, access);
}

Result<GameNumber> count_games(store::Database& database) {
  const std::int64_t last = database.query_integer("SELECT max(number) FROM games");
  const std::int64_t segments = database.query_integer("SELECT max(segment) + 1 FROM runs");
  if (const Result<> status = database.status(); !status) return fail(status.error());
  if (last < 0 || last > kMostGames || segments != (last + kSegmentGames - 1) / kSegmentGames)
    return fail(damaged_database(database));
  return GameNumber(last);
}

Error damaged_database(const store::Database& database) {
  return {tr("{}: the database's index is damaged", printable(database.path()))};
}

}  // namespace chuhe::collection
