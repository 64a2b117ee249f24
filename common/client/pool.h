#pragma once

#include <mutex>

#include "common/client/detect.h"

namespace chuhe::client {

/// Engines for work on several threads. Each is started when no other is idle, and ends with the pool.
class EnginePool {
 public:
  explicit EnginePool(EngineSettings settings) : settings_(std::move(settings)) {}

  /// An engine that remembers nothing of earlier work, so that results do not depend on which thread gets it.
  template <Game G>
  Result<Engine<G>> take() {
    std::unique_lock lock(mutex_);
    Engines<G>& idle = std::get<Engines<G>>(idle_);
    if (idle.empty()) {
      lock.unlock();
      return start_engine<G>(settings_);
    }
    Engine<G> engine = std::move(idle.back());
    idle.pop_back();
    return engine;
  }

  /// Keeps the engine for the next `take`, unless it has failed.
  template <Game G>
  void give_back(Engine<G> engine) {
    if (!engine.new_game()) return;
    const std::scoped_lock lock(mutex_);
    std::get<Engines<G>>(idle_).push_back(std::move(engine));
  }

 private:
  template <Game G>
  using Engines = std::vector<Engine<G>>;

  const EngineSettings settings_;
  std::mutex mutex_;
  std::tuple<Engines<Xiangqi>, Engines<Chess>> idle_;
};

}  // namespace chuhe::client
