// What counts as a chase under ElephantEye's rules.

#include "common/rules/xiangqi/chase.h"

namespace chuhe::xiangqi {

Bitboard chased_by_eleeye_rules(Move move, const Board& board) {
  using enum PieceType;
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
    const bool qualifies = victim_is_worth_more(mover.type(), board.piece_on(victim).type(), RuleSet::Eleeye) ||
                           !board.attackers(~mover.color(), victim, board.occupied());
    if (qualifies && (!first || order(victim) < order(first.first()))) first = Bitboard::of(victim);
  }
  return first;
}

}  // namespace chuhe::xiangqi
