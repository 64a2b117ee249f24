#pragma once

#include "common/record/entry.h"

// The games of a league, read from the tables that docs/league-database.md describes.
namespace chuhe::bookmaker {

/// Fails unless the file is a league database of a version that can be read.
Result<> check_league_database(const std::string& path);

/// In the order of the schedule. A game that was lost by a crash, a stall, an illegal move or on time says nothing of
/// its opening, so it has no result. The league may be running.
Result<> read_league_games(const std::string& path, const RecordSink& sink);

}  // namespace chuhe::bookmaker
