#pragma once

#include "engine/train/nnue/fit.h"

namespace chuhe::train {

/// The shape that training gives a network, in a game with that many attack inputs.
Layout planned_layout(Layout start, const TrainingOptions& options, int attack_features);

/// Calls `on_epoch` with the network as it stands, before training and after each epoch. An error from it ends the run.
template <Game G>
Result<> train(Samples<G> samples, const TrainingPlan& plan,
               const std::function<Result<>(const EpochReport&, const engine::Network&)>& on_epoch);

}  // namespace chuhe::train
