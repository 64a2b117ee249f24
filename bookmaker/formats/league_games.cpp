#include "bookmaker/formats/league_games.h"

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/rules/game_kind.h"
#include "common/store/database.h"

namespace chuhe::bookmaker {
namespace {

constexpr std::int32_t kLeagueMark = 0x43484C47;  // "CHLG"
constexpr int kLeagueVersion = 1;

/// One game at a time, so that no read holds up the league while it writes.
constexpr std::string_view kNextLeagueGame = R"(
SELECT number, red_engine.name, black_engine.name, replace(substr(started, 1, 10), '-', '.'), fen,
  iif(termination IN ('crash', 'stall', 'illegal-move', 'time-loss'), '*', result)
FROM games
  LEFT JOIN engines AS red_engine ON red_engine.id = red
  LEFT JOIN engines AS black_engine ON black_engine.id = black
  LEFT JOIN openings ON openings.id = opening
WHERE number > ? ORDER BY number LIMIT 1)";

std::string league_setting(store::Database& league, std::string_view key) {
  store::Statement query = league.prepare("SELECT value FROM settings WHERE key = ?");
  return query.bind(key).step() ? std::string(query.text(0)) : "";
}

Result<store::Database> open_league(const std::string& path) {
  if (!store::has_application_id(path, kLeagueMark))
    return open_file(path, "rb").and_then([&](const FileHandle& /*file*/) -> Result<store::Database> {
      return fail("{}: not a league database", printable(path));
    });
  Result<store::Database> league = store::Database::open_unchecked(path, store::Access::Read);
  if (!league) return league;
  if (const std::int64_t version = league->query_integer("PRAGMA user_version"); version > kLeagueVersion)
    return fail("{}: this league database has version {}, and the newest that this program knows is {}",
                printable(path), version, kLeagueVersion);
  if (league_setting(*league, "promotion") == "true")
    return fail("{}: its games are of the Promotion variant, which has no books", printable(path));
  return league->status().map([&] { return std::move(*league); });
}

/// `row` is one of `kNextLeagueGame`.
template <Game G>
Result<Record<G>> league_record(const store::Statement& row, store::Statement& moves, std::string_view event) {
  Result<Position<G>> pos = row.text(4).empty() ? Position<G>::start() : parse_position<G>(row.text(4));
  if (!pos) return fail(pos.error());
  Record<G> record{.result = parse_outcome(row.text(5)).value_or(Outcome::Ongoing), .start = pos->setup()};
  record.tags.set("Event", printable(event));
  record.tags.set("Date", printable(row.text(3)));
  record.tags.set(G::color_name(Color::White), printable(row.text(1)));
  record.tags.set("Black", printable(row.text(2)));
  NodeId last = kRoot;
  for (moves.bind(row.integer(0)); moves.step();) {
    const Result<typename G::Move> move = parse_legal_move(*pos, moves.text(0));
    if (!move) return fail(move.error());
    last = record.tree.add(last, *move);
    pos = pos->after(*move);
  }
  return record;
}

template <Game G>
void read_games_of(store::Database& league, const RecordSink& sink) {
  const std::string event = league_setting(league, "event");
  store::Statement row = league.prepare(kNextLeagueGame);
  store::Statement moves = league.prepare("SELECT move FROM moves WHERE game = ? ORDER BY ply");
  for (std::int64_t number = 0; row.bind(number).step();) {
    number = row.integer(0);
    RecordEntry entry{.index = std::size_t(number)};
    if (Result<Record<G>> record = league_record<G>(row, moves, event))
      entry.record = std::move(*record);
    else
      entry.faults.push_back({Severity::Error, {}, record.error().message});
    moves.reset();
    row.reset();
    if (!league.status() || !sink(std::move(entry))) return;
  }
}

}  // namespace

Result<> check_league_database(const std::string& path) {
  return open_league(path).map([](const store::Database& /*league*/) {});
}

Result<> read_league_games(const std::string& path, const RecordSink& sink) {
  return open_league(path).and_then([&](store::Database league) {
    const GameKind game = parse_game_kind(league_setting(league, "game")).value_or(GameKind::Xiangqi);
    with_game(game, [&]<Game G>() { read_games_of<G>(league, sink); });
    return league.status();
  });
}

}  // namespace chuhe::bookmaker
