#pragma once

#include <functional>
#include <span>
#include <thread>
#include <vector>

namespace chuhe::train {

/// Calls `work` with each number below `count` on a thread of its own, and waits for all.
inline void on_threads(int count, const std::function<void(int)>& work) {
  std::vector<std::jthread> threads(count);
  for (int thread = 0; thread < count; ++thread) threads[thread] = std::jthread(work, thread);
}

/// One of `count` nearly equal runs of the items.
template <class T>
std::span<T> share_of(std::span<T> items, int number, int count) {
  const std::size_t first = items.size() * number / count;
  return items.subspan(first, items.size() * (number + 1) / count - first);
}

}  // namespace chuhe::train
