#pragma once

#include "league/results/standings.h"

// Results as JSON, for `report --json` and the page. docs/league-database.md describes the report.
namespace chuhe::league {

/// Rises only if a member changes its meaning or goes.
inline constexpr int kJsonReportVersion = 1;

std::string json_report(const Standings& standings);

/// A game's players and result.
std::string json_summary(const PlayedGame& game);
/// The summary and the moves of a game, which may be in progress. Its moves must have been loaded.
Result<std::string> json_game(const Settings& settings, const PlayedGame& game);

}  // namespace chuhe::league
