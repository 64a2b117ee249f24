#pragma once

#include <functional>
#include <span>

#include "engine/eval/nnue/network.h"
#include "engine/train/data/played_game.h"
#include "engine/train/loop/generations.h"

namespace chuhe::train {

inline constexpr std::string_view kLoopDatabase = "loop.db";

/// The settings of a run of the training loop.
template <Game G>
struct LoopPlan {
  std::string folder;
  std::shared_ptr<const engine::Network> first;  ///< for a new folder; null for the embedded one
  std::int64_t generations = 0;                  ///< the total, counting those of earlier runs
  GenerationSettings settings;                   ///< for generations that have not started
  int threads = 1;
  std::span<const PlayedGame<G>> masters;
  gpu::Device* device = nullptr;  ///< plays Xiangqi, if `settings` say so
  bool trains_on_gpu = false;
  /// The last generation is shortened, so that its training and match end within this.
  std::chrono::duration<double> time_limit = kNoTimeLimit;
};

/// Callbacks by which the loop reports.
struct LoopListener {
  /// Its argument builds the progress line, so that no text is built unless it is shown.
  std::function<void(const std::function<std::string()>&)> on_progress;
  std::function<void(const Error&)> on_reject;
  /// Hears of each finished generation, and of one whose match the time limit has cut short. An error ends the loop.
  std::function<Result<>(const Generation&)> on_generation;
};

/// Repeats self-play with the best network, training, and a gating match. It resumes wherever an earlier run stopped.
/// Returns the generation of the best network, or none if that is still the first one.
template <Game G>
Result<std::optional<Generation>> run_loop(const LoopPlan<G>& plan, const LoopListener& listener);

}  // namespace chuhe::train
