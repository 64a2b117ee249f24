#pragma once

#include "common/rules/game.h"
#include "common/rules/xiangqi/position.h"
#include "common/rules/xiangqi/symmetry.h"

// In a symmetric Xiangqi position, such as the start, a move and its mirror image are two mirror moves. They are
// equally good, and books give them one weight. Players nearly always choose the same one, the customary one.
namespace chuhe::book {

/// Whether a move is the customary one of two mirror moves. It starts on Red's right, as 炮二平五, 相三进五 and
/// 炮８平５ do, except that Red opens with the horse and the soldiers of the left: 马八进七, 兵七进一.
constexpr bool is_customary(Xiangqi::Move move) {
  const bool on_left = move.from().file() < 4 || (move.from().file() == 4 && move.to().file() < 4);
  const Xiangqi::Move right = on_left ? mirrored(move) : move;
  const int file = right.from().file();
  const int rank = right.from().rank();
  const bool horse = file == 7 && rank == 0 && right.to().rank() == 2 && right.to().file() != file;
  const bool soldier = (file == 6 || file == 8) && rank == 3 && right.to() == Xiangqi::Square::at(file, 4);
  return move == (horse || soldier ? mirrored(right) : right);
}

/// The move's mirror image, if the position is symmetric and that is another move. Otherwise no move.
template <Game G>
typename G::Move mirror_move_of([[maybe_unused]] const Position<G>& pos, [[maybe_unused]] typename G::Move move) {
  if constexpr (std::same_as<G, Xiangqi>) {
    for (const auto square : Xiangqi::Square::all())
      if (pos.piece_on(square) != pos.piece_on(square.mirrored())) return {};
    return mirrored(move) == move ? Xiangqi::Move() : mirrored(move);
  } else {
    return {};
  }
}

/// Whether the move is the less customary one of two mirror moves.
template <Game G>
bool has_customary_mirror([[maybe_unused]] const Position<G>& pos, [[maybe_unused]] typename G::Move move) {
  if constexpr (std::same_as<G, Xiangqi>)
    return !is_customary(move) && mirror_move_of(pos, move);
  else
    return false;
}

}  // namespace chuhe::book
