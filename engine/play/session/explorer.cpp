#include "engine/play/session/explorer.h"

#include "common/collection/game_list.h"
#include "common/record/filters/typed_search.h"

namespace chuhe::web_play {
namespace {

/// With a side, the first name that was typed is that side's player.
Result<RecordFilter> typed_filter(const Parameters& given) {
  return parse_typed_search(given.text("text")).map([&](RecordFilter filter) {
    if (!given.text("side").empty() && !filter.keywords.empty())
      (given.text("side") == "1" ? filter.black_players : filter.first_players).push_back(filter.keywords.front());
    return filter;
  });
}

template <Game G>
Result<ExploredMoves<G>> explore_chapters(Library& library, const History<G>& game, Notation notation) {
  collection::GameList<G> games;
  for (const Chapter& chapter : library.chapters())
    if (const auto* record = std::get_if<Record<G>>(&chapter.record)) games.add(*record);
  return collection::explore(games, game, {.notation = notation});
}

template <Game G>
Result<ExploredMoves<G>> explore_source(Desk& desk, const History<G>& game, const Call& call) {
  if (call.parameters.text("source") == "library") return explore_chapters(desk.library(), game, call.notation);
  return desk.database().and_then([&](const ReferenceGames* database) {
    return typed_filter(call.parameters).and_then([&](const RecordFilter& filter) {
      return database->explore(filter, game, call.notation);
    });
  });
}

}  // namespace

Result<> explore_games(Desk& desk, const Call& call) {
  const auto explore = [&]<class G>(const Session<G>& session) -> Result<> {
    call.reply["moves"] = json::array();
    const Result<History<G>> game = session.cursor().history();
    if (!game || session.practice()) return {};
    return explore_source(desk, *game, call).map([&](const ExploredMoves<G>& moves) {
      call.reply["moves"] = explored_json(moves);
    });
  };
  return std::visit(explore, desk.library().session());
}

Result<> find_games(const Desk& desk, const Call& call) {
  const Parameters& given = call.parameters;
  const Result<const ReferenceGames*> database = desk.database();
  if (!database) return fail(database.error());
  Result<RecordFilter> filter = typed_filter(given);
  if (!filter) return fail(filter.error());
  if (given.flag("here"))
    std::visit([&](const auto& session) { filter->positions = {session.cursor().diagram().setup()}; },
               desk.library().session());
  return (*database)->find(*filter, given.number("from"), given.number("count")).map([&](const FoundGames& found) {
    json::array rows;
    for (const FoundGame& game : found.games) {
      json::object row = to_json(game.listed);
      row["id"] = std::to_string(game.number);
      row["ply"] = game.ply;
      rows.push_back(std::move(row));
    }
    call.reply["total"] = found.total;
    call.reply["games"] = std::move(rows);
  });
}

}  // namespace chuhe::web_play
