#pragma once

#include <memory>

#include "engine/play/library/reference_games.h"

namespace chuhe::web_play {

/// The games of a database that `xqftools index` has made.
Result<std::shared_ptr<const ReferenceGames>> open_database_games(const std::string& path);

}  // namespace chuhe::web_play
