#pragma once

#include "engine/frontend/core/any_engine.h"

namespace chuhe::engine {

/// How the console shows boards and moves. Only `board` ends in a line end.
struct ConsoleView {
  BoardStyle style{.marks_last_move = true};
  Notation notation = Notation::Chinese;  ///< shown beside coordinates

  /// The board, and a line that tells of a check or the end of the game.
  std::string board(const AnyGame& game, const GameStatus& status) const;
  std::string move(const AnyGame& game, AnyMove move) const;
  /// The line's first move, with its score and depth if it was searched.
  std::string choice(const AnyGame& game, const AnyLine& line) const;
  std::string legal_moves(const AnyGame& game) const;
  std::string history(AnyGame game) const;
};

/// In chess, replaces the Chinese piece names in a typed move by SAN's letters.
std::string with_san_letters(const AnyGame& game, std::string_view move);

}  // namespace chuhe::engine
