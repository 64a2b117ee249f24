#include "league/report/site.h"

#include <filesystem>

#include "common/core/checksum.h"
#include "common/core/strings.h"
#include "league/report/json.h"

namespace chuhe::league {
namespace {

constexpr std::size_t kMostShownBoards = 32;
constexpr std::int64_t kMostListedGames = 500;
constexpr std::size_t kMostWatchers = 1000;
/// The server sets the pace of a page's requests, since a browser slows the timers of a hidden tab to one a minute.
constexpr milliseconds kPollInterval{400};
constexpr std::string_view kActivityNames[] = {"serving", "playing", "finished", "stopped"};

}  // namespace

web::Site LiveSite::site() {
  const auto route = [this](const char* path, Answer answer) {
    return web::Route{web::Method::Get, path,
                      [this, answer](const web::Request& request) { return respond(answer, request); }};
  };
  return {embedded::league_assets(),
          kHomePage,
          {{web::Method::Get, "/api/state", [this](const web::Request& request) { return poll(request); }},
           route("/api/games", &LiveSite::games),
           route("/api/game", &LiveSite::game),
           web::words_route(embedded::league_assets())}};
}

void LiveSite::show(int board, const PlayedGame* game) {
  const std::scoped_lock lock(live_mutex_);
  if (game == nullptr) {
    boards_.erase(board);
    return;
  }
  PlayedGame& shown = boards_.try_emplace(board, *game).first->second;
  shown.moves.insert(shown.moves.end(), game->moves.begin() + std::ssize(shown.moves), game->moves.end());
  shown.scales = game->scales;
}

void LiveSite::end(Activity how) {
  const std::scoped_lock lock(live_mutex_);
  activity_ = how;
  boards_.clear();
  live_changed_.notify_all();
}

void LiveSite::wait_for_pages(std::chrono::seconds patience, const std::function<bool()>& is_cancelled) {
  std::unique_lock lock(live_mutex_);
  const TimePoint deadline = now() + patience;
  const auto is_open = [&](const auto& watcher) { return now() < std::min(deadline, watcher.second + patience); };
  while (!is_cancelled() && std::ranges::any_of(watchers_, is_open)) live_changed_.wait_for(lock, milliseconds(100));
}

web::Response LiveSite::respond(Answer answer, const web::Request& request) {
  const std::scoped_lock lock(store_mutex_);
  if (const Result<> fresh = refresh(); !fresh) return web::error_response(503, fresh.error().message);
  const Result<std::string> text = (this->*answer)(request);
  return text ? web::json_response(*text) : web::error_response(404, text.error().message);
}

/// A page names itself by `watcher`, and gives in `shown` the activity of the state that it has.
web::Response LiveSite::poll(const web::Request& request) {
  {
    std::unique_lock lock(live_mutex_);
    const auto is_current = [&] { return request.parameter("shown") == kActivityNames[int(activity_)]; };
    const std::string watcher(request.parameter("watcher").substr(0, 32));
    if (activity_ != Activity::Playing && is_current()) {
      watchers_.erase(watcher);
      live_changed_.notify_all();
    } else if (!watcher.empty()) {
      if (watchers_.size() >= kMostWatchers) watchers_.clear();  // those that are still open come back at once
      watchers_[watcher] = now();
    }
    live_changed_.wait_for(lock, kPollInterval, [&] { return !is_current(); });
  }
  return respond(&LiveSite::state, request);
}

Result<> LiveSite::refresh() {
  if (store_ && !store_->check_file()) store_.reset();  // another event has taken its name
  if (!store_) {
    Result<Store> store = Store::read(database_);
    if (!store) return fail(store.error());
    standings_.emplace(store_.emplace(std::move(*store)).settings());
    reading_ = std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
  }
  Result<> read = store_->for_each_new_game([&](const PlayedGame& game) {
    standings_->add(game);
    return Result<>();
  });
  if (!read) store_.reset();  // it remembers its fault
  return read;
}

Result<std::string> LiveSite::state(const web::Request& /*request*/) {
  std::vector<PlayedGame> running;
  std::unique_lock lock(live_mutex_);
  const Activity activity = activity_;
  for (const auto& [board, game] : boards_)
    if (running.size() < kMostShownBoards) running.push_back(game);
  lock.unlock();
  // The last games may have been stored since the request began, and a state that says "finished" must have them.
  if (const Result<> fresh = refresh(); !fresh) return fail(fresh.error());
  std::string list;
  for (const PlayedGame& game : running)
    if (const Result<> added = append_json(list, json_game(store_->settings(), game)); !added)
      return fail(added.error());
  Standings standings = *standings_;
  if (activity != Activity::Playing) standings.skip_missing_pairs();
  std::error_code ignored;
  return fmt::format(R"({{"database":{},"reading":"{}","activity":"{}","report":{},"notes":{},"running":[{}]}})",
                     crc32(std::filesystem::absolute(database_, ignored).generic_string()), reading_,
                     kActivityNames[int(activity)], json_report(standings), json_notes(standings), list);
}

Result<std::string> LiveSite::games(const web::Request& request) {
  const Result<std::int64_t> skipped = parse_integer(request.parameter("skip"), 0, kMostGames);
  const Result<std::int64_t> count = parse_integer(request.parameter("count"), 0, kMostListedGames);
  if (!skipped || !count) return fail((skipped ? count : skipped).error());
  const Result<GameFilter> filter = parse_game_filter(
      store_->settings(), [&](std::string_view key) { return std::string(request.parameter(key)); }, "");
  if (!filter) return fail(filter.error());
  std::string list;
  const auto add = [&](const PlayedGame& game) { return append_json(list, json_summary(game)); };
  return store_->for_each_game(add, *filter, *skipped, *count)
      .and_then([&] { return store_->count_games(*filter); })
      .map([&](std::int64_t total) { return fmt::format(R"({{"total":{},"games":[{}]}})", total, list); });
}

Result<std::string> LiveSite::game(const web::Request& request) {
  return parse_integer(request.parameter("number"), 1, kMostGames).and_then([&](std::int64_t number) {
    return store_->find_game(number - 1).and_then([&](const std::optional<PlayedGame>& found) -> Result<std::string> {
      if (!found) return fail("game {} has not been played", number);
      return json_game(store_->settings(), *found);
    });
  });
}

}  // namespace chuhe::league
