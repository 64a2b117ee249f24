#pragma once

#include <string_view>

#include "engine/eval/hce/hce.h"

// A hand-written evaluation is a sum of weighted terms. The same code finds them for the engine and for the tuner.
namespace chuhe::engine::hand {

/// A term's worth with all strong pieces on the board, and with none.
struct Weight {
  std::int16_t opening;
  std::int16_t ending;
};

/// Consecutive terms of one kind.
struct Group {
  std::string_view name;
  int first;
  int size;
  int per_line = 9;  ///< in the file of weights

  constexpr int operator[](int index) const { return first + index; }
  constexpr int end() const { return first + size; }
  /// The name without how its terms are ordered.
  constexpr std::string_view subject() const { return name.substr(0, name.find(", by")); }
};

/// Each game gives `kGroups`, `kCount`, `kMaterial`, `kFullPhase`, `phase(pos)`, and `find(pos, detail, add)`, which
/// calls `add(term, times)` with `times` positive where the term favours the first mover.
template <Game G>
struct Terms;

}  // namespace chuhe::engine::hand
