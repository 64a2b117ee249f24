#pragma once

#include <condition_variable>
#include <mutex>

#include "common/web/server.h"
#include "league/results/store.h"

namespace chuhe::embedded {
web::Assets league_assets();
}

namespace chuhe::league {

inline constexpr const char* kHomePage = "/league/page/index.html";

/// The page of a database that may be growing. It reads on a connection of its own, so it never holds up a game.
class LiveSite {
 public:
  /// Whether this program plays the games, or only shows them.
  enum class Activity : std::uint8_t { Serving, Playing, Finished, Stopped };

  /// The database need not exist until the first request.
  explicit LiveSite(std::string database, Activity activity = Activity::Serving)
      : database_(std::move(database)), activity_(activity) {}

  /// The site must outlive its server.
  web::Site site();
  /// Shows the game in progress on a board. Null clears the board.
  void show(int board, const PlayedGame* game);
  /// Tells the pages that play has ended, and how.
  void end(Activity how);
  /// After `end`, waits until each open page has the last results. One that is silent for `patience` counts as closed.
  void wait_for_pages(std::chrono::seconds patience, const std::function<bool()>& is_cancelled);

 private:
  using Answer = Result<std::string> (LiveSite::*)(const web::Request&);

  web::Response respond(Answer answer, const web::Request& request);
  web::Response poll(const web::Request& request);
  Result<> refresh();
  Result<std::string> state(const web::Request& request);
  Result<std::string> games(const web::Request& request);
  Result<std::string> game(const web::Request& request);

  std::string database_;
  std::mutex store_mutex_;
  std::optional<Store> store_;
  std::optional<Standings> standings_;
  std::string reading_;  // differs each time that a database is opened, so that a page knows to start afresh

  std::mutex live_mutex_;
  std::condition_variable live_changed_;
  Activity activity_;
  std::map<int, PlayedGame> boards_;
  std::map<std::string, TimePoint, std::less<>> watchers_;  // when each page that lacks the last results last asked
};

}  // namespace chuhe::league
