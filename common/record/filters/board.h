#pragma once

#include <array>
#include <span>
#include <vector>

#include "common/notation/diagram.h"
#include "common/record/record.h"
#include "common/rules/game_kind.h"

// What a filter can ask of the board: its material, and where some pieces stand.
namespace chuhe {

template <Game G>
inline constexpr GameKind kGameKind = std::same_as<G, Chess> ? GameKind::Chess : GameKind::Xiangqi;

/// Calls `visit(ply, pos, next)` for each position of a line, until it returns false. The last has no move as `next`.
template <Game G, class Visit>
void for_each_position(const Setup<G>& start, std::span<const typename G::Move> moves, Visit visit) {
  auto pos = to_diagram(start);
  if (!pos) return;
  for (std::size_t ply = 0;; ++ply) {
    const auto next = ply < moves.size() ? moves[ply] : typename G::Move();
    if (!visit(int(ply), std::as_const(*pos), next) || !next) return;
    play(*pos, next);
  }
}

/// How many pieces there are of each kind but the kings, up to 15. Each kind has four bits, in the order of the piece
/// types, and Black's 24 bits are the higher ones.
using MaterialKey = std::uint64_t;
inline constexpr int kMaterialBitsPerSide = 24;

template <class Piece>
constexpr int material_shift(Piece piece) {
  return kMaterialBitsPerSide * int(piece.color()) + 4 * (int(piece.type()) - 1);
}

template <Game G>
MaterialKey material_key(const Diagram<G>& pos) {
  int counts[G::Piece::kCount] = {};
  for (int square = 0; square < G::Square::kCount; ++square) ++counts[pos.piece_on(typename G::Square(square)).index()];
  MaterialKey key = 0;
  for (const Color color : kColors)
    for (int type = 1; type < int(G::PieceType::King); ++type) {
      const typename G::Piece piece(color, typename G::PieceType(type));
      key |= MaterialKey(std::min(counts[piece.index()], 15)) << material_shift(piece);
    }
  return key;
}

inline bool changes_material(const Diagram<Xiangqi>& pos, Xiangqi::Move move) { return bool(pos.captured(move)); }
inline bool changes_material(const Diagram<Chess>& pos, Chess::Move move) { return !pos.is_quiet(move); }

/// How many soldiers are high (高兵: short of the enemy's palace), low (低兵) and on the last rank (底兵).
using SoldierHeights = std::array<std::uint8_t, 3>;

/// The material of both sides, in one game and with the colours settled.
struct MaterialPattern {
  GameKind game = GameKind::Xiangqi;
  MaterialKey least = 0;
  MaterialKey open = 0;               ///< all four bits of each kind of which there may be more
  ByColor<SoldierHeights> heights{};  ///< at least so many

  /// Heights apart.
  bool matches(MaterialKey key) const;
  bool has_heights() const;
  bool matches_heights(const Diagram<Xiangqi>& pos) const;
  bool matches_heights(const Diagram<Chess>& /*pos*/) const { return !has_heights(); }
};

/// Reads `R-NAA`, `RP-RA*B*`, `black:R-NAA`, `车对马双士` and their like. It gives a pattern for each game that has
/// such pieces, and for both colours unless one is named.
Result<std::vector<MaterialPattern>> parse_material(std::string_view text);

/// A part of a position. Its other points may hold anything.
template <Game G>
using Placement = std::vector<PlacedPiece<G>>;
using AnyPlacement = std::variant<Placement<Xiangqi>, Placement<Chess>>;

/// Reads `Ce4 nc8`, `红炮e4 黑马c8` or the board of a FEN. It gives a placement for each game that has such pieces and
/// points, and in Xiangqi its mirror image too.
Result<std::vector<AnyPlacement>> parse_placement(std::string_view text);

}  // namespace chuhe
