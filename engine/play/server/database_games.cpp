#include "engine/play/server/database_games.h"

#include <filesystem>

#include "common/collection/database/game_database.h"
#include "common/core/strings.h"

namespace chuhe::web_play {
namespace {

using collection::GameDatabase;

/// Each call opens the file anew, so tabs share nothing, and games that are indexed meanwhile are found.
class DatabaseGames final : public ReferenceGames {
 public:
  explicit DatabaseGames(std::string path) : path_(std::move(path)) {}

  std::string name() const override { return printable(std::filesystem::path(path_).filename().string()); }

  Result<FoundGames> find(const RecordFilter& filter, std::size_t from, std::size_t count) const override {
    Result<GameDatabase> database = GameDatabase::open(path_);
    if (!database) return fail(database.error());
    Result<collection::Hits> hits = database->search(filter);
    if (!hits) return fail(hits.error());
    const collection::HitOrder newest_first{collection::HitOrder::By::Fact, Fact::Date, true};
    if (const Result<> sorted = database->sort(hits->games, newest_first); !sorted) return fail(sorted.error());
    FoundGames found{hits->games.size()};
    for (std::size_t index = from; index < found.total && found.games.size() < count; ++index) {
      const collection::Hit& hit = hits->games[index];
      const Result<collection::StoredGame> stored = database->game(hit.number);
      const auto list = [](const auto& record) { return listed_game(record); };
      // A damaged game keeps its row, and says what is wrong when it is opened.
      found.games.push_back(
          {hit.number, std::max(hit.ply, 0), stored ? std::visit(list, stored->record) : ListedGame()});
    }
    return found;
  }

  Result<AnyRecord> game(std::size_t number) const override {
    return GameDatabase::open(path_)
        .and_then([&](GameDatabase database) { return database.game(collection::GameNumber(number)); })
        .map([](collection::StoredGame stored) { return std::move(stored.record); });
  }

  Result<ExploredMoves<Xiangqi>> explore(const RecordFilter& filter, const History<Xiangqi>& game,
                                         Notation notation) const override {
    return moves_in(filter, game, notation);
  }
  Result<ExploredMoves<Chess>> explore(const RecordFilter& filter, const History<Chess>& game,
                                       Notation notation) const override {
    return moves_in(filter, game, notation);
  }

 private:
  template <Game G>
  Result<ExploredMoves<G>> moves_in(const RecordFilter& filter, const History<G>& game, Notation notation) const {
    using Moves = collection::DatabaseMoves<G>;
    Result<GameDatabase> database = GameDatabase::open(path_);
    if (!database) return fail(database.error());
    const auto explored = [&](Moves moves) { return collection::explore(moves, game, {.notation = notation}); };
    if (filter.empty()) return explored(Moves(*database));
    return database->search(filter).and_then(
        [&](const collection::Hits& hits) { return explored(Moves(*database, hits.games)); });
  }

  std::string path_;
};

}  // namespace

Result<std::shared_ptr<const ReferenceGames>> open_database_games(const std::string& path) {
  if (const Result<GameDatabase> database = GameDatabase::open(path); !database) return fail(database.error());
  return std::make_shared<DatabaseGames>(path);
}

}  // namespace chuhe::web_play
