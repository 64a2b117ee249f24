#include "common/rules/xiangqi/chase.h"

namespace chuhe::xiangqi {
namespace {

using enum PieceType;

/// The pieces of `color` that can be chased at all: not the king, and no soldier short of the river.
Bitboard possible_victims(const Board& board, Color color) {
  return board.pieces(color) & ~board.pieces(King) & ~(board.pieces(Soldier) & own_half(color));
}

bool outranked(PieceType attacker, PieceType victim, RuleSet set) {
  if (attacker == Horse || attacker == Cannon) return victim == Chariot;
  const bool strong_victim = victim == Horse || victim == Cannon || victim == Chariot;
  return set == RuleSet::Computer && (attacker == Advisor || attacker == Elephant) && strong_victim;
}

bool can_be_answered(Board board, Move capture) {
  const Color defender = board.piece_on(capture.to()).color();
  board.play(capture);
  for (const Square from : board.attackers(defender, capture.to(), board.occupied()))
    if (board.is_safe(Move(from, capture.to()))) return true;
  return false;
}

bool is_threat(const Board& board, Move capture, RuleSet set) {
  const PieceType attacker = board.piece_on(capture.from()).type();
  const PieceType victim = board.piece_on(capture.to()).type();
  if (!board.is_safe(capture)) return false;
  if (outranked(attacker, victim, set)) return true;
  const Move reverse(capture.to(), capture.from());
  const bool offers_exchange = attacker == victim && board.can_reach(reverse) && board.is_safe(reverse);
  return !offers_exchange && !can_be_answered(board, capture);
}

/// Those of `candidates` that `color` threatens to win.
Bitboard threatened(const Board& board, Color color, Bitboard candidates, RuleSet set) {
  Bitboard victims;
  for (const Square from : board.pieces(color) & ~board.pieces(King) & ~board.pieces(Soldier))
    for (const Square to : board.attacks_from(from) & candidates & ~victims)
      if (is_threat(board, Move(from, to), set)) victims |= Bitboard::of(to);
  return victims;
}

/// ElephantEye looks only at the piece that moved, across its line of movement, and stops at the first victim.
Bitboard first_victim(Move move, const Board& board) {
  const Piece mover = board.piece_on(move.to());
  if (!board.strong_pieces().has(move.to())) return {};
  Bitboard victims = board.attacks_from(move.to()) & possible_victims(board, ~mover.color()) &
                     (board.strong_pieces() | board.pieces(Soldier)) & ~board.pieces(mover.type());
  if (mover.type() != Horse) victims &= ~lines_of(move.from());

  // A horse looks from the top left, a slider from the i-file or from rank 0.
  const auto order = [&](Square square) {
    return mover.type() == Horse ? square.flipped().index() : square.mirrored().index();
  };
  Bitboard first;
  for (const Square victim : victims) {
    const bool qualifies = outranked(mover.type(), board.piece_on(victim).type(), RuleSet::Eleeye) ||
                           !board.attackers(~mover.color(), victim, board.occupied());
    if (qualifies && (!first || order(victim) < order(first.first()))) first = Bitboard::of(victim);
  }
  return first;
}

}  // namespace

Bitboard chased_by(Move move, const Board& before, const Board& after, RuleSet set) {
  if (set == RuleSet::Eleeye) return first_victim(move, after);
  const Color mover = after.piece_on(move.to()).color();
  const Bitboard now = threatened(after, mover, possible_victims(after, ~mover), set);
  return now ? now & ~threatened(before, mover, now, set) : now;
}

Bitboard chariots_pinned_by_horses(const Board& board, Color color) {
  Bitboard legs;
  for (const Square horse : horse_range(board.king(color)) & board.pieces(~color, Horse))
    legs |= Bitboard::of(horse_leg(horse, board.king(color)));
  return legs & board.pieces(color, Chariot);
}

}  // namespace chuhe::xiangqi
