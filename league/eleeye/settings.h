#pragma once

#include "league/event/settings.h"

namespace chuhe::league {

/// The event that UCCILEAG.INI describes.
struct LeagueIni {
  Settings settings;
  std::vector<std::string> notices;  ///< a message for each key or value that is not followed
};

/// Reads UCCILEAG.INI.
Result<LeagueIni> read_league_ini(const std::string& path);

}  // namespace chuhe::league
