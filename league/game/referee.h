#pragma once

#include "league/game/game.h"

namespace chuhe::league {

/// Called with the game so far, after each move.
using MoveListener = std::function<void(const PlayedGame&)>;

/// Gives the `lines` of the move that a side has just made.
using LineSource = std::function<std::vector<std::string>(Color)>;

/// Plays a game between two engines that are ready for it. An engine that loses by a fault must be restarted.
template <Game G>
Result<PlayedGame> play_game(const Settings& settings, const Pairing& pairing, ByColor<client::Engine<G>*> engines,
                             const LineSource& lines_of, const MoveListener& listener);

}  // namespace chuhe::league
