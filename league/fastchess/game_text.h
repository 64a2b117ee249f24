#pragma once

#include "league/fastchess/output_options.h"
#include "league/game/game.h"

namespace chuhe::league::fastchess {

/// A game that has just ended, with fastchess's tags and comments.
Result<std::string> pgn_of(const Settings& settings, const PlayedGame& game, const OutputOptions& options);
/// Its last position, as a line of EPD.
Result<std::string> epd_of(const Settings& settings, const PlayedGame& game);

}  // namespace chuhe::league::fastchess
