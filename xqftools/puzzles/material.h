#pragma once

#include <span>

#include "common/rules/games.h"

// Counting material as a player does at the board, without a search. The values are those of SEE: a soldier is 100.
namespace chuhe::xqftools::puzzles {

/// The least that is worth a puzzle: a horse for an elephant, or in chess a rook for a knight.
template <Game G>
inline constexpr int kLeastGain = std::same_as<G, Chess> ? 180 : 260;

/// How much more material `side` has than its opponent.
template <Game G>
int material_lead(const Position<G>& pos, Color side) {
  int lead = 0;
  for (const auto square : G::Square::all())
    if (const auto piece = pos.piece_on(square)) lead += (piece.color() == side ? 1 : -1) * G::see_value(piece.type());
  return lead;
}

/// Whether the move captures, and wins at least `gain` when both sides go on capturing on that point.
template <Game G>
bool captures_with_gain(const Position<G>& pos, typename G::Move move, int gain) {
  return pos.captured(move) && pos.see_at_least(move, gain);
}

/// Whether the move takes back on the point where the last move of the game captured, and risks nothing.
template <Game G>
bool is_plain_recapture(const Position<G>& previous, const Position<G>& pos, typename G::Move move) {
  return previous.captured(pos.last_move()) && move.to() == pos.last_move().to() && captures_with_gain(pos, move, 0);
}

/// Whether the move leaves more than a soldier to be taken, beyond what it captures itself.
template <Game G>
bool is_sacrifice(const Position<G>& pos, typename G::Move move) {
  return !pos.see_at_least(move, -kLeastGain<G> + 1);
}

/// Whether the first move of `line` leaves its player at least `lead` ahead for good: no capture in reply takes that
/// away, and neither does the rest of the line's first three moves.
template <Game G>
bool secures_lead(Position<G> pos, std::span<const typename G::Move> line, int lead) {
  constexpr std::size_t kPliesAhead = 5;
  const Color side = pos.side_to_move();
  const Position<G> next = pos.after(line.front());
  const int spare = material_lead(next, side) - lead;
  for (const auto reply : next.legal_moves())
    if (captures_with_gain(next, reply, spare + 1)) return false;
  for (const auto move : line.first(std::min(line.size(), kPliesAhead))) {
    pos = pos.after(move);
    if (pos.side_to_move() != side && material_lead(pos, side) < lead) return false;
  }
  return true;
}

}  // namespace chuhe::xqftools::puzzles
