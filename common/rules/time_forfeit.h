#pragma once

#include "common/rules/games.h"

namespace chuhe {

/// Whether any series of legal moves could let `side` mate, judged by the material alone.
inline bool has_mating_material(const Position<Chess>& pos, Color side) {
  using enum chess::PieceType;
  constexpr chess::Bitboard kDarkSquares = 0xAA55AA55AA55AA55;
  const chess::Bitboard own = pos.pieces(side) & ~pos.pieces(King);
  if (own == 0) return false;
  // A lone knight needs a piece that hems the king in and cannot take the knight, which a queen always can.
  if (own == pos.pieces(side, Knight) && std::has_single_bit(own))
    return (pos.pieces(~side) & ~pos.pieces(King) & ~pos.pieces(Queen)) != 0;
  if (own != pos.pieces(side, Bishop)) return true;
  // A rook or queen that hems the king in could also block a bishop's check.
  const chess::Bitboard bishops = pos.pieces(Bishop);
  return ((bishops & kDarkSquares) != 0 && (bishops & ~kDarkSquares) != 0) ||
         (pos.pieces(Knight) | pos.pieces(Pawn)) != 0;
}

/// The result when the side to move runs out of time. In chess it is a draw if the other side cannot mate.
template <Game G>
Outcome outcome_on_time(const Position<G>& pos) {
  if constexpr (std::same_as<G, Chess>)
    if (!has_mating_material(pos, ~pos.side_to_move())) return Outcome::Draw;
  return win_for(~pos.side_to_move());
}

}  // namespace chuhe
