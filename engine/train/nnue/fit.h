#pragma once

#include <functional>

#include "engine/train/data/samples.h"
#include "engine/train/nnue/hyperparameters.h"

// Fitting a model's weights to samples, on the processor. gpu/torch_fit.h does the same with PyTorch.
namespace chuhe::train {

/// The figures of one epoch. Losses are mean squared errors of the expected result.
struct EpochReport {
  int epoch = 0;  ///< 0 before any training
  bool is_last = false;
  std::size_t positions = 0;  ///< that the run trains on
  double training_loss = 0;
  double held_out_loss = 0;  ///< of the quantised network
  double positions_per_second = 0;
};

/// Hears of each epoch, and need not be told the held-out loss. An error from it ends the run.
using EpochListener = std::function<Result<>(EpochReport, const Model&)>;

template <Game G>
Result<> fit(Model model, std::vector<Sample<G>>& samples, const TrainingPlan& plan, const Hyperparameters& chosen,
             const EpochListener& on_epoch);

template <Game G>
double mean_squared_error(const Model& model, std::span<const Sample<G>> samples, float result_share, int threads);

}  // namespace chuhe::train
