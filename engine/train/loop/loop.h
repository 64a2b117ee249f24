#pragma once

#include <functional>
#include <span>

#include "engine/eval/nnue/network.h"
#include "engine/train/data/master_games.h"
#include "engine/train/loop/generations.h"

namespace chuhe::train {

inline constexpr std::string_view kLoopDatabase = "loop.db";

template <Game G>
struct LoopPlan {
  std::string folder;
  std::shared_ptr<const engine::Network> first;  ///< for a new folder; null for the embedded one
  std::int64_t generations = 0;                  ///< in all, with those of earlier runs
  Recipe recipe;                                 ///< for those that are not begun yet
  int threads = 1;
  std::span<const MasterGame<G>> masters;
};

struct LoopListener {
  /// Gets a function that says what is being done.
  std::function<void(const std::function<std::string()>&)> on_progress;
  std::function<void(const Error&)> on_reject;
  /// An error ends the loop.
  std::function<Result<>(const Generation&)> on_generation;
};

/// Self-play with the best network, training, and a match against it, over and over. Wherever it is killed, it goes on.
template <Game G>
Result<> run_loop(const LoopPlan<G>& plan, const LoopListener& listener);

}  // namespace chuhe::train
