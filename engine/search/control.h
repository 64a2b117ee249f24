#pragma once

#include <atomic>
#include <functional>

#include "engine/search/limits.h"

namespace chuhe::engine {

/// The stop and ponder-hit signals, by which another thread steers one search.
class Control {
 public:
  explicit Control(bool pondering = false) : pondering_(pondering) {}
  /// For a program that has no other thread. The search asks `should_stop` whenever it looks at the stop signal.
  explicit Control(std::function<bool()> should_stop) : pondering_(false), should_stop_(std::move(should_stop)) {}

  void stop() { stopped_.store(true, std::memory_order_relaxed); }
  /// The expected move was played, so the clock starts now.
  void ponder_hit() {
    if (!pondering()) return;
    hit_ = now();
    pondering_.store(false, std::memory_order_release);
  }

  bool stopped() const { return stopped_.load(std::memory_order_relaxed) || (should_stop_ && should_stop_()); }
  bool pondering() const { return pondering_.load(std::memory_order_acquire); }
  /// When pondering ended, if there was any. Not to be asked while pondering.
  std::optional<Instant> hit() const { return hit_; }

 private:
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> pondering_;
  std::optional<Instant> hit_;
  std::function<bool()> should_stop_;
};

}  // namespace chuhe::engine
