#pragma once

#include "common/rules/game_kind.h"
#include "engine/play/session/shared_state.h"

namespace chuhe::web_play {

/// Starts an engine for `game`, and fills in its styles and games. Its name is filled in too, unless one is set.
Result<> identify_engine(PlayConfig& config, GameKind game);

/// Does the session's most urgent job and watches the clock, until the state is closed.
void run_engine_thread(SharedState& shared);

}  // namespace chuhe::web_play
