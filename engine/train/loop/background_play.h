#pragma once

#include <atomic>
#include <future>

#include "engine/train/data/selfplay.h"

namespace chuhe::train {

/// Runs `work`, and meanwhile the self-play of `plan`, if there is one. It keeps busy the processors that the work
/// leaves idle.
template <Game G>
Result<> with_background_play(std::optional<SelfPlayPlan<G>> plan, const std::function<Result<>()>& work) {
  if (!plan) return work();
  std::atomic<bool> done = false;
  plan->games = std::uint64_t{1} << 60;
  plan->should_stop = [&] { return done.load(); };
  auto played = std::async(std::launch::async, [&] { return self_play(*plan, [](const SelfPlayProgress&) {}); });
  // Destroyed before the future, which waits, even if the work throws.
  std::shared_ptr<std::atomic<bool>> stopper(&done, [](std::atomic<bool>* flag) { *flag = true; });
  const Result<> worked = work();
  stopper.reset();
  return worked.and_then([&] { return played.get().map([](const SelfPlayProgress&) {}); });
}

}  // namespace chuhe::train
