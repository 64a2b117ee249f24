#pragma once

#include <functional>
#include <mutex>
#include <span>

#include "common/core/shared_library.h"
#include "engine/train/data/play_game.h"
#include "engine/train/gpu/interface.h"

namespace chuhe::gpu {

/// Xiangqi self-play on a GPU, through the library that `nvcc` makes of play.cu. Several threads may share it.
class Device {
 public:
  /// Loads the library that CHUHE_GPU_LIBRARY names, or else the one beside the program.
  static Result<std::shared_ptr<Device>> open();

  Device(SharedLibrary library, const Api& api) : library_(std::move(library)), api_(api) {}

  /// Fails if the library was built for narrower networks.
  Result<> check_width(int width) const;

  /// Gives the GPU the network's linear part. Fails unless its perft counts and static scores then are the engine's.
  Result<> load(const engine::Network& network);

  /// Plays the games, and replays each with the rules library, which also decides its result. After a stop it begins
  /// no more, and returns those before.
  Result<std::vector<train::ScoredGame<Xiangqi>>> play(std::span<const train::GameStart<Xiangqi>> starts, int nodes,
                                                       const std::function<bool()>& should_stop);

 private:
  Result<> check_against_engine(const engine::Network& network) const;

  SharedLibrary library_;
  const Api& api_;
  std::mutex mutex_;
};

}  // namespace chuhe::gpu
