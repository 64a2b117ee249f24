#pragma once

#include <array>

#include "common/rules/games.h"

// The NNUE's attack inputs: threats, mobility, pins and king safety. Screens and legs make these products of several
// pieces, which one layer over pieces and points learns slowly. Each belongs to one side, and is the same in a mirror.
namespace chuhe::engine {

/// The kinds of attack input. A *strong* piece is a horse, cannon or chariot. A point is *safe* if the enemy does not
/// attack it, pins aside. A piece *hangs* if it is attacked by a cheaper one, or attacked and not defended.
enum class AttackKind : std::uint8_t {
  Safety,    ///< of each strong piece: its type, its cheapest attacker and defender, and its safe moves
  Activity,  ///< of each strong piece: its type, the kinds of enemy that it attacks, and its safe moves over the river
  Check,     ///< of each one that has a safe check: its type, the kind of check, and what else it would attack
  Pin,       ///< of each pin by a cannon or chariot: the pinner and its target, the pinned piece, and its safety
  King,      ///< the enemy king: whether ours confines it, its safe moves, and the directions of our safe checks
  Hanging,   ///< how many strong enemies are undefended, the enemy's hanging pieces, and ours
  Material,  ///< our strong pieces, the enemy's, and our lead in soldiers
  Invasion,  ///< the enemy's advisors and elephants, our soldiers, and our pieces over the river
};

/// The inputs of one kind form a table of three dimensions. These are their sizes.
using AttackShape = std::array<int, 3>;
inline constexpr std::array<AttackShape, 8> kAttackShapes = {
    {{3, 12, 18}, {3, 32, 8}, {3, 12, 8}, {8, 7, 16}, {4, 6, 8}, {3, 18, 18}, {27, 27, 3}, {9, 6, 16}}};

/// The number of the first input of a kind. The kinds follow each other.
constexpr int first_attack_feature(std::size_t kind) {
  int first = 0;
  for (std::size_t before = 0; before < kind; ++before)
    first += kAttackShapes[before][0] * kAttackShapes[before][1] * kAttackShapes[before][2];
  return first;
}

/// Only Xiangqi has attack inputs.
template <Game G>
inline constexpr int kAttackFeatureCount = std::same_as<G, Xiangqi> ? first_attack_feature(kAttackShapes.size()) : 0;

/// The most that one side has: three for each of 6 strong pieces, four pins for each of 4, and one of each other kind.
inline constexpr int kMaxAttackFeatures = 38;
using AttackFeatures = FixedVector<std::uint16_t, kMaxAttackFeatures>;

/// Adds each side's active attack inputs to its list.
void find_attack_features(const xiangqi::Board& board, ByColor<AttackFeatures>& features);

}  // namespace chuhe::engine
