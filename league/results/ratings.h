#pragma once

#include <vector>

#include "common/rating/statistics.h"

namespace chuhe::league {

/// The results of each engine, by row, against each other one.
using Crosstable = std::vector<std::vector<rating::Results>>;

/// An engine's fitted Elo, with its error.
struct Rating {
  double elo = 0;
  std::optional<double> margin;  ///< half the 95 % interval, with the others' ratings held; none without a whole pair
};

/// The maximum-likelihood ratings, with a mean of zero. Where some would be infinite, as when an engine has won every
/// game, each pairing is given one more drawn game.
std::vector<Rating> fit_ratings(const Crosstable& table);

}  // namespace chuhe::league
