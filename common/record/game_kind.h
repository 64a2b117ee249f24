#pragma once

#include "common/core/strings.h"
#include "common/rules/games.h"

// The game of a record or a command, until it becomes a template argument.
namespace chuhe {

enum class GameKind : std::uint8_t { Xiangqi, Chess };

inline constexpr std::string_view kGameKindNames[] = {Xiangqi::kName, Chess::kName};

constexpr std::string_view to_string(GameKind game) { return kGameKindNames[int(game)]; }
inline Result<GameKind> parse_game_name(std::string_view name) {
  return parse_choice<GameKind>(name, kGameKindNames, "a game");
}

/// Calls `function.template operator()<G>()` for the game.
template <class Function>
auto with_game(GameKind game, Function function) {
  return game == GameKind::Chess ? function.template operator()<Chess>() : function.template operator()<Xiangqi>();
}

}  // namespace chuhe
