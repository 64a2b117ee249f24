#pragma once

#include "engine/play/session/desk.h"

namespace chuhe::web_play {

/// Starts the engine, and fills in what it tells of itself. `game` is the one that it has to play.
Result<> meet_engine(Equipment& equipment, std::string_view game);

/// The engine's thread: does the desk's most urgent job, and watches the clock, until the desk is closing.
void think(Desk& desk);

}  // namespace chuhe::web_play
