#pragma once

#include "engine/play/game/match.h"
#include "engine/play/game/record_cursor.h"

namespace chuhe::web_play {

/// What is saved of a game, and what undo restores.
template <Game G>
struct GameState {
  RecordCursor<G> cursor;
  std::optional<Match> match;  ///< if there is one, its last move ends the main line

  bool is_playing() const { return match && match->ending == MatchEnd::None; }
};

using AnyGameState = std::variant<GameState<Xiangqi>, GameState<Chess>>;

inline AnyGameState state_of(AnyRecord record) {
  return std::visit(
      []<class G>(Record<G>& game) -> AnyGameState { return GameState<G>{RecordCursor(std::move(game))}; }, record);
}

/// A number that this run of the program has not given before, and another run very likely has not. Never 0.
std::uint32_t new_serial_number();

}  // namespace chuhe::web_play
