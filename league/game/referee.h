#pragma once

#include "league/game/game.h"

namespace chuhe::league {

/// Called with the game so far, after each move.
using MoveListener = std::function<void(const PlayedGame&)>;

/// Plays a game between two engines that are ready for it. An engine that loses by a fault must be restarted.
template <Game G>
Result<PlayedGame> play_game(const Settings& settings, const Pairing& pairing, ByColor<client::Engine<G>*> engines,
                             const MoveListener& listener);

}  // namespace chuhe::league
