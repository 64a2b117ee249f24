#pragma once

#include <algorithm>

#include "engine/eval/endgame_scaling.h"
#include "engine/eval/hce/hce.h"
#include "engine/eval/kernels/select.h"
#include "engine/eval/nnue/accumulators.h"
#include "engine/eval/plugin.h"
#include "engine/eval/wdl.h"

namespace chuhe::engine {

/// Scores are in centipawns, where a horse is about 450.
inline constexpr int kLargestEvaluation = 10'000;

struct EvaluationSettings {
  std::shared_ptr<const Network> network;  ///< null for the hand-written evaluation
  const Kernels* kernels = available_kernels().front();
  HceDetail detail = HceDetail::Full;
  std::shared_ptr<const EvaluationPlugin> plugin;  ///< takes the place of both

  bool operator==(const EvaluationSettings&) const = default;
};

/// The static score of the positions on one search line.
template <Game G>
class Evaluator {
 public:
  void reset(const EvaluationSettings& settings, const Position<G>& root, int longest_line) {
    settings_ = settings;
    if (settings_.plugin) {
      settings_.network = nullptr;
      settings_.plugin->prepare(plugin_state_, root);
    }
    if (settings_.network) accumulators_.reset(*settings_.network, *settings_.kernels, root, longest_line);
  }

  void release_plugin() { settings_.plugin = nullptr; }

  /// To be called after each move, with the line from the root to the new position.
  void follow(std::span<const Position<G>> line) {
    if (settings_.network) accumulators_.follow(line);
  }

  /// A plug-in's scores depend on the root and the window, so they are not to be remembered.
  bool repeatable() const { return !settings_.plugin; }

  /// Of the line's last position, for the side to move. Outside the window it may be a bound.
  int evaluate(std::span<const Position<G>> line, int alpha = -kLargestEvaluation, int beta = kLargestEvaluation) {
    if (settings_.plugin) [[unlikely]]
      return std::clamp(settings_.plugin->evaluate(plugin_state_, line.back(), alpha, beta), -kLargestEvaluation,
                        kLargestEvaluation);
    const int score = settings_.network ? accumulators_.evaluate(line) : evaluate_hce(line.back(), settings_.detail);
    return std::clamp(scale_endgame(line.back(), score), -kLargestEvaluation, kLargestEvaluation);
  }

 private:
  EvaluationSettings settings_;
  Accumulators<G> accumulators_;
  EvaluationPlugin::State plugin_state_;
};

/// Of one position, computed from nothing.
template <Game G>
int evaluate(const Position<G>& pos, const EvaluationSettings& settings) {
  Evaluator<G> evaluator;
  evaluator.reset(settings, pos, 0);
  return evaluator.evaluate({&pos, 1});
}

}  // namespace chuhe::engine
