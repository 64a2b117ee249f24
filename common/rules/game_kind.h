#pragma once

#include "common/core/strings.h"
#include "common/rules/games.h"

// The game of a record, a command or an engine, until it becomes a template argument.
namespace chuhe {

/// A game, as a value.
enum class GameKind : std::uint8_t { Xiangqi, Chess, Promotion };

/// Whether the Promotion variant counts as a game. Engines and referees play it; records and books have no use for it.
enum class Variants : bool { Without, With };

inline constexpr std::string_view kGameKindNames[] = {Xiangqi::kName, Chess::kName, Promotion::kName};

constexpr std::string_view to_string(GameKind game) { return kGameKindNames[int(game)]; }

template <Variants V = Variants::Without>
Result<GameKind> parse_game_kind(std::string_view name) {
  return parse_choice<GameKind>(name, std::span(kGameKindNames).first(V == Variants::With ? 3 : 2), tr("a game"));
}

/// Calls `function.template operator()<G>()` for the game. Without variants, Promotion counts as Xiangqi.
template <Variants V = Variants::Without, class Function>
auto with_game(GameKind game, Function function) {
  if constexpr (V == Variants::With)
    if (game == GameKind::Promotion) return function.template operator()<Promotion>();
  return game == GameKind::Chess ? function.template operator()<Chess>() : function.template operator()<Xiangqi>();
}

}  // namespace chuhe
