#include "league/tune/store.h"

#include <algorithm>
#include <cmath>

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "league/results/store.h"

namespace chuhe::league {
namespace {

constexpr std::string_view kTuningSteps[] = {R"(
  CREATE TABLE run (recipe TEXT NOT NULL);
  CREATE TABLE options (name TEXT PRIMARY KEY, start INTEGER NOT NULL, least INTEGER NOT NULL, most INTEGER NOT NULL,
                        value REAL NOT NULL);
  CREATE TABLE pairs (number INTEGER PRIMARY KEY, lead INTEGER NOT NULL);
  CREATE TABLE history (pairs INTEGER NOT NULL, name TEXT NOT NULL, value REAL NOT NULL);
)"};
constexpr store::Schema kTuningSchema{msg("tuning database"), 0x43485455 /* CHTU */, kTuningSteps};

constexpr std::int64_t kPointsOfHistory = 200;

/// The key of the first line in which two recipes differ. The engine's name and checksum may change, as in an event.
std::optional<std::string_view> first_change(std::string_view before, std::string_view now) {
  for (const auto& [one, other] : {std::pair(now, before), std::pair(before, now)}) {
    const std::vector<std::string_view> others = split(other, '\n');
    for (const std::string_view line : split(one, '\n'))
      if (const std::string_view key = line.substr(0, line.find('='));
          key != "checksum" && key != "name" && std::ranges::find(others, line) == others.end())
        return key;
  }
  return std::nullopt;
}

}  // namespace

Result<TuningStore> TuningStore::open(const std::string& path, std::string_view recipe,
                                      std::vector<TunedOption> options, std::int64_t pairs) {
  Result<store::Database> opened = store::Database::open(path, kTuningSchema, store::Access::Create);
  if (!opened) return fail(opened.error());
  Result<FileHandle> lock = lock_file(path, "r+be");
  if (!lock) return fail(lock.error());
  TuningStore run(std::move(*lock), std::move(*opened));
  store::Database& database = run.database_;
  database.become_sole_writer();
  database.begin();
  if (database.query_integer("SELECT count(*) FROM run") == 0) {
    database.prepare("INSERT INTO run VALUES (?)").run(recipe);
    for (const TunedOption& option : options)
      database.prepare("INSERT INTO options VALUES (?, ?, ?, ?, ?)")
          .run(option.name, option.start, option.least, option.most, option.value);
  }
  for (store::Statement stored = database.prepare("SELECT recipe FROM run"); stored.step();) {
    if (const auto key = first_change(stored.text(0), recipe))
      return fail("{}: its games were played with other settings ({}); name another database", printable(path),
                  printable(*key));
    run.engine_has_changed_ = stored.text(0) != recipe;
  }
  for (TunedOption& option : options) {
    store::Statement stored = database.prepare("SELECT value FROM options WHERE name = ?");
    option.value = stored.bind(option.name).step() ? stored.real(0) : NAN;
    if (database.status() && !(option.value >= double(option.least) && option.value <= double(option.most)))
      return fail("{}: the value of {} is damaged", printable(path), in_quotes(option.name));
  }
  run.options_ = std::move(options);
  run.played_.resize(pairs);
  for (store::Statement played = database.prepare("SELECT number FROM pairs"); played.step();)
    if (const std::int64_t number = played.integer(0); number >= 1 && number <= pairs) run.played_[number - 1] = true;
  if (const Result<> committed = database.commit(); !committed) return fail(committed.error());
  return run;
}

std::int64_t TuningStore::pairs_played() const { return std::count(played_.begin(), played_.end(), true); }

Result<> TuningStore::add(std::int64_t pair, int lead) {
  played_[pair] = true;
  const std::int64_t count = pairs_played();
  const bool is_noted = count % std::max<std::int64_t>(std::ssize(played_) / kPointsOfHistory, 1) == 0;
  database_.begin();
  database_.prepare("INSERT INTO pairs VALUES (?, ?)").run(pair + 1, lead);
  for (const TunedOption& option : options_) {
    database_.prepare("UPDATE options SET value = ? WHERE name = ?").run(option.value, option.name);
    if (is_noted) database_.prepare("INSERT INTO history VALUES (?, ?, ?)").run(count, option.name, option.value);
  }
  return database_.commit();
}

}  // namespace chuhe::league
