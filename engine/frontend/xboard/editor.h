#pragma once

#include "common/protocol/xboard.h"
#include "engine/frontend/core/any_game.h"

namespace chuhe::engine {

/// The board during XBoard's `edit`.
class XBoardEditor {
 public:
  XBoardEditor(const AnyGame& game, Color mover);

  void apply(const protocol::xboard::EditStep& step);
  /// Fails if a piece could not be placed. A king and rook on their starting squares may castle.
  Result<AnyGame> finish() const;

 private:
  static constexpr char kEmpty = '1';  // as in a FEN

  std::string castling_rights() const;

  GameKind kind_;
  Color mover_;
  Color placing_ = Color::White;
  std::vector<std::string> rows_;  // FEN's letters, from Black's side
  std::optional<Error> fault_;
};

}  // namespace chuhe::engine
