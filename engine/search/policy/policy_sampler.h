#pragma once

#include <vector>

#include "engine/search/policy/policy_features.h"

namespace chuhe::engine {

/// A node at which no move was pruned, for the policy network to learn from.
struct PolicySample {
  struct Move {
    Move(const PolicyFeatures::OfMove& of_move, const PolicyFeatures::OfTurn& of_turn, bool success, int move_history)
        : beat_alpha(success), history(move_history) {
      std::ranges::copy(of_turn, std::ranges::copy(of_move, rows.begin()).out);
    }

    std::array<std::uint16_t, std::tuple_size_v<PolicyFeatures::OfMove> + std::tuple_size_v<PolicyFeatures::OfTurn>>
        rows;
    bool beat_alpha;
    int history;
  };

  PolicyFeatures::OfNode rows;
  std::vector<Move> moves;  ///< without the TT move
};

/// Collects samples from one thread's searches.
class PolicySampler {
 public:
  virtual ~PolicySampler() = default;

  /// Null to pass over a node. Otherwise the search prunes none of the node's moves, and fills in the sample.
  virtual PolicySample* sample(int depth) = 0;
};

}  // namespace chuhe::engine
