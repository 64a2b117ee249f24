#pragma once

#include <array>

#include "common/rules/games.h"

// The NNUE's attack inputs: threats, mobility and king safety. Screens and legs make these products of several pieces,
// which one layer over pieces and points learns slowly. Each belongs to one side, and is the same in a mirror.
namespace chuhe::engine {

/// The kinds of attack input. A *strong* piece is a horse, cannon or chariot. A point is *safe* if the enemy does not
/// attack it. Pins are ignored.
enum class AttackKind : std::uint8_t {
  Safety,    ///< of each strong piece: its type, whether it is defended and by what attacked, and its safe moves
  Activity,  ///< of each strong piece: its type, the kinds of enemy that it attacks, and its safe moves beyond the
             ///< river
  Victim,  ///< of each attacked soldier, advisor or elephant: its type, how it is defended and attacked, and its point
  Checks,  ///< the enemy king's safe moves, the safe checks by type, and the other checks by type
  Palace,  ///< how many points of the enemy palace each type attacks
  King,    ///< the enemy king's point, its safe moves, and its attacked neighbours
  Line,    ///< of each cannon or chariot in line with the enemy king: which, and the pieces between
};

/// The inputs of one kind form a table of three dimensions. These are their sizes.
using AttackShape = std::array<int, 3>;
inline constexpr std::array<AttackShape, 7> kAttackShapes = {
    {{3, 6, 18}, {3, 32, 8}, {3, 6, 50}, {3, 27, 8}, {1, 9, 16}, {6, 5, 5}, {4, 16, 8}}};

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

/// The most that one side has: two for each of 6 strong pieces, 9 victims, 4 lines, and one of each other kind.
inline constexpr int kMaxAttackFeatures = 28;
using AttackFeatures = FixedVector<std::uint16_t, kMaxAttackFeatures>;

/// Adds each side's active attack inputs to its list.
void find_attack_features(const xiangqi::Board& board, ByColor<AttackFeatures>& features);

}  // namespace chuhe::engine
