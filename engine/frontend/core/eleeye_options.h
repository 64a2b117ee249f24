#pragma once

#include "engine/frontend/core/options.h"
#include "engine/search/limits.h"

// The UCCI options by which ElephantEye's hosts weaken or slow an engine.
namespace chuhe::engine::eleeye_options {

inline constexpr int kLarge = 3;

/// An option with the choices none, small, medium and large, for which `apply` gets 0 to 3.
inline Option four_levels(std::string name, int initial, std::function<void(int)> apply) {
  return Option::combo(std::move(name), {"none", "small", "medium", "large"}, initial, std::move(apply)).ucci_only();
}

template <Game G>
Option use_hash(Settings<G>& settings) {
  return Option::check("usehash", settings.tt_cutoffs).ucci_only();
}

template <Game G>
Option idle(Settings<G>& settings) {
  return four_levels("idle", 0, [&settings](int level) { settings.idle_percent = 25 * level; });
}

template <Game G>
Option pruning(Settings<G>& settings) {
  return four_levels("pruning", kLarge, [&settings](int level) { settings.pruning = Pruning(level); });
}

template <Game G>
Option randomness(Settings<G>& settings) {
  const auto apply = [&settings](int level) { settings.noise = 5 * ((1 << level) - 1); };
  return Option::combo("randomness", {"none", "tiny", "small", "medium", "large", "huge"}, 0, apply).ucci_only();
}

/// Below `large` it rules out the network, and chooses how much of the hand-crafted evaluation is used.
inline Option knowledge(HceDetail& detail, bool& allows_network) {
  return four_levels("knowledge", kLarge, [&detail, &allows_network](int level) {
    detail = HceDetail(std::min(level, int(HceDetail::Full)));
    allows_network = level == kLarge;
  });
}

}  // namespace chuhe::engine::eleeye_options
