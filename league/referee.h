#pragma once

#include "league/game.h"

namespace chuhe::league {

/// The moves by which the side to move would lose by perpetual check or chase, at once or after one reply. Under
/// ElephantEye's rules, also those that offend with a third occurrence. None, if that would leave no move.
template <Game G>
std::vector<typename G::Move> banned_moves(History<G>& history, const typename G::Rules& rules);

/// The ending that the scores or the length call for, if any. `first_mover` made the game's first move.
std::optional<Ending> adjudicate(const Settings& settings, const PlayedGame& game, Color first_mover);

/// Called with the game so far, after each move.
using MoveListener = std::function<void(const PlayedGame&)>;

/// Plays a game between two engines that are ready for it. An engine whose fault ends the game is of no more use.
template <Game G>
Result<PlayedGame> play_game(const Settings& settings, const Pairing& pairing, ByColor<client::Engine<G>*> engines,
                             const MoveListener& listener);

}  // namespace chuhe::league
