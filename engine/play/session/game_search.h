#pragma once

#include <span>

#include "common/record/record.h"

namespace chuhe::web_play {

/// What a list of games calls a game: its title, or else its event.
std::string_view listed_title(const Tags& tags);

/// The indexes of the games whose number in the list, players, title, date or result contain `text`. Script, character
/// width, spaces, letter case and accents do not matter.
std::vector<std::size_t> find_games(std::span<const AnyRecord> games, std::string_view text);

}  // namespace chuhe::web_play
