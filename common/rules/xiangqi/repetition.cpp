// Judges a repetition: each side's conduct is ranked, and the worse one loses.

#include <algorithm>

#include "common/rules/xiangqi/chase.h"
#include "common/rules/xiangqi/position.h"

namespace chuhe::xiangqi {
namespace {

using Cycle = std::span<const Position<Xiangqi>>;

/// From the least to the worst.
enum class Offence : std::uint8_t { None, Chase, PinnedChariotChase, Check };

/// What one side did throughout a cycle.
struct Conduct {
  Offence offence = Offence::None;
  Bitboard victims;  // of a chase, where they stand at the end of the cycle
};

/// Keeps a set of pieces up to date as one of them moves.
Bitboard follow(Bitboard pieces, Square from, Square to) {
  return pieces.has(from) ? pieces ^ Bitboard::of(from) ^ Bitboard::of(to) : pieces;
}

/// What the move that led to `cycle[ply]` chased.
Bitboard chased_at(Cycle cycle, std::size_t ply, RuleSet set) {
  if (cycle[ply].in_check()) return {};
  return chased_by(cycle[ply].last_move(), cycle[ply - 1].board(), cycle[ply].board(), set);
}

Conduct conduct_of(Color color, Cycle cycle, RuleSet set) {
  bool always_checks = true;
  bool any_check = false;
  for (const Position<Xiangqi>& pos : cycle.subspan(1)) {
    if (pos.side_to_move() != color) always_checks &= pos.in_check();
    any_check |= pos.in_check();
  }
  if (always_checks) return {Offence::Check};
  if (any_check && set == RuleSet::Computer) return {};

  Bitboard victims = cycle.front().board().pieces(~color);
  Bitboard pinned = set == RuleSet::Asian ? victims : Bitboard();
  for (std::size_t ply = 1; ply < cycle.size(); ++ply) {
    if (cycle[ply].side_to_move() == color) {
      const Move reply = cycle[ply].last_move();
      victims = follow(victims, reply.from(), reply.to());
      pinned = follow(pinned, reply.from(), reply.to());
      continue;
    }
    victims &= chased_at(cycle, ply, set);
    if (!victims) return {};
    pinned &= victims & chariots_pinned_by_horses(cycle[ply].board(), ~color);
  }
  return pinned ? Conduct{Offence::PinnedChariotChase, pinned} : Conduct{Offence::Chase, victims};
}

std::vector<PlacedPiece<Xiangqi>> pieces_on(const Board& board, Bitboard points) {
  std::vector<PlacedPiece<Xiangqi>> pieces;
  for (const Square square : points) pieces.push_back({board.piece_on(square), square});
  return pieces;
}

}  // namespace

Ruling Rules::judge_cycle(Cycle cycle) const {
  const Offence red = conduct_of(Color::Red, cycle, set).offence;
  const Offence black = conduct_of(Color::Black, cycle, set).offence;
  const Offence worst = std::max(red, black);
  if (worst == Offence::None) return {Outcome::Draw, Reason::Repetition};
  return {red == black ? Outcome::Draw : win_for(red < black ? Color::Red : Color::Black),
          worst == Offence::Check ? Reason::PerpetualCheck : Reason::PerpetualChase};
}

std::vector<CycleMove<Xiangqi>> Rules::explain_cycle(Cycle cycle) const {
  // The victims are known at the end, so follow them backwards.
  Bitboard victims = conduct_of(Color::Red, cycle, set).victims | conduct_of(Color::Black, cycle, set).victims;
  std::vector<CycleMove<Xiangqi>> steps(cycle.size() - 1);
  for (std::size_t ply = steps.size(); ply > 0; --ply) {
    const Position<Xiangqi>& pos = cycle[ply];
    const Bitboard chased = chased_at(cycle, ply, set);
    steps[ply - 1] = {.ply = int(ply),
                      .mover = ~pos.side_to_move(),
                      .move = pos.last_move(),
                      .checks = pos.in_check(),
                      .chases = pieces_on(pos.board(), chased),
                      .perpetually_chased = pieces_on(pos.board(), chased & victims)};
    victims = follow(victims, pos.last_move().to(), pos.last_move().from());
  }
  return steps;
}

}  // namespace chuhe::xiangqi
