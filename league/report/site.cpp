#include "league/report/site.h"

#include "common/core/strings.h"
#include "league/report/json.h"

namespace chuhe::embedded {
web::Assets league_assets();
}

namespace chuhe::league {
namespace {

constexpr const char* kHomePage = "/league/page/index.html";
constexpr std::size_t kMostShownBoards = 32;

Result<> append_item(std::string& list, const Result<std::string>& item) {
  return item.map([&](const std::string& text) { list.append(list.empty() ? "" : ",").append(text); });
}

}  // namespace

web::Site LiveSite::site() {
  const auto route = [this](const char* path, auto answer) {
    return web::Route{web::Method::Get, path, [this, answer](const web::Request& request) {
                        const std::scoped_lock lock(store_mutex_);
                        if (const Result<> fresh = refresh(); !fresh)
                          return web::error_response(503, fresh.error().message);
                        const Result<std::string> text = answer(request);
                        return text ? web::json_response(*text) : web::error_response(404, text.error().message);
                      }};
  };
  return {embedded::league_assets(),
          kHomePage,
          {route("/api/state", [this](const web::Request&) { return state(); }),
           route("/api/games", [this](const web::Request& request) { return games(request); }),
           route("/api/game", [this](const web::Request& request) { return game(request); })}};
}

void LiveSite::show(int board, const PlayedGame* game) {
  const std::scoped_lock lock(boards_mutex_);
  if (game == nullptr) {
    boards_.erase(board);
    return;
  }
  PlayedGame& shown = boards_.try_emplace(board, *game).first->second;
  shown.moves.insert(shown.moves.end(), game->moves.begin() + std::ssize(shown.moves), game->moves.end());
  shown.scales = game->scales;
}

Result<> LiveSite::refresh() {
  if (!store_) {
    Result<Store> store = Store::read(database_);
    if (!store) return fail(store.error());
    standings_.emplace(store_.emplace(std::move(*store)).settings());
  }
  Result<> read = store_->for_each_new_game([&](const PlayedGame& game) {
    standings_->add(game);
    return Result<>();
  });
  if (!read) store_.reset();  // it remembers its fault
  return read;
}

Result<std::string> LiveSite::state() {
  std::vector<PlayedGame> running;
  {
    const std::scoped_lock lock(boards_mutex_);
    for (const auto& [board, game] : boards_)
      if (running.size() < kMostShownBoards) running.push_back(game);
  }
  std::string list;
  for (const PlayedGame& game : running)
    if (const Result<> added = append_item(list, json_game(store_->settings(), game)); !added)
      return fail(added.error());
  Standings standings = *standings_;
  if (running.empty()) standings.skip_missing_pairs();
  return fmt::format(R"({{"report":{},"running":[{}]}})", json_report(standings), list);
}

Result<std::string> LiveSite::games(const web::Request& request) {
  const Result<std::int64_t> skipped = parse_integer(request.parameter("skip"), 0, kMostGames);
  const Result<std::int64_t> count = parse_integer(request.parameter("count"), 0, kGamesPerPage);
  if (!skipped || !count) return fail((skipped ? count : skipped).error());
  std::string list;
  const auto add = [&](const PlayedGame& game) { return append_item(list, json_summary(game)); };
  return store_->for_each_game(add, *skipped, *count).map([&] { return '[' + list + ']'; });
}

Result<std::string> LiveSite::game(const web::Request& request) {
  return parse_integer(request.parameter("number"), 1, kMostGames).and_then([&](std::int64_t number) {
    return store_->find_game(number - 1).and_then([&](const std::optional<PlayedGame>& found) -> Result<std::string> {
      if (!found) return fail("game {} has not been played", number);
      return json_game(store_->settings(), *found);
    });
  });
}

std::int64_t page_count(const Standings& standings) {
  return std::max<std::int64_t>(1, (standings.games() + kGamesPerPage - 1) / kGamesPerPage);
}

std::string page_name(std::int64_t page) { return page == 0 ? "index.html" : fmt::format("games-{}.html", page + 1); }

Result<std::string> static_page(Store& store, const Standings& standings, std::int64_t page, std::int64_t count) {
  std::string list;
  const auto add = [&](PlayedGame& game) {
    return store.load_moves(game).and_then([&] { return append_item(list, json_game(store.settings(), game)); });
  };
  const auto link = [&](std::int64_t other) { return other >= 0 && other < count ? page_name(other) : ""; };
  return store.for_each_game(add, page * kGamesPerPage, kGamesPerPage).and_then([&] {
    return web::standalone_page(embedded::league_assets(), kHomePage,
                                fmt::format(R"({{"report":{},"games":[{}],"earlier":"{}","later":"{}"}})",
                                            json_report(standings), list, link(page - 1), link(page + 1)));
  });
}

}  // namespace chuhe::league
