#pragma once

#include "engine/train/nnue/fit.h"

namespace chuhe::train {

/// Calls `on_epoch` with the network as it stands, before training and after each epoch. An error from it ends the run.
template <Game G>
Result<> train(Samples<G> samples, const TrainingPlan& plan,
               const std::function<Result<>(const EpochReport&, const engine::Network&)>& on_epoch);

}  // namespace chuhe::train
