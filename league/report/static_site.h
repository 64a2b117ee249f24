#pragma once

#include "league/results/store.h"

// The page as files that need no server.
namespace chuhe::league {

/// The games whose moves one file holds.
inline constexpr std::int64_t kGamesPerFile = 500;

/// The report and its first games, as one HTML file.
Result<> write_single_page(Store& store, const Standings& standings, const std::string& path);

/// `index.html` lists all games, and loads the moves of the later ones from `games-2.js` and so on when they are
/// wanted. The files of an older report in the folder are replaced or removed, and no others.
Result<> write_page_folder(Store& store, const Standings& standings, const std::string& folder);

}  // namespace chuhe::league
