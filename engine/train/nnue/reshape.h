#pragma once

#include <span>

#include "engine/train/data/samples.h"
#include "engine/train/nnue/model.h"

namespace chuhe::train {

/// A network with random weights.
template <Game G>
engine::Network random_network(const Layout& layout, std::uint64_t seed);

/// The network in another layout with the same buckets. New units have no output yet, so a network that only grows
/// keeps its scores. If units must go, those stay that matter most in `samples`.
template <Game G>
engine::Network reshape(const engine::Network& network, const Layout& layout, std::span<const Sample<G>> samples,
                        std::uint64_t seed);

}  // namespace chuhe::train
