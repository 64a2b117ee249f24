#include "common/rules/see.h"

#include "common/rules/xiangqi/position.h"

namespace chuhe {

bool Position<Xiangqi>::see_at_least(Move move, int threshold) const {
  using xiangqi::Bitboard;
  using xiangqi::PieceType;
  const Square target = move.to();
  // The target itself is left out: its occupant neither attacks it nor blocks an attack on it.
  Bitboard present = board_.occupied() & ~(Bitboard::of(move.from()) | Bitboard::of(target));

  // Attackers are looked up afresh each time, since a capturer may have been a screen, a leg or an eye.
  const auto recapture = [&](Color color) {
    const Bitboard attackers = board_.attackers(color, target, present);
    if (!attackers) return -1;
    Square cheapest = attackers.first();
    for (const Square from : attackers)
      if (piece_on(from).type() < piece_on(cheapest).type()) cheapest = from;
    const PieceType type = piece_on(cheapest).type();
    present ^= Bitboard::of(cheapest);
    if (type == PieceType::King && (board_.checkers(~color, target, present) & present)) return -1;
    return Xiangqi::see_value(type);
  };
  return see_reaches(threshold, Xiangqi::see_value(captured(move).type()),
                     Xiangqi::see_value(piece_on(move.from()).type()), side_, recapture);
}

}  // namespace chuhe
