#include "engine/eval/endgame_scaling.h"

#include <algorithm>
#include <cstdlib>

namespace chuhe::engine {
namespace {

using chess::Bitboard;
using chess::kDarkSquares;
using enum chess::PieceType;

constexpr int kMostEndingPieces = 16;
constexpr int kSureWin = 700;

/// In pawns, without them.
int force_of(const Position<Chess>& pos, Color color) {
  const auto count = [&](chess::PieceType type) { return std::popcount(pos.pieces(color, type)); };
  return 3 * (count(Knight) + count(Bishop)) + 5 * count(Rook) + 9 * count(Queen);
}

bool can_force_mate(const Position<Chess>& pos, Color color) {
  const Bitboard bishops = pos.pieces(color, Bishop);
  const int knights = std::popcount(pos.pieces(color, Knight));
  return pos.pieces(color, Queen) || pos.pieces(color, Rook) || knights > 2 || (bishops && knights > 0) ||
         ((bishops & kDarkSquares) && (bishops & ~kDarkSquares));
}

/// For the stronger side. Bishop and knight mate only in a corner of the bishop's colour.
int hunt_bare_king(const Position<Chess>& pos, Color strong) {
  const chess::Square prey = pos.king(~strong);
  const chess::Square hunter = pos.king(strong);
  const int force = force_of(pos, strong);
  int cornered = std::abs(2 * prey.file() - 7) + std::abs(2 * prey.rank() - 7);
  if (force == 6 && pos.pieces(Knight)) {
    const int file = pos.pieces(Bishop) & kDarkSquares ? prey.file() : prey.mirrored().file();
    cornered += 12 * std::abs(7 - file - prey.rank());
  }
  int pawns = 0;
  for (const chess::Square pawn : chess::Squares{pos.pieces(Pawn)}) pawns += 100 + 20 * pawn.seen_by(strong).rank();
  const int apart = std::abs(prey.file() - hunter.file()) + std::abs(prey.rank() - hunter.rank());
  return kSureWin + 130 * force + pawns + 15 * cornered - 25 * apart;
}

/// Pawns on a rook's file do not get past a king in the corner, unless a bishop can drive it out.
bool holds_corner(const Position<Chess>& pos, Color strong) {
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
  if (std::popcount(pos.occupied()) > kMostEndingPieces) [[likely]]
    return score;
  for (const Color strong : kColors)
    if (std::has_single_bit(pos.pieces(~strong)) && can_force_mate(pos, strong)) {
      if (strong == pos.side_to_move()) return hunt_bare_king(pos, strong);
      return pos.count_legal_moves() == 0 ? 0 : -hunt_bare_king(pos, strong);
    }

  const Color leader = score > 0 ? pos.side_to_move() : ~pos.side_to_move();
  if (!pos.pieces(leader, Pawn)) {
    if (!can_force_mate(pos, leader)) return score / 16;
    return force_of(pos, leader) - force_of(pos, ~leader) <= 3 ? score / 4 : score;
  }
  if (holds_corner(pos, leader)) return score / 16;
  const Bitboard bishops = pos.pieces(Bishop);
  const bool opposite_bishops = force_of(pos, leader) == 3 && force_of(pos, ~leader) == 3 && (bishops & kDarkSquares) &&
                                (bishops & ~kDarkSquares);
  return opposite_bishops ? score * 2 / 3 : score;
}

}  // namespace chuhe::engine
