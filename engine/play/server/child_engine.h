#pragma once

#include "common/client/settings.h"
#include "common/rules/game_kind.h"
#include "engine/play/session/config.h"

namespace chuhe::web_play {

/// Makes the board use an engine in a child process. Fails if that engine does not start for `game`.
Result<> use_child_engine(PlayConfig& config, const client::EngineSettings& settings, GameKind game);

}  // namespace chuhe::web_play
