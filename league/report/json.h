#pragma once

#include "league/results/standings.h"

// Results as JSON, for `report --json` and the page. docs/league-database.md describes the report.
namespace chuhe::league {

/// Rises only if a member changes its meaning or goes.
inline constexpr int kJsonReportVersion = 1;

std::string json_report(const Standings& standings);

/// The sentences of the text report that the page shows too, in the reader's language.
std::string json_notes(const Standings& standings);

/// A game's players and result.
std::string json_summary(const PlayedGame& game);
/// What `games --json` writes, from a list of those.
std::string json_game_list(const Settings& settings, std::string_view summaries);
/// A summary in few bytes, for a page that lists all games: number, round, players, result, termination, plies,
/// opening.
std::string json_index_row(const PlayedGame& game);
/// The summary and the moves of a game, which may be in progress. Its moves must have been loaded.
Result<std::string> json_game(const Settings& settings, const PlayedGame& game);

/// Adds an item to a list that has no brackets yet.
Result<> append_json(std::string& list, const Result<std::string>& item);

}  // namespace chuhe::league
