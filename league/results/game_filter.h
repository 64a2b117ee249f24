#pragma once

#include <functional>

#include "league/game/game.h"

namespace chuhe::league {

/// Which games are wanted. All that is set must match. league/page/filter.js has its twin, for pages without a server.
struct GameFilter {
  /// How a game went. `Win` and `Loss` are the engine's.
  enum class Verdict : std::uint8_t { Win, Draw, Loss, Decisive, RedWins, BlackWins };

  std::optional<int> engine;
  std::optional<int> opponent;
  std::optional<Color> side;  ///< the engine's
  std::optional<Verdict> outcome;
  std::vector<Termination> endings;  ///< any of them; empty for all

  /// As a condition on the table `games`.
  std::string sql() const;
};

/// Gives the value of `engine`, `opponent`, `side`, `outcome` or `ending`. An empty one sets no condition.
using FilterValues = std::function<std::string(std::string_view key)>;

/// An engine is named, or given by its place in the event. Errors name the key after `prefix`, such as "--".
Result<GameFilter> parse_game_filter(const Settings& settings, const FilterValues& value_of, std::string_view prefix);

}  // namespace chuhe::league
