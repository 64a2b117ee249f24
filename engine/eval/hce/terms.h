#pragma once

#include <string_view>

#include "common/core/translation.h"
#include "engine/eval/hce/hce.h"

// The HCE is a sum of weighted terms. The same code finds them for the engine and for the tuner.
namespace chuhe::engine::hce {

/// A tapered weight: the game phase blends its two values.
struct Weight {
  std::int16_t midgame;
  std::int16_t endgame;
};

/// Consecutive terms of one kind.
struct TermGroup {
  std::string_view name;
  std::string_view indexed_by;  ///< empty for a single term
  int first;
  int size;
  int per_line = 9;  ///< how many weights the tuner writes on a line

  constexpr int operator[](int index) const { return first + index; }
  constexpr int end() const { return first + size; }
};

/// A game's HCE. It gives `kGroups`, `kCount`, `kMaterial`, `kMaxPhase`, `phase(pos)`, and `find(pos, detail, add)`,
/// which calls `add(term, times)` with `times` positive where the term favours Red or White.
template <Game G>
struct Terms;

}  // namespace chuhe::engine::hce
