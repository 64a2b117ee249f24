#pragma once

#include "league/event/settings.h"

namespace chuhe::league {

/// Reads game records of any format, which includes lists of moves, FENs and EPD.
/// With `plies`, each is cut to that length and duplicates are dropped. Fails if any is broken or is a finished game.
Result<std::vector<Opening>> read_openings(const std::string& path, const Settings& settings, std::optional<int> plies);

/// Which of a file's openings an event takes, and in what order.
struct OpeningChoice {
  std::optional<int> plies;
  bool is_shuffled = false;  ///< by the event's seed, which gives the same order on every machine
  std::int64_t start = 1;    ///< the place in that order of the first one
  std::int64_t most = 1;
};

/// Reads a file as above, and chooses from it.
Result<std::vector<Opening>> pick_openings(const std::string& path, const Settings& settings,
                                           const OpeningChoice& choice);

/// The game of a file's first opening.
Result<GameKind> game_of_openings(const std::string& path);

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
