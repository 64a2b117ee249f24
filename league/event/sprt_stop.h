#pragma once

#include "league/results/standings.h"

namespace chuhe::league {

/// Decides when the SPRT stops a match. results/sprt_state.h tracks the LLR, and common/rating computes it.
class SprtStopRule {
 public:
  /// The standings must outlive the rule.
  explicit SprtStopRule(const Standings& standings) : standings_(standings) {}

  /// Call it for each game that has been started, in this run or an earlier one.
  void note_started(const Pairing& pairing);
  /// True once the SPRT has accepted H0 or H1, except for a game that completes a pair that was started.
  bool stops_match_before(const Pairing& pairing) const;
  /// Fails after too many forfeits in a row, since the SPRT would take a broken engine for a weak one.
  Result<> check_forfeits(const PlayedGame& game);

 private:
  const Standings& standings_;
  std::int64_t last_started_pair_ = -1;
  int forfeits_in_a_row_ = 0;
};

}  // namespace chuhe::league
