#pragma once

#include <span>

#include "common/record/main_line.h"

// Which positions of a main line the options name.
namespace chuhe::fen2bmp {

/// The number of a move or of a ply. A negative one counts back from the end.
struct MoveNumber {
  std::int64_t number = 0;
  bool is_ply = false;

  std::int64_t in_plies() const { return is_ply ? number : 2 * number; }
};

/// Like `setup_after_move` for each move, but a valid position is checked only once.
template <Game G>
Setup<G> setup_after_moves(Setup<G> setup, std::span<const typename G::Move> moves) {
  for (; !moves.empty(); moves = moves.subspan(1)) {
    if (Result<Position<G>> pos = Position<G>::from_setup(setup)) {
      for (const auto move : moves) *pos = pos->after(move);
      return pos->setup();
    }
    setup = setup_after_move(setup, moves.front());
  }
  return setup;
}

/// How many plies lead to the position after that move. -1 is the position before the last one.
template <Game G>
Result<std::int64_t> plies_after(const Record<G>& record, MoveNumber move) {
  if (move.number < 0) return plies_to(record, {}, std::ssize(record.tree.main_line()) + move.in_plies());
  return move.is_ply ? plies_to(record, {}, move.number) : plies_to(record, move.number, {});
}

/// How many plies come before that move, and 0 if the record starts after it. -1 is the last one.
template <Game G>
Result<std::int64_t> plies_before(const Record<G>& record, MoveNumber move) {
  if (move.number < 0) return plies_after(record, move).value_or(0);
  if (move.number <= (move.is_ply ? 1 : record.start.fullmove_number)) return 0;
  return plies_after(record, {move.number - 1, move.is_ply});
}

}  // namespace chuhe::fen2bmp
