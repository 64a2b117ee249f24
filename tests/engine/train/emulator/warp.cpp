#include "tests/engine/train/emulator/warp.h"

#include <csetjmp>
#include <cstdlib>
#include <utility>
#include <vector>

#include <ucontext.h>

namespace chuhe::test {
namespace {

constexpr int kLanesInWarp = 32;
constexpr std::size_t kLaneStackBytes = 256 << 10;

/// `setcontext` makes a system call, so it only starts a lane. Later switches are jumps.
struct Lane {
  ucontext_t start;
  std::jmp_buf place;
  bool has_started;
  int gatherings;
};

Lane lanes[kLanesInWarp];
std::jmp_buf caller;
const std::function<void()>* warp_kernel;
// The first lanes fill one while the last still read the other.
std::uint64_t gathered[2][kLanesInWarp];

[[noreturn]] void switch_to(int lane) {
  current_lane = lane;
  if (std::exchange(lanes[lane].has_started, true)) _longjmp(lanes[lane].place, 1);
  setcontext(&lanes[lane].start);
  std::abort();
}

void run_lane() {
  (*warp_kernel)();
  if (current_lane + 1 < kLanesInWarp) switch_to(current_lane + 1);
  _longjmp(caller, 1);
}

void prepare(Lane& lane, char* stack) {
  lane = {};
  getcontext(&lane.start);
  lane.start.uc_stack = {stack, 0, kLaneStackBytes};
  makecontext(&lane.start, run_lane, 0);
}

}  // namespace

void run_warp(const std::function<void()>& kernel) {
  static std::vector<char> stacks(kLanesInWarp * kLaneStackBytes);
  warp_kernel = &kernel;
  for (int lane = 0; lane < kLanesInWarp; ++lane) prepare(lanes[lane], &stacks[lane * kLaneStackBytes]);
  if (_setjmp(caller) == 0) switch_to(0);
}

std::span<const std::uint64_t, 32> gather_lanes(std::uint64_t value) {
  gathered[++lanes[current_lane].gatherings % 2][current_lane] = value;
  if (_setjmp(lanes[current_lane].place) == 0) switch_to((current_lane + 1) % kLanesInWarp);
  return gathered[lanes[current_lane].gatherings % 2];
}

}  // namespace chuhe::test
