#pragma once

#include <cstdint>
#include <functional>
#include <span>

// The 32 lanes of a warp, as coroutines on one thread.
namespace chuhe::test {

inline int current_lane = 0;

/// Runs `kernel` in each lane. A lane runs until it calls `gather_lanes`, and then the next one does.
void run_warp(const std::function<void()>& kernel);
/// Waits until every lane has called it, and gives their values.
std::span<const std::uint64_t, 32> gather_lanes(std::uint64_t value);

}  // namespace chuhe::test
