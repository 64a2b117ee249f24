#pragma once

#include <mutex>

#include "common/web/server.h"
#include "league/results/store.h"

namespace chuhe::league {

/// The page of a database that may be growing. It reads on a connection of its own, so it never holds up a game.
class LiveSite {
 public:
  /// The database need not exist until the first request.
  explicit LiveSite(std::string database) : database_(std::move(database)) {}

  /// The site must outlive its server.
  web::Site site();
  /// Shows the game in progress on a board. Null clears the board.
  void show(int board, const PlayedGame* game);

 private:
  Result<> refresh();
  Result<std::string> state();
  Result<std::string> games(const web::Request& request);
  Result<std::string> game(const web::Request& request);

  std::string database_;
  std::mutex store_mutex_;
  std::optional<Store> store_;
  std::optional<Standings> standings_;
  std::mutex boards_mutex_;
  std::map<int, PlayedGame> boards_;
};

inline constexpr std::int64_t kGamesPerPage = 500;

std::int64_t page_count(const Standings& standings);
std::string page_name(std::int64_t page);
/// One of `count` files that need no server: the report, and its share of the games.
Result<std::string> static_page(Store& store, const Standings& standings, std::int64_t page, std::int64_t count);

}  // namespace chuhe::league
