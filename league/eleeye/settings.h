#pragma once

#include "league/event/settings.h"

namespace chuhe::league {

struct LegacySettings {
  Settings settings;
  std::vector<std::string> notices;  ///< of what the file asks for and does not get
};

/// Reads UCCILEAG.INI.
Result<LegacySettings> read_legacy_settings(const std::string& path);

}  // namespace chuhe::league
