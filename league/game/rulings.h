#pragma once

#include "league/game/game.h"

// What the referee decides beyond the rules.
namespace chuhe::league {

/// The moves by which the side to move would lose by perpetual check or chase, at once or after one reply. Under
/// ElephantEye's rules, also those that offend with a third occurrence. None, if that would leave no move.
template <Game G>
std::vector<typename G::Move> banned_moves(History<G>& history, const typename G::Rules& rules);

/// The ending that the scores or the length call for, if any. `first_mover` made the game's first move.
std::optional<Ending> adjudicate(const Settings& settings, const PlayedGame& game, Color first_mover);

}  // namespace chuhe::league
