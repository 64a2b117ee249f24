#include "common/rules/see.h"

#include "common/rules/chess/position.h"

namespace chuhe {

bool Position<Chess>::see_at_least(Move move, int threshold) const {
  const BoardChange<Chess> changed = change(move);
  Bitboard present = occupied();
  for (const auto& gone : changed.removed) present ^= chess::bit(gone.square);

  const auto recapture = [&](Color color) {
    const Bitboard candidates = attackers(color, move.to(), present);
    if (!candidates) return -1;
    auto type = PieceType::Pawn;
    while (!(candidates & pieces(type))) type = PieceType(int(type) + 1);
    present ^= chess::bit(chess::first(candidates & pieces(type)));
    return type == PieceType::King && attackers(~color, move.to(), present) ? -1 : Chess::see_value(type);
  };
  const int arriving = Chess::see_value(changed.added[0].piece.type());
  const int promotion_gain = arriving - Chess::see_value(piece_on(move.from()).type());
  return see_reaches(threshold, Chess::see_value(captured(move).type()) + promotion_gain, arriving, side_, recapture);
}

}  // namespace chuhe
