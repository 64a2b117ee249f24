#include "bookmaker/formats/score_tables.h"

#include <algorithm>

#include "bookmaker/formats/statistics_database.h"
#include "common/core/translation.h"

namespace chuhe::bookmaker {
namespace {

/// Users may have changed the file, so a score is kept within its range.
std::optional<int> score_in(const store::Statement& row, int column) {
  if (row.is_null(column)) return std::nullopt;
  return int(std::clamp<std::int64_t>(row.integer(column), -kWinScore, kWinScore));
}

std::int64_t weight_in(const store::Statement& row, int column) {
  return std::clamp<std::int64_t>(row.integer(column), 0, UINT32_MAX);
}

}  // namespace

std::string score_text(int score) {
  if (std::abs(score) != kWinScore) return fmt::format("{:+}", score);
  return std::string(translate(score > 0 ? msg_in("score", "won") : msg_in("score", "lost")));
}

ScoreTables::ScoreTables(store::Database& database)
    : database_(database),
      select_moves_(database.prepare("SELECT move, weight, searched, score, prior FROM scored_moves WHERE key = ?")),
      put_position_(database.prepare("REPLACE INTO scored_positions VALUES (?, ?, ?, ?, ?, ?, ?)")),
      put_move_(database.prepare("REPLACE INTO scored_moves VALUES (?, ?, ?, ?, ?, ?)")) {}

std::int64_t ScoreTables::count_positions() { return database_.query_integer("SELECT count(*) FROM scored_positions"); }

Result<> ScoreTables::for_each_position(
    const std::function<Result<>(const StoredPosition&, std::string_view fen)>& visit) {
  store::Statement row =
      database_.prepare("SELECT key, fen, nodes, searched, score, root, shard FROM scored_positions ORDER BY key");
  while (row.step()) {
    const StoredPosition position{.key = std::uint64_t(row.integer(0)) ^ kKeyTopBit,
                                  .nodes = row.integer(2),
                                  .searched = score_in(row, 3).value_or(0),
                                  .score = score_in(row, 4).value_or(0),
                                  .is_root = row.integer(5) != 0,
                                  .by_shard = row.integer(6) != 0};
    if (Result<> visited = visit(position, row.text(1)); !visited) return visited;
  }
  return database_.status();
}

std::vector<StoredMove> ScoreTables::moves(std::uint64_t key) {
  std::vector<StoredMove> found;
  for (store::Statement& row = select_moves_.bind(key ^ kKeyTopBit); row.step();)
    found.push_back(
        {std::uint16_t(row.integer(0)), weight_in(row, 1), score_in(row, 2), score_in(row, 3), weight_in(row, 4)});
  return found;
}

void ScoreTables::put(const StoredPosition& position, std::string_view fen) {
  put_position_.run(position.key ^ kKeyTopBit, fen, position.nodes, position.searched, position.score, position.is_root,
                    position.by_shard);
}

void ScoreTables::put(std::uint64_t key, const StoredMove& move) {
  put_move_.run(key ^ kKeyTopBit, move.code, move.weight, move.searched, move.score, move.prior);
}

}  // namespace chuhe::bookmaker
