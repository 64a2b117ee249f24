#pragma once

#include "engine/play/session/desk.h"

namespace chuhe::web_play {

/// Answers the action `list`, for the open library or the saved entries.
Result<> list_games(Desk& desk, const Call& call);

}  // namespace chuhe::web_play
