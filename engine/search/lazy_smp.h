#pragma once

#include <atomic>
#include <thread>

#include "engine/search/idler.h"
#include "engine/search/worker/worker.h"

namespace chuhe::engine {

/// How many nodes a worker searches between two looks at the stop signal and the limits.
inline constexpr int kNodesPerPoll = 512;

/// A helper thread of Lazy SMP. Its worker deepens the same root as the main worker, and helps by filling the TT.
/// Call `stop` before destroying it.
template <Game G>
class HelperThread : Supervisor<G> {
 public:
  HelperThread(Worker<G>& worker, int idle_percent)
      : idler_(idle_percent), thread_([this, &worker] {
          for (int depth = 1; depth <= kMaxDepth && worker.search_iteration(depth, *this);) ++depth;
        }) {}
  ~HelperThread() override { thread_.join(); }

  void stop() { stopped_.store(true, std::memory_order_relaxed); }

 private:
  int poll() override {
    idler_.rest();
    return stopped_.load(std::memory_order_relaxed) ? 0 : kNodesPerPoll;
  }

  Idler idler_;
  std::atomic<bool> stopped_ = false;
  std::thread thread_;
};

}  // namespace chuhe::engine
