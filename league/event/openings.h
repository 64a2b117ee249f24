#pragma once

#include "league/event/settings.h"

namespace chuhe::league {

/// Reads game records of any format, which includes lists of moves, FENs and EPD.
/// With `plies`, each is cut to that length and duplicates are dropped. Fails if any is broken or is a finished game.
Result<std::vector<Opening>> read_openings(const std::string& path, const Settings& settings, std::optional<int> plies);

/// The game of a file's first opening.
Result<GameKind> game_of_openings(const std::string& path);

/// Gives the same order for a seed on every machine.
void shuffle(std::vector<Opening>& openings, std::uint64_t seed);

/// Plays the opening out. Fails if a stored one is damaged.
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
