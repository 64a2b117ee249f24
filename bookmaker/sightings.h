#pragma once

#include <vector>

#include "bookmaker/counts.h"
#include "common/record/record.h"

namespace chuhe::bookmaker {

/// Which moves of a game are counted.
struct Scope {
  int max_ply = 40;  ///< `kLastPly` for all
  bool variations = false;
  bool repeats = false;  ///< a move that a game plays again in the same position counts again
};

template <Game G>
std::vector<Sighting> sightings_of(const Record<G>& record, const Scope& scope);

/// What makes two records the same game: the start and the main line, and the variations if they count.
std::uint64_t game_print(const AnyRecord& record, const Scope& scope);

}  // namespace chuhe::bookmaker
