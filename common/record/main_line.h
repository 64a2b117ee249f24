#pragma once

#include "common/core/translation.h"
#include "common/notation/diagram.h"
#include "common/record/record.h"

// Finding a position on a record's main line.
namespace chuhe {

/// Plays a move of a record, with the counters that a FEN has.
template <Game G>
Setup<G> setup_after_move(const Setup<G>& setup, typename G::Move move) {
  if (const auto pos = Position<G>::from_setup(setup)) return pos->after(move).setup();
  Diagram<G> diagram = *to_diagram(setup);
  play(diagram, move);
  Setup<G> next = diagram.setup();
  next.fullmove_number = setup.fullmove_number + int(setup.side_to_move);
  return next;
}

/// Returns how many plies lead to a position of the main line: the one after both sides' `move` (0 is the start), the
/// one after `ply`, or the last one if neither is given. Fails if the main line has no such position.
template <Game G>
Result<std::int64_t> plies_to(const Record<G>& record, std::optional<std::int64_t> move,
                              std::optional<std::int64_t> ply) {
  const auto length = std::int64_t(record.tree.main_line().size());
  // The plies that were played before the record starts.
  const int before = 2 * (record.start.fullmove_number - 1) + int(record.start.side_to_move);
  std::int64_t plies = ply.value_or(length);
  if (move) plies = *move == 0 ? 0 : 2 * *move - before;
  if (move && plies == length + 1 && length > 0) plies = length;  // the last move may lack Black's reply
  if (plies < 0 || plies > length)
    return fail(Error{tr_plural("the main line has {} ply, from move {} to move {}",
                                "the main line has {} plies, from move {} to move {}", length, length, before / 2 + 1,
                                (before + std::max<std::int64_t>(length, 1) - 1) / 2 + 1)});
  return plies;
}

}  // namespace chuhe
