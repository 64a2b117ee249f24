#pragma once

#include <string>

#include "common/record/record.h"

// What a game is called.
namespace chuhe {

/// Such as `胡荣华 - 杨官璘`. Empty if neither is known.
template <Game G>
std::string players_of(const Record<G>& record) {
  const auto name = [&](Color side) {
    const std::string_view value = record.tags[G::color_name(side)];
    return value.empty() ? "?" : value;
  };
  if (name(Color::White) == "?" && name(Color::Black) == "?") return "";
  return fmt::format("{} - {}", name(Color::White), name(Color::Black));
}

/// The game's title, or else its players, or else its event. Empty if it has none of them.
inline std::string title_of(const AnyRecord& record) {
  return std::visit(
      [](const auto& game) {
        const std::string players = players_of(game);
        for (const std::string_view title : {game.tags["Title"], std::string_view(players), game.tags["Event"]})
          if (!title.empty() && title != "?") return std::string(title);
        return std::string();
      },
      record);
}

}  // namespace chuhe
