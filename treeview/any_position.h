#pragma once

#include <string>
#include <variant>
#include <vector>

#include "common/notation/move_text.h"
#include "common/rules/games.h"

namespace chuhe::treeview {

/// A position of either game, with moves as text: in coordinates, or `pass`. It hides the game from the rest of
/// treeview.
class AnyPosition {
 public:
  template <Game G>
  explicit AnyPosition(const Position<G>& pos) : pos_(pos) {}
  static Result<AnyPosition> from_fen(std::string_view fen);

  /// `xiangqi` or `chess`.
  std::string_view game() const;
  std::string fen() const;
  /// With the move counters of a fresh game.
  std::string fen_without_history() const;
  Key key() const;
  bool in_check() const;
  /// Such as "Red", in the user's language.
  std::string_view mover() const;
  std::string_view opponent() const;
  std::vector<std::string> legal_moves() const;

  bool allows(std::string_view move) const;
  /// Fails if the move is illegal.
  Result<AnyPosition> after(std::string_view move) const;
  /// A move in any notation, as coordinates.
  Result<std::string> read(std::string_view text) const;

  // These take moves that `after` accepts.
  std::string write(std::string_view move, Notation notation) const;
  bool is_quiet(std::string_view move) const;

  template <class Use>
  auto visit(Use use) const {
    return std::visit(use, pos_);
  }

 private:
  std::variant<Position<Xiangqi>, Position<Chess>> pos_;
};

/// The moves of a line in any notation, as coordinates. The error names the one at fault.
Result<std::vector<std::string>> read_line(AnyPosition position, std::string_view text);

}  // namespace chuhe::treeview
