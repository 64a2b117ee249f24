#pragma once

#include <memory>
#include <span>

#include "common/core/random.h"
#include "engine/search/policy/policy.h"
#include "engine/search/policy/policy_sampler.h"

namespace chuhe::train {

/// Fits a new policy network to whether each move beat alpha: logistic loss, and AdaGrad with a step size for each row.
/// It shuffles the samples.
std::unique_ptr<engine::PolicyNetwork> fit_policy(std::span<engine::PolicySample> samples, int epochs, Random& random);

/// The mean logistic loss of a move, as the search computes its odds.
double policy_loss(const engine::PolicyNetwork& network, std::span<const engine::PolicySample> samples);

}  // namespace chuhe::train
