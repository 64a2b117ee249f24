#pragma once

#include <vector>

#include "common/rating/statistics.h"

namespace chuhe::league {

/// How far an SPRT has come. event/sprt_stop.h stops the match once `decision` is made.
struct SprtState {
  std::array<std::int64_t, 5> pentanomial{};  ///< the pairs in which the first engine scored 0, ½, 1, 1½ and 2 points
  std::int64_t pair_count = 0;
  double llr = 0;  ///< the log-likelihood ratio
  rating::Sprt::Decision decision = rating::Sprt::Decision::None;
  std::vector<double> llr_history;  ///< the LLR after every `stride` pairs, for the page's graph
  std::int64_t stride = 1;

  /// Updates the LLR and, if `may_decide`, the decision. Pairs after the decision are ignored.
  void add_pair(const rating::Sprt& test, int half_points, bool may_decide);
};

}  // namespace chuhe::league
