#pragma once

#include "league/event/settings.h"
#include "league/text_input.h"

namespace chuhe::league {

/// Reads game records of any format, which includes lists of moves, FENs and EPD.
/// Each is cut after `plies`, and then kept once. One that is broken, or in which the game is over, refuses the file.
Result<std::vector<Opening>> read_openings(const std::string& path, const Settings& settings, std::optional<int> plies);

/// The same order for a seed on every machine.
void shuffle(std::vector<Opening>& openings, std::uint64_t seed);

template <Game G>
Result<History<G>> history_of(const Opening& opening);

template <Game G>
typename G::Rules rules_of(const Settings& settings) {
  if constexpr (OnXiangqiBoard<G>)
    return {settings.rules};
  else
    return {.move_limit = settings.rules.move_limit};
}

}  // namespace chuhe::league
