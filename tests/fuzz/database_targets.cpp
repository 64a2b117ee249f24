// The formats that SQLite holds. Its own pages are not ours to test, so an input changes the cells of a sound file.

#include "bookmaker/cli/commands.h"
#include "bookmaker/growth/scored_graph.h"
#include "common/collection/database/packed_record.h"
#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/record/writer.h"
#include "common/store/database.h"
#include "engine/train/loop/plot.h"
#include "league/cli/commands.h"
#include "league/report/site.h"
#include "league/tune/store.h"
#include "tests/fuzz/harness.h"
#include "treeview/cli/commands.h"
#include "treeview/server/site.h"
#include "xqftools/commands.h"

namespace chuhe::fuzz {
namespace {

constexpr std::string_view kEdges[] = {"null",
                                       "",
                                       "0",
                                       "1",
                                       "2",
                                       "3",
                                       "-1",
                                       "255",
                                       "65536",
                                       "2147483647",
                                       "-2147483648",
                                       "4294967296",
                                       "9223372036854775807",
                                       "-9223372036854775808",
                                       "1e999",
                                       "-1e300"};

struct Column {
  std::string table;
  std::string name;
  std::string key;  ///< the columns that tell the table's rows apart
};

/// A sound database to make changed copies of.
class Specimen {
 public:
  /// A file of tests/stored.
  explicit Specimen(std::string_view name) : Specimen(std::in_place, stored(name)) {}
  Specimen(std::in_place_t /*tag*/, std::string bytes) : bytes_(std::move(bytes)) {
    store::Database database = open(as_file("specimen.db", bytes_));
    store::Statement row = database.prepare(
        "SELECT t.name, c.name, coalesce((SELECT group_concat(name) FROM pragma_table_info(t.name) WHERE pk), 'rowid') "
        "FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' ORDER BY t.name, c.cid");
    while (row.step())
      columns_.push_back({std::string(row.text(0)), std::string(row.text(1)), std::string(row.text(2))});
    require(!columns_.empty(), "the stored database has tables");
  }

  /// Each line has a byte for the column, a byte for the row from the last, and the value. A value of one byte picks a
  /// number at some edge, or null; without a value the row is deleted. Gives the copy's path.
  std::string changed(std::string_view lines) const {
    constexpr std::size_t kMostChanges = 12;
    std::string path = as_file("changed.db", bytes_);
    store::Database database = open(path);
    std::vector<std::string_view> changes = split(lines, '\n');
    changes.resize(std::min(changes.size(), kMostChanges));
    for (const std::string_view line : changes) {
      if (line.size() < 2) continue;
      const auto& [table, name, key] = columns_[std::uint8_t(line[0]) % columns_.size()];
      const std::string row = fmt::format(
          "({0}) = (SELECT {0} FROM {1} LIMIT 1 OFFSET (SELECT max(0, count(*) - 1 - {2} % max(1, count(*))) FROM "
          "{1}))",
          key, table, std::uint8_t(line[1]));
      if (line.size() == 2)
        database.execute(fmt::format("DELETE FROM {} WHERE {}", table, row));
      else
        database.prepare(fmt::format("UPDATE OR IGNORE {} SET \"{}\" = nullif(?, 'null') WHERE {}", table, name, row))
            .run(line.size() == 3 ? kEdges[std::uint8_t(line[2]) % std::size(kEdges)] : line.substr(2));
    }
    return path;
  }

 private:
  static store::Database open(const std::string& path) {
    store::Database database = store::Database::open_unchecked(path, store::Access::Write).value();
    database.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    return database;
  }

  std::string bytes_;
  std::vector<Column> columns_;
};

bool read_obk(std::string_view changes) {
  static const Specimen book("xiangqi.obk");
  const std::string path = book.changed(changes);
  return run_command(bookmaker::tree_command(), {path}) &&
         run_command(bookmaker::convert_command(), {path, "--gaps", "0", "-o", free_path("converted.dat")});
}

bool read_statistics(std::string_view changes) {
  static const Specimen statistics("xiangqi-statistics.db");
  const std::string path = statistics.changed(changes);
  const std::string book = free_path("cut.dat");
  const bool cut = run_command(bookmaker::build_command(), {"--stats", path, "-o", book});
  require(!cut || run_command(bookmaker::probe_command(), {book}), "a book that was cut can be read");
  return run_command(bookmaker::explore_command(), {path, "--examples", "4"}) && cut;
}

/// The stored statistics, with scores along a line that ends in a cycle.
std::string grown_statistics() {
  const std::string path = as_file("grown.db", stored("xiangqi-statistics.db"));
  const auto statistics = bookmaker::StatisticsDatabase::open(path, store::Access::Write).value();
  auto graph = bookmaker::ScoredGraph<Xiangqi>::load(*statistics).value();
  const auto game = play_moves(Position<Xiangqi>::start(), split_words("h2e2 h9g7 a0a1 a9a8 a1a0 a8a9")).value();
  for (int ply = 0; ply < game.plies(); ++ply) {
    const Position<Xiangqi> pos = bookmaker::canonical_position(game.at(ply));
    graph.add_choice(graph.add(pos, {.key = book::canonical_key(pos), .is_root = ply == 0}),
                     bookmaker::turned_to(pos, game.at(ply), game.at(ply + 1).last_move()), ply);
  }
  graph.back_up();
  require(graph.save().has_value(), "scores can be stored");
  return read_file(path, 1 << 20).value();
}

bool read_scores(std::string_view changes) {
  static const Specimen statistics(std::in_place, grown_statistics());
  const std::string path = statistics.changed(changes);
  const std::string book = free_path("scored.obk");
  return run_command(bookmaker::explore_command(), {path}) &&
         run_command(bookmaker::build_command(), {"--stats", path, "--positions", "4", "-o", book}) &&
         run_command(bookmaker::tree_command(), {book, "--stats", path}) &&
         run_command(bookmaker::holes_command(), {book, "--stats", path}) &&
         run_command(bookmaker::merge_command(), {path, "-o", free_path("merged.db")});
}

bool read_league(std::string_view changes) {
  static const Specimen event("xiangqi-league.db");
  const std::string path = event.changed(changes);
  run_command(bookmaker::build_command(), {"--learn", path, "-o", free_path("learnt.dat")});
  if (!run_command(league::report_command(), {path})) return false;
  league::LiveSite live(path);
  return run_command(league::export_command(), {path}) && send_requests(live.site(), kLeagueRequests);
}

/// The input's length picks the tree.
bool read_tree(std::string_view changes) {
  static const Specimen trees[] = {Specimen("trace.db"), Specimen("probe.db")};
  static const cli::Program program = treeview::program();
  const std::string path = trees[changes.size() % 2].changed(changes);
  const auto tree = treeview::Tree::open(path, Notation::Chinese);
  if (!is_sound(tree)) return false;
  send_requests(treeview::make_site(**tree, 1), kTreeRequests);
  static const std::string sound[] = {as_file("trace.db", stored("trace.db")), as_file("probe.db", stored("probe.db"))};
  return run_command(program, {"show", path, "--levels", "3"}) && run_command(program, {"why", path}) &&
         run_command(program, {"stats", path}) && run_command(program, {"export", path, "--to", "pgn"}) &&
         run_command(program, {"diff", path, sound[changes.size() % 2]});
}

bool read_tuning(std::string_view changes) {
  static const Specimen run("tuning.db");
  static const std::string recipe = [] {
    store::Database sound = store::Database::open_unchecked(run.changed(""), store::Access::Read).value();
    store::Statement row = sound.prepare("SELECT recipe FROM run");
    return std::string(row.step() ? row.text(0) : "");
  }();
  auto store = league::TuningStore::open(run.changed(changes), recipe, {{"Skill Level", 10, 0, 20, 10}}, 4);
  if (!is_sound(store)) return false;
  const std::int64_t value = league::perturb(store->options(), {.pairs = 4}, 3).values[0][0];
  require(value >= 0 && value <= 20, "a value is within its range");
  return true;
}

bool read_loop(std::string_view changes) {
  static const Specimen loop("loop.db");
  auto store = train::GenerationStore::open(loop.changed(changes), store::Access::Read);
  const auto generations = store.and_then(&train::GenerationStore::load);
  if (!is_sound(generations) || generations->empty()) return false;
  const std::string plot = train::plot_generations(*generations);
  require(plot.find("nan") == std::string::npos && plot.find("inf") == std::string::npos, "a plot has only numbers");
  return true;
}

std::string game_database() {
  const std::string path = free_path("indexed.db");
  require(run_command(xqftools::program(), {"index", as_file("a.pgn", stored("xiangqi.pgn")),
                                            as_file("b.pgn", stored("chess.pgn")), "-q", "-j1", "-o", path}),
          "the stored games can be indexed");
  return read_file(path, 1 << 24).value();
}

bool use_game_database(const std::string& path) {
  static const cli::Program program = xqftools::program();
  static const std::string games = as_file("more.pgn", stored("xiangqi.pgn") + "\n[Red \"a\"] 1. a0a1 *");
  const std::vector<std::string> lines[] = {
      {"find", path, "--player", "a", "--date", "1900..", "--sort", "date"},
      {"find", path, "--material", "RRNNCCAABBP*-RRNNCCAABBP*", "--pieces", "Ke0", "--json"},
      {"find", path, "--comment", "a", "--csv"},
      {"explore", path, "--levels", "3"},
      {"explore", path, "--fen", "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b"},
      {"convert", path},
      {"annotate", games, "--reference", path, "--no-engine"},
      {"index", games, "-o", path}};
  bool sound = true;
  for (std::vector<std::string> words : lines) {
    words.insert(words.end(), {"-q", "-j1"});
    sound &= run_command(program, words);
  }
  return sound;
}

bool read_game_cells(std::string_view changes) {
  static const Specimen games(std::in_place, game_database());
  return use_game_database(games.changed(changes));
}

/// The first byte picks a kind of run, and the others become the data of every run of that kind.
bool read_index_runs(std::string_view bytes) {
  static const std::string sound = game_database();
  const std::string path = as_file("runs.db", sound);
  if (!bytes.empty()) {
    store::Database database = store::Database::open_unchecked(path, store::Access::Write).value();
    database.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    // The column of results is read first, so damage to it would hide all other.
    database.prepare("UPDATE runs SET data = ? WHERE kind = ? AND (kind, slot) != (3, 5)")
        .run(store::Blob{bytes.substr(1)}, bytes[0] & 3);
  }
  return use_game_database(path);
}

bool read_packed_record(std::string_view bytes) {
  const std::optional<AnyRecord> record = collection::unpack_record(bytes);
  if (!record) return false;
  const std::string packed = collection::pack_record(*record);
  require_equal(collection::pack_record(collection::unpack_record(packed).value()), packed, "a record packs back");
  for (const OutputFormat format : {OutputFormat::Pgn, OutputFormat::Json})
    if (const auto written = write_record(*record, {.format = format}); is_sound(written)) require_utf8(written->bytes);
  return true;
}

Seeds packed_seeds() {
  Seeds seeds;
  store::Database database =
      store::Database::open_unchecked(as_file("seeds.db", game_database()), store::Access::Read).value();
  for (store::Statement row = database.prepare("SELECT record FROM games"); row.step();)
    seeds.emplace_back(row.blob(0));
  return seeds;
}

Seeds unchanged() { return {"", "\n"}; }

}  // namespace

Targets database_targets() {
  return {{"obk", read_obk, unchanged},
          {"book-statistics", read_statistics, unchanged},
          {"book-scores", read_scores, unchanged},
          {"game-database", read_game_cells, unchanged},
          {"game-index", read_index_runs, [] { return Seeds{"", "\2\1"}; }},
          {"packed-record", read_packed_record, packed_seeds},
          {"league-database", read_league, unchanged},
          {"run-databases",
           [](auto changes) { return changes.size() % 2 == 0 ? read_tuning(changes) : read_loop(changes); }, unchanged},
          {"tree-database", read_tree, unchanged}};
}

}  // namespace chuhe::fuzz
