#include "common/rules/xiangqi/chase.h"

namespace chuhe::xiangqi {
namespace {

using enum PieceType;

bool can_be_recaptured(Board board, Move capture) {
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
  if (victim_is_worth_more(attacker, victim, set)) return true;
  const Move reverse(capture.to(), capture.from());
  const bool offers_exchange = attacker == victim && board.can_reach(reverse) && board.is_safe(reverse);
  return !offers_exchange && !can_be_recaptured(board, capture);
}

/// Those of `candidates` that `color` threatens to win.
Bitboard threatened(const Board& board, Color color, Bitboard candidates, RuleSet set) {
  Bitboard victims;
  for (const Square from : board.pieces(color) & ~board.pieces(King) & ~board.pieces(Soldier))
    for (const Square to : board.attacks_from(from) & candidates & ~victims)
      if (is_threat(board, Move(from, to), set)) victims |= Bitboard::of(to);
  return victims;
}

}  // namespace

Bitboard possible_victims(const Board& board, Color color) {
  return board.pieces(color) & ~board.pieces(King) & ~(board.pieces(Soldier) & own_half(color));
}

bool victim_is_worth_more(PieceType attacker, PieceType victim, RuleSet set) {
  if (attacker == Horse || attacker == Cannon) return victim == Chariot;
  const bool strong_victim = victim == Horse || victim == Cannon || victim == Chariot;
  return set == RuleSet::Computer && (attacker == Advisor || attacker == Elephant) && strong_victim;
}

Bitboard chased_by(Move move, const Board& before, const Board& after, RuleSet set) {
  if (set == RuleSet::Eleeye) return chased_by_eleeye_rules(move, after);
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
