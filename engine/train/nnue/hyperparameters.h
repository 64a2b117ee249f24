#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "engine/train/nnue/factoriser.h"

namespace chuhe::train {

inline constexpr std::chrono::hours kNoTimeLimit{100'000};

/// The choices that a user may make about a training run. Those left open follow from the amount of data.
struct TrainingOptions {
  std::optional<int> width;   ///< by default 256, or the start's
  bool attack_inputs = true;  ///< in a game that has them
  std::optional<int> epochs;
  std::optional<int> batch_size;
  std::optional<double> learning_rate;
  double weight_decay = 0.05;
  std::optional<double> result_share;  ///< the smoothed result's weight in the target; the rest is the search's score
};

/// The settings of a training run.
struct TrainingPlan {
  std::shared_ptr<const engine::Network> start;  ///< null for random weights; else it sets the buckets
  int buckets = 8;
  TrainingOptions options;
  std::uint64_t seed = 1;
  int threads = 1;
  bool on_gpu = false;                                      ///< train with PyTorch
  std::chrono::duration<double> time_limit = kNoTimeLimit;  ///< the schedule is shortened to fit
};

/// How one kind of weight learns.
struct AdamSettings {
  float rate;          ///< the schedule's peak
  float decay;         ///< of each row's own part
  float factor_decay;  ///< of the parts that rows share
  float epsilon;
};

/// Every number that shapes a run, on the processor and with PyTorch alike.
struct Hyperparameters {
  /// Errors beyond this pull no harder (the Huber loss). They are mostly tactics, which no evaluation can learn.
  static constexpr float kMaxError = 0.3F;
  /// With attack inputs, the loss also counts the error of the linear output alone: a lazy evaluation stops there.
  static constexpr float kLinearLossWeight = 0.1F;

  int epochs;
  std::size_t batch_size;
  std::size_t batches;  ///< in an epoch
  float result_share;
  Table<WeightKind, AdamSettings, kWeightKinds> adam;
};

Hyperparameters choose_hyperparameters(const TrainingPlan& plan, const Layout& layout, std::size_t positions);

}  // namespace chuhe::train
