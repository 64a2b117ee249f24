#pragma once

#include <functional>
#include <memory>

#include "engine/eval/nnue/network.h"
#include "engine/train/data/samples.h"

namespace chuhe::train {

/// The settings of a training run.
struct TrainingPlan {
  std::shared_ptr<const engine::Network> start;  ///< null for random weights; else it sets width and buckets
  int width = 256;
  int buckets = 8;
  int epochs = 8;
  int batch_size = 4096;
  double learning_rate = 0.002;
  double weight_decay = 0.05;
  double result_share = 0.25;  ///< the game result's weight in the target; the rest is the search's score
  std::uint64_t seed = 1;
  int threads = 1;
};

/// The figures of one epoch. Losses are mean squared errors of the expected result.
struct EpochReport {
  int epoch = 0;  ///< 0 before any training
  double training_loss = 0;
  double held_out_loss = 0;  ///< of the quantised network
  double positions_per_second = 0;
};

/// Calls `on_epoch` with the network as it stands, before training and after each epoch. An error from it ends the run.
template <Game G>
Result<> train(Samples<G> samples, const TrainingPlan& plan,
               const std::function<Result<>(const EpochReport&, const engine::Network&)>& on_epoch);

}  // namespace chuhe::train
