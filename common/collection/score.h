#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <fmt/core.h>

#include "common/rules/verdict.h"

namespace chuhe::collection {

/// How some games ended for one side.
struct Score {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  std::int64_t unknown = 0;

  void add(Outcome result, Color side) {
    ++(result == Outcome::Ongoing ? unknown
       : result == Outcome::Draw  ? draws
       : result == win_for(side)  ? wins
                                  : losses);
  }
  std::int64_t games() const { return wins + draws + losses + unknown; }
  /// The same games for the other side.
  Score reversed() const { return {losses, draws, wins, unknown}; }

  /// Of the points in the games that have a result. None if no game has one.
  std::optional<double> percent() const {
    const std::int64_t decided = wins + draws + losses;
    return decided > 0 ? std::optional(100 * double(2 * wins + draws) / double(2 * decided)) : std::nullopt;
  }
  /// `46.2%`, or `-`.
  std::string percent_text() const { return percent() ? fmt::format("{:.1f}%", *percent()) : "-"; }

  bool operator==(const Score&) const = default;
};

}  // namespace chuhe::collection
