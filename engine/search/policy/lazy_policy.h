#pragma once

#include <memory>

#include "engine/search/policy/policy.h"

namespace chuhe::engine {

/// Only Xiangqi has a policy network.
template <Game G>
inline constexpr bool kHasPolicy = std::same_as<G, Xiangqi>;

/// A node's policy, computed when it is first asked for: most nodes that cut off do so before that.
template <Game G>
class LazyPolicy {
 public:
  /// Without a `network`, the node has no policy.
  LazyPolicy(const PolicyNetwork* network, const Position<G>& pos, const Threats<G>& threats, const NodeFacts& facts)
      : network_(network), pos_(pos), threats_(threats), facts_(facts) {}

  bool exists() const { return network_ != nullptr; }
  const NodePolicy& get() {
    if (!computed_) compute();
    return policy_;
  }

 private:
  [[gnu::noinline]] void compute() {
    std::construct_at(&policy_, *network_, pos_, threats_, facts_);
    computed_ = true;
  }

  const PolicyNetwork* network_;
  const Position<G>& pos_;
  const Threats<G>& threats_;
  NodeFacts facts_;
  union {  // left uninitialised, which an optional of this size is not
    NodePolicy policy_;
  };
  bool computed_ = false;
};

}  // namespace chuhe::engine
