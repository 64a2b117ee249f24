#pragma once

#include <vector>

#include "common/bookmaking/counts.h"
#include "common/record/record.h"

namespace chuhe::book {

/// Which moves of a game are counted.
struct CountingScope {
  int max_ply = 40;  ///< `kLastPly` for all
  bool variations = false;
  bool repeats = false;  ///< counts a move each time that a game repeats it in the same position
};

/// A record, reduced to what counting needs.
struct CountableGame {
  /// Copies share it. It covers the start and the main line, and the variations if they count.
  std::uint64_t hash = 0;
  Outcome result = Outcome::Ongoing;
  std::vector<MoveOccurrence> moves;
};

/// The slow part of counting, which any thread may do. Fails if a chess game starts from an impossible position.
Result<CountableGame> to_countable(const AnyRecord& record, const CountingScope& scope);

}  // namespace chuhe::book
