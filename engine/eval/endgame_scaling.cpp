#include "engine/eval/endgame_scaling.h"

#include <algorithm>
#include <cstdlib>

namespace chuhe::engine {
namespace {

using chess::Bitboard;
using chess::kDarkSquares;
using enum chess::PieceType;

constexpr int kMaxEndgamePieces = 16;
constexpr int kKnownWin = 700;

/// In units of one pawn.
int non_pawn_material(const Position<Chess>& pos, Color color) {
  const auto count = [&](chess::PieceType type) { return std::popcount(pos.pieces(color, type)); };
  return 3 * (count(Knight) + count(Bishop)) + 5 * count(Rook) + 9 * count(Queen);
}

bool can_force_mate(const Position<Chess>& pos, Color color) {
  const Bitboard bishops = pos.pieces(color, Bishop);
  const int knights = std::popcount(pos.pieces(color, Knight));
  return pos.pieces(color, Queen) || pos.pieces(color, Rook) || knights > 2 || (bishops && knights > 0) ||
         ((bishops & kDarkSquares) && (bishops & ~kDarkSquares));
}

/// The stronger side's score against a bare king. Bishop and knight mate only in a corner of the bishop's colour.
int mop_up_score(const Position<Chess>& pos, Color strong) {
  const chess::Square weak_king = pos.king(~strong);
  const chess::Square strong_king = pos.king(strong);
  const int material = non_pawn_material(pos, strong);
  int cornered = std::abs(2 * weak_king.file() - 7) + std::abs(2 * weak_king.rank() - 7);
  if (material == 6 && pos.pieces(Knight)) {
    const int file = pos.pieces(Bishop) & kDarkSquares ? weak_king.file() : weak_king.mirrored().file();
    cornered += 12 * std::abs(7 - file - weak_king.rank());
  }
  int pawns = 0;
  for (const chess::Square pawn : chess::Squares{pos.pieces(Pawn)}) pawns += 100 + 20 * pawn.seen_by(strong).rank();
  const int king_distance =
      std::abs(weak_king.file() - strong_king.file()) + std::abs(weak_king.rank() - strong_king.rank());
  return kKnownWin + 130 * material + pawns + 15 * cornered - 25 * king_distance;
}

/// Rook pawns do not get past a king in the corner, unless a bishop can drive it out.
bool is_rook_pawn_draw(const Position<Chess>& pos, Color strong) {
  const Bitboard pawns = pos.pieces(strong, Pawn);
  if (pos.pieces(strong) != (pawns | pos.pieces(strong, Bishop) | pos.pieces(strong, King))) return false;
  return std::ranges::any_of(std::array{0, 7}, [&](int file) {
    const chess::Square corner = chess::Square::at(file, 7).seen_by(strong);
    const Bitboard shade = chess::bit(corner) & kDarkSquares ? kDarkSquares : ~kDarkSquares;
    return !(pawns & ~(chess::kFileA << file)) && !(pos.pieces(strong, Bishop) & shade) &&
           king_steps(pos.king(~strong), corner) <= 1;
  });
}

}  // namespace

int scale_endgame(const Position<Chess>& pos, int score) {
  if (std::popcount(pos.occupied()) > kMaxEndgamePieces) [[likely]]
    return score;
  for (const Color strong : kColors)
    if (std::has_single_bit(pos.pieces(~strong)) && can_force_mate(pos, strong)) {
      if (strong == pos.side_to_move()) return mop_up_score(pos, strong);
      return pos.count_legal_moves() == 0 ? 0 : -mop_up_score(pos, strong);
    }

  const Color leader = score > 0 ? pos.side_to_move() : ~pos.side_to_move();
  if (!pos.pieces(leader, Pawn)) {
    if (!can_force_mate(pos, leader)) return score / 16;
    return non_pawn_material(pos, leader) - non_pawn_material(pos, ~leader) <= 3 ? score / 4 : score;
  }
  if (is_rook_pawn_draw(pos, leader)) return score / 16;
  const Bitboard bishops = pos.pieces(Bishop);
  const bool opposite_bishops = non_pawn_material(pos, leader) == 3 && non_pawn_material(pos, ~leader) == 3 &&
                                (bishops & kDarkSquares) && (bishops & ~kDarkSquares);
  return opposite_bishops ? score * 2 / 3 : score;
}

}  // namespace chuhe::engine
