#include "engine/train/loop/generations.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/core/translation.h"

namespace chuhe::train {
namespace {

constexpr std::string_view kLoopMigrations[] = {R"(
  CREATE TABLE loop (game TEXT NOT NULL);
  CREATE TABLE generations (
    number INTEGER PRIMARY KEY, parent INTEGER NOT NULL,
    seed INTEGER, masters INTEGER, games INTEGER, nodes INTEGER, data_window INTEGER, epochs INTEGER, batch INTEGER,
    match_games INTEGER, match_nodes INTEGER, positions INTEGER,
    wins INTEGER, draws INTEGER, losses INTEGER,
    pairs_0 INTEGER, pairs_1 INTEGER, pairs_2 INTEGER, pairs_3 INTEGER, pairs_4 INTEGER,
    rate REAL, decay REAL, result_share REAL, loss_before REAL, loss_after REAL,
    promoted INTEGER, elo REAL, elo_low REAL, elo_high REAL, saved TEXT);
)",
                                                R"(
  ALTER TABLE generations ADD COLUMN width INTEGER;
  ALTER TABLE generations ADD COLUMN attack_inputs INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE generations ADD COLUMN on_gpu INTEGER NOT NULL DEFAULT 0;
)"};
constexpr store::Schema kLoopSchema{msg("training database"), 0x43485452 /* CHTR */, kLoopMigrations};

constexpr std::int64_t kMaxCount = std::int64_t(1) << 40;

/// None if a value is not one that `save` could have written.
std::optional<Generation> read_generation(const store::Statement& row) {
  Generation generation{.number = row.integer(0),
                        .parent = row.integer(1),
                        .settings = {.seed = row.integer(2), .masters_hash = std::uint32_t(row.integer(3))}};
  GenerationSettings& settings = generation.settings;
  rating::Results& results = generation.results;
  TrainingOptions& training = settings.training;
  int column = 4;
  bool valid = generation.parent >= 0 && generation.parent < generation.number;
  const auto integer = [&](std::int64_t least, std::int64_t most) {
    const std::int64_t value = std::clamp(row.integer(column), least, most);
    valid &= value == row.integer(column++);
    return value;
  };
  const auto setting = [&] { return int(integer(1, 100'000'000)); };
  const auto fraction = [&] {
    const double value = row.real(column++);
    valid &= value >= 0 && value <= 1;
    return value;
  };
  const auto unless_null = [&](auto read) -> std::optional<decltype(read())> {
    if (!row.is_null(column)) return read();
    ++column;
    return std::nullopt;
  };
  settings.games = integer(1, kMaxCount);
  for (auto* value : {&settings.nodes, &settings.window}) *value = setting();
  for (auto* value : {&training.epochs, &training.batch_size}) *value = unless_null(setting);
  for (auto* value : {&settings.match_games, &settings.match_nodes}) *value = setting();
  for (auto* value : {&generation.positions, &results.wins, &results.draws, &results.losses})
    *value = integer(0, kMaxCount);
  for (std::int64_t& pairs : results.pairs) pairs = integer(0, kMaxCount);
  training.learning_rate = unless_null(fraction);
  training.weight_decay = fraction();
  training.result_share = unless_null(fraction);
  for (double* value : {&generation.loss_before, &generation.loss_after}) *value = fraction();
  generation.promoted = unless_null([&] { return row.integer(column++) != 0; });
  column += 4;  // the Elo and the time, which are for other readers
  training.width = unless_null([&] { return int(integer(engine::kWidthMultiple, engine::Network::kMaxWidth)); });
  valid &= training.width.value_or(0) % engine::kWidthMultiple == 0;
  for (bool* value : {&training.attack_inputs, &settings.on_gpu}) *value = integer(0, 1) != 0;
  return valid && results.games() == 2 * results.pair_count() ? std::optional(generation) : std::nullopt;
}

}  // namespace

Result<GenerationStore> GenerationStore::open(const std::string& path, store::Access access) {
  return store::Database::open(path, kLoopSchema, access).map([](store::Database database) {
    return GenerationStore(std::move(database));
  });
}

Result<> GenerationStore::set_game(std::string_view game) {
  database_.prepare("INSERT INTO loop SELECT ? WHERE NOT EXISTS (SELECT * FROM loop)").run(game);
  for (store::Statement stored = database_.prepare("SELECT game FROM loop"); stored.step();)
    if (stored.text(0) != game)
      return fail("{}: this loop trains {}; --game chooses", printable(database_.path()), in_quotes(stored.text(0)));
  return database_.status();
}

Result<std::vector<Generation>> GenerationStore::load() {
  std::vector<Generation> all;
  for (store::Statement row = database_.prepare("SELECT * FROM generations ORDER BY number"); row.step();) {
    const std::optional<Generation> generation = read_generation(row);
    if (!generation || generation->number != std::ssize(all) + 1 || (!all.empty() && !all.back().promoted))
      return fail("{}: generation {} is damaged", printable(database_.path()), row.integer(0));
    all.push_back(*generation);
  }
  return database_.status().map([&] { return all; });
}

Result<> GenerationStore::save(const Generation& generation) {
  const auto& [number, parent, settings, positions, loss_before, loss_after, results, promoted] = generation;
  const TrainingOptions& training = settings.training;
  const std::optional<rating::Estimate> estimate = rating::estimate(results);
  const auto elo = [&](double rating::Estimate::* part) {
    return estimate ? std::optional((*estimate).*part) : std::nullopt;
  };
  database_
      .prepare(
          "INSERT OR REPLACE INTO generations VALUES "
          "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, datetime(), "
          "?, ?, ?)")
      .run(number, parent, settings.seed, std::int64_t(settings.masters_hash), settings.games, settings.nodes,
           settings.window, training.epochs, training.batch_size, settings.match_games, settings.match_nodes, positions,
           results.wins, results.draws, results.losses, results.pairs[0], results.pairs[1], results.pairs[2],
           results.pairs[3], results.pairs[4], training.learning_rate, training.weight_decay, training.result_share,
           loss_before, loss_after, promoted, elo(&rating::Estimate::elo), elo(&rating::Estimate::low),
           elo(&rating::Estimate::high), training.width, training.attack_inputs, settings.on_gpu);
  return database_.status();
}

}  // namespace chuhe::train
