#pragma once

#include "league/game/game.h"

namespace chuhe::league {

/// What adjudication must know of a game besides its moves.
struct GameCounters {
  Color first_mover = Color::White;
  int opening_plies = 0;
  int halfmove_clock = 0;  ///< as in the current position's FEN
  int fullmove_number = 1;
};

/// The ending that the scores or the length call for, if any. It has no reason yet.
std::optional<Ending> adjudicate(const Settings& settings, const PlayedGame& game, const GameCounters& counters);

}  // namespace chuhe::league
