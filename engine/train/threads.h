#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

namespace chuhe::train {

/// Calls `work` with each number below `count` on a thread of its own, and waits for all.
inline void on_threads(int count, const std::function<void(int)>& work) {
  std::vector<std::jthread> threads(count);
  for (int thread = 0; thread < count; ++thread) threads[thread] = std::jthread(work, thread);
}

/// In place of std::barrier, which hangs now and then in MinGW's library.
class Barrier {
 public:
  explicit Barrier(int threads) : threads_(threads) {}

  /// Returns when all threads have arrived. The last of them first calls `completion`.
  void arrive_and_wait(const std::function<void()>& completion = [] {}) {
    std::unique_lock lock(mutex_);
    const std::uint64_t phase = arrivals_ / threads_;
    if (++arrivals_ % threads_ == 0) {
      completion();
      released_.notify_all();
    }
    released_.wait(lock, [&] { return arrivals_ / threads_ > phase; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable released_;
  std::uint64_t threads_;
  std::uint64_t arrivals_ = 0;
};

/// One of `count` nearly equal runs of the items.
template <class T>
std::span<T> share_of(std::span<T> items, int number, int count) {
  const std::size_t first = items.size() * number / count;
  return items.subspan(first, items.size() * (number + 1) / count - first);
}

}  // namespace chuhe::train
