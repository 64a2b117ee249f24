#pragma once

#include "league/game/game.h"

namespace chuhe::league {

/// The ending that the scores or the length call for, if any. `first_mover` made the game's first move.
std::optional<Ending> adjudicate(const Settings& settings, const PlayedGame& game, Color first_mover);

}  // namespace chuhe::league
