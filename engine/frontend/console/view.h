#pragma once

#include "engine/frontend/core/any_engine.h"

namespace chuhe::engine {

/// How the console shows boards and moves. Only `board` ends in a line end.
struct ConsoleView {
  BoardLook look{.marks_last_move = true};
  Notation notation = Notation::Chinese;  ///< shown beside coordinates

  /// With a line on a check or the end of the game.
  std::string board(const AnyGame& game, const Ending& ending) const;
  std::string move(const AnyGame& game, AnyMove move) const;
  /// The line's move, and the outlook if it has been searched.
  std::string choice(const AnyGame& game, const AnyLine& line) const;
  std::string legal_moves(const AnyGame& game) const;
  std::string history(AnyGame game) const;
};

/// A typed move as `AnyGame::read` takes it: in chess, with letters for Chinese piece names.
std::string in_letters(const AnyGame& game, std::string_view move);

}  // namespace chuhe::engine
