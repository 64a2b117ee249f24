#include "league/results/store.h"

#include <filesystem>

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/system/file_system.h"
#include "common/system/paths.h"

namespace chuhe::league {
namespace {

namespace fs = std::filesystem;
using Kind = client::Score::Kind;

constexpr std::string_view kSteps[] = {R"(
CREATE TABLE settings(key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE engines(id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE engine_settings(engine INTEGER NOT NULL REFERENCES engines, setting TEXT NOT NULL);
CREATE TABLE openings(id INTEGER PRIMARY KEY, fen TEXT NOT NULL, moves TEXT NOT NULL);
CREATE TABLE games(
  id INTEGER PRIMARY KEY, number INTEGER NOT NULL UNIQUE, pair INTEGER NOT NULL, round INTEGER NOT NULL,
  red INTEGER NOT NULL REFERENCES engines, black INTEGER NOT NULL REFERENCES engines,
  opening INTEGER NOT NULL REFERENCES openings, result TEXT NOT NULL, termination TEXT NOT NULL, reason TEXT NOT NULL,
  started TEXT NOT NULL, plies INTEGER NOT NULL, red_scale REAL NOT NULL, black_scale REAL NOT NULL);
CREATE TABLE moves(
  game INTEGER NOT NULL REFERENCES games(number), ply INTEGER NOT NULL, move TEXT NOT NULL, score INTEGER,
  score_kind TEXT, depth INTEGER, nodes INTEGER, elapsed_us INTEGER, clock_ms INTEGER,
  PRIMARY KEY(game, ply)) WITHOUT ROWID;
)"};
constexpr store::Schema kSchema{msg("league database"), 0x43484C47 /* CHLG */, kSteps};

constexpr std::int64_t kGamesPerRead = 1000;

constexpr std::string_view kScoreKinds[] = {"cp", "mate", "rule"};
constexpr std::string_view kSelectGames =
    "SELECT id, number, result, termination, reason, started, plies, red_scale, black_scale FROM games ";

template <class Duration>
std::optional<std::int64_t> count_of(const std::optional<Duration>& time) {
  return time ? std::optional<std::int64_t>(time->count()) : std::nullopt;
}

/// Some thousand years in microseconds: beyond any clock, and safe to round and convert.
constexpr std::int64_t kLongestStoredTime = std::int64_t(1) << 55;

bool is_time(std::int64_t count) { return count >= -kLongestStoredTime && count <= kLongestStoredTime; }

template <class T>
std::optional<T> optional_column(const store::Statement& row, int column) {
  return row.is_null(column) ? std::nullopt : std::optional(T(row.integer(column)));
}

}  // namespace

Result<FileHandle> lock_file(const std::string& path, const char* mode) {
  Result<FileHandle> file = open_file(path, mode);
  if (file && !try_lock_file(file->get())) return fail("{}: another league is writing it", printable(path));
  return file;
}

Store::Store(FileHandle lock, store::Database database)
    : lock_(std::move(lock)),
      database_(std::move(database)),
      insert_game_(database_.prepare("INSERT INTO games VALUES(NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")),
      insert_move_(database_.prepare("INSERT INTO moves VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?)")),
      select_moves_(database_.prepare("SELECT move, score, score_kind, depth, nodes, elapsed_us, clock_ms FROM moves "
                                      "WHERE game = ? ORDER BY ply")) {}

Store::~Store() {
  // At rest it is one file, which can be copied, and read in a folder that cannot be written.
  if (lock_ && !in_transaction_ && database_.check_file())
    database_.execute("PRAGMA busy_timeout = 100; PRAGMA journal_mode = DELETE");
}

Result<> Store::create(const std::string& path, const Settings& settings, const std::function<Result<>(Store&)>& fill) {
  std::error_code error;
  const fs::path target(path);
  if (path.empty() || path == "-") return fail("a database needs the name of a file");
  if (fs::exists(fs::symlink_status(target, error))) return fail("{}: it exists already", printable(path));
  if (target.has_parent_path()) fs::create_directories(target.parent_path(), error);
  const std::string draft = path_text(target.parent_path() / ('.' + target.filename().string() + ".part"));
  const Result<FileHandle> lock = lock_file(draft, "abe");
  if (!lock) return fail("{}: {}", printable(path), lock.error().message.substr(lock.error().message.rfind(": ") + 2));
  // The journal of a database that was deleted would be applied to the new one.
  for (const std::string& stale : {draft + "-journal", path + "-journal", path + "-wal", path + "-shm"})
    fs::remove(stale, error);
  fs::resize_file(draft, 0, error);

  Result<> done = store::Database::open(draft, kSchema, store::Access::Create).and_then([&](store::Database database) {
    Store store({}, std::move(database));
    *store.settings_ = settings;
    store.database_.begin();
    store.in_transaction_ = true;
    return store.save_settings().and_then([&] { return fill ? fill(store) : Result<>(); }).and_then([&] {
      return store.database_.commit();
    });
  });
  if (done) done = replace_file(draft, path);
  if (!done) fs::remove(draft, error);
  return done;
}

Result<Store> Store::open(const std::string& path, FileHandle lock, store::Access access) {
  Result<store::Database> database = store::Database::open(path, kSchema, access);
  if (!database) return fail(database.error());
  Store store(std::move(lock), std::move(*database));
  if (const Result<> loaded = store.load_settings(); !loaded) return fail(loaded.error());
  if (!store.lock_) return store;
  // Shards lie in folders that machines share, and WAL needs memory that all of a file's users share.
  store.database_.execute(fmt::format("PRAGMA journal_mode = {}; PRAGMA synchronous = NORMAL",
                                      store.settings().shard.is_given ? "DELETE" : "WAL"));
  store.database_.become_sole_writer();
  return store.database_.status().map([&] { return std::move(store); });
}

Result<Store> Store::read(const std::string& path) {
  // Only a writer can roll back the journal that a kill may have left.
  std::error_code ignored;
  const bool needs_repair = fs::exists(path + "-journal", ignored);
  return open(path, {}, needs_repair ? store::Access::Write : store::Access::Read);
}

Result<Store> Store::write(const std::string& path) {
  return lock_file(path, "r+be").and_then([&](FileHandle lock) {
    return open(path, std::move(lock), store::Access::Write);
  });
}

Result<> Store::save_settings() {
  for (const auto& [key, value] : to_list(*settings_))
    database_.prepare("INSERT INTO settings VALUES(?, ?)").run(key, value);
  int id = 0;
  for (const Player& player : settings_->players) {
    database_.prepare("INSERT INTO engines VALUES(?, ?)").run(++id, player.engine.name);
    for (const std::string& word : to_words(player))
      database_.prepare("INSERT INTO engine_settings VALUES(?, ?)").run(id, word);
  }
  store::Statement insert = database_.prepare("INSERT INTO openings VALUES(NULL, ?, ?)");
  for (const Opening& opening : settings_->openings) insert.run(opening.fen, opening.moves);
  return database_.status();
}

Result<> Store::load_settings() {
  const std::string file = printable(database_.path());
  for (store::Statement row = database_.prepare("SELECT key, value FROM settings"); row.step();)
    if (const Result<> set = apply_setting(*settings_, {std::string(row.text(0)), std::string(row.text(1))}); !set)
      return fail("{}: damaged setting {}: {}", file, printable(row.text(0)), set.error().message);
  store::Statement words_of = database_.prepare("SELECT setting FROM engine_settings WHERE engine = ? ORDER BY rowid");
  for (store::Statement engine = database_.prepare("SELECT id FROM engines ORDER BY id"); engine.step();) {
    std::vector<std::string> words;
    for (words_of.bind(engine.integer(0)); words_of.step();) words.emplace_back(words_of.text(0));
    Result<Player> player = parse_player(words);
    if (!player) return fail("{}: damaged engine: {}", file, player.error().message);
    settings_->players.push_back(std::move(*player));
  }
  settings_->openings.clear();
  for (store::Statement row = database_.prepare("SELECT fen, moves FROM openings ORDER BY id"); row.step();)
    settings_->openings.push_back({std::string(row.text(0)), std::string(row.text(1))});
  if (Result<> status = database_.status(); !status) return status;
  if (settings_->openings.empty()) return fail("{}: damaged openings: there is none", file);
  const Result<> valid = validate(*settings_);
  return valid ? valid : fail("{}: damaged settings: {}", file, valid.error().message);
}

Result<> Store::extend(const Settings& longer) {
  database_.begin();
  database_.prepare("UPDATE settings SET value = ? WHERE key = 'games'").run(std::to_string(longer.games));
  for (const Opening& opening : std::span(longer.openings).subspan(settings_->openings.size()))
    database_.prepare("INSERT INTO openings VALUES(NULL, ?, ?)").run(opening.fen, opening.moves);
  settings_->games = longer.games;
  settings_->openings = longer.openings;
  return database_.commit();
}

void Store::insert(const PlayedGame& game) {
  const Pairing& pairing = game.pairing;
  insert_game_.run(pairing.number + 1, pairing.pair + 1, pairing.round + 1, pairing.players[Color::Red] + 1,
                   pairing.players[Color::Black] + 1, pairing.opening + 1, to_string(game.ending.outcome),
                   to_string(game.ending.termination), game.ending.reason, game.started, game.plies,
                   game.scales[Color::Red], game.scales[Color::Black]);
  int ply = 0;
  for (const PlayedMove& move : game.moves) {
    const auto& score = move.score;
    insert_move_.run(pairing.number + 1, ++ply, move.move, score ? std::optional(score->value) : std::nullopt,
                     score ? std::optional(kScoreKinds[int(score->kind)]) : std::nullopt, move.depth, move.nodes,
                     count_of(move.elapsed), count_of(move.clock));
  }
}

Result<> Store::add(const PlayedGame& game) {
  // A commit without WAL waits for the disk several times, which can take longer than a game.
  if (lock_ && settings_->shard.is_given) {
    unsaved_.push_back(game);
    return {};
  }
  if (!in_transaction_) database_.begin();
  insert(game);
  return in_transaction_ ? database_.status() : database_.commit();
}

Result<> Store::checkpoint() {
  if (!unsaved_.empty()) {
    database_.begin();
    for (const PlayedGame& game : std::exchange(unsaved_, {})) insert(game);
    return database_.commit();
  }
  if (database_.check_file()) database_.execute("PRAGMA wal_checkpoint(PASSIVE)");
  return database_.status();
}

Result<> Store::visit_games(store::Statement query, const Visitor& visit) {
  const Schedule schedule(*settings_);
  while (query.step()) {
    const std::int64_t number = query.integer(1);
    const std::optional<Outcome> outcome = parse_outcome(query.text(2));
    const std::optional<Termination> termination = parse_termination(query.text(3));
    if (number < 1 || number > schedule.size() || !outcome || outcome == Outcome::Ongoing || !termination)
      return fail("{}: game {} is damaged", printable(database_.path()), number);
    PlayedGame game{.pairing = schedule[number - 1],
                    .ending = {*outcome, *termination, printable(query.text(4))},
                    .started = printable(query.text(5)),
                    .plies = int(query.integer(6)),
                    .scales = {query.real(7), query.real(8)}};
    if (Result<> visited = visit(game); !visited) return visited;
  }
  return database_.status();
}

Result<> Store::for_each_game(const Visitor& visit, const GameFilter& filter, std::int64_t skipped, std::int64_t most) {
  // No read stays open during a visit, which may wait for a pipe: it would hold up the writer of a shard.
  std::int64_t first = INT64_MIN;
  for (std::int64_t left = most; left > 0; left -= kGamesPerRead) {
    store::Statement query = database_.prepare(
        fmt::format("{} WHERE number >= ? AND {} ORDER BY number LIMIT ? OFFSET ?", kSelectGames, filter.sql()));
    query.bind(first, std::min(left, kGamesPerRead), std::exchange(skipped, 0));
    std::vector<PlayedGame> games;
    Result<> done = visit_games(std::move(query), [&](PlayedGame& game) {
      first = game.pairing.number + 2;
      games.push_back(std::move(game));
      return Result<>();
    });
    for (std::size_t i = 0; i < games.size() && done; ++i) done = visit(games[i]);
    if (!done || std::ssize(games) < kGamesPerRead) return done;
  }
  return {};
}

Result<std::int64_t> Store::count_games(const GameFilter& filter) {
  const std::int64_t count = database_.query_integer("SELECT count(*) FROM games WHERE " + filter.sql());
  return database_.status().map([&] { return count; });
}

Result<> Store::for_each_new_game(const Visitor& visit) {
  const std::int64_t newest = database_.query_integer("SELECT max(id) FROM games");
  store::Statement query = database_.prepare(fmt::format("{} WHERE id > ? AND id <= ? ORDER BY id", kSelectGames));
  query.bind(std::exchange(last_seen_, newest), newest);
  return visit_games(std::move(query), visit);
}

Result<std::optional<PlayedGame>> Store::find_game(std::int64_t number) {
  store::Statement query = database_.prepare(fmt::format("{} WHERE number = ?", kSelectGames));
  query.bind(number + 1);
  std::optional<PlayedGame> found;
  return visit_games(std::move(query), [&](PlayedGame& game) { return load_moves(found.emplace(game)); }).map([&] {
    return std::move(found);
  });
}

Result<> Store::load_moves(PlayedGame& game) {
  store::Statement& row = select_moves_;
  for (row.bind(game.pairing.number + 1); row.step();) {
    if (!is_time(row.integer(5)) || !is_time(row.integer(6))) {
      row.reset();
      return fail("{}: game {} is damaged: the time of move {} is out of range", printable(database_.path()),
                  game.pairing.number + 1, game.moves.size() + 1);
    }
    PlayedMove& move = game.moves.emplace_back(PlayedMove{.move = std::string(row.text(0)),
                                                          .depth = optional_column<int>(row, 3),
                                                          .nodes = row.optional_integer(4),
                                                          .elapsed = optional_column<std::chrono::microseconds>(row, 5),
                                                          .clock = optional_column<milliseconds>(row, 6)});
    if (const auto* const kind = std::ranges::find(kScoreKinds, row.text(2)); kind != std::end(kScoreKinds))
      move.score = {Kind(kind - std::begin(kScoreKinds)), int(row.integer(1) % 10'000'000)};
  }
  if (database_.status() && std::ssize(game.moves) != game.plies)
    return fail("{}: game {} is damaged: it has {} of its {} moves", printable(database_.path()),
                game.pairing.number + 1, game.moves.size(), game.plies);
  return database_.status();
}

Result<Standings> Store::standings() {
  Standings standings(*settings_);
  const Result<> read = for_each_game([&](const PlayedGame& game) {
    standings.add(game);
    return Result<>();
  });
  return read.map([&] { return std::move(standings); });
}

}  // namespace chuhe::league
