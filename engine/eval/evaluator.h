#pragma once

#include <algorithm>

#include "engine/eval/endgame_scaling.h"
#include "engine/eval/hce/hce.h"
#include "engine/eval/kernels/select.h"
#include "engine/eval/nnue/accumulator_stack.h"
#include "engine/eval/plugin.h"
#include "engine/eval/wdl.h"

namespace chuhe::engine {

/// Static evaluations are clamped to plus or minus this many centipawns. A horse is about 450.
inline constexpr int kMaxEvaluation = 10'000;

/// Which evaluation to use: an evaluation plug-in, the NNUE, or the hand-crafted evaluation (HCE).
struct EvaluationSettings {
  std::shared_ptr<const Network> network;  ///< null for the HCE
  const Kernels* kernels = available_kernels().front();
  HceDetail detail = HceDetail::Full;
  std::shared_ptr<const EvaluationPlugin> plugin;  ///< if set, it is used instead of the network and the HCE

  /// The WDL model that goes with this evaluation.
  template <Game G>
  WdlModel wdl_model() const {
    return network && !plugin ? network->wdl : kDefaultWdlModel<G>;
  }

  bool operator==(const EvaluationSettings&) const = default;
};

/// One search thread's static evaluation. A `line` is the positions from the root to the current node.
template <Game G>
class Evaluator {
 public:
  /// Starts a search whose lines have at most `max_plies` plies.
  void reset(const EvaluationSettings& settings, const Position<G>& root, int max_plies) {
    settings_ = settings;
    if (settings_.plugin) {
      settings_.network = nullptr;
      settings_.plugin->prepare(plugin_state_, root);
    }
    if (settings_.network) accumulators_.reset(*settings_.network, *settings_.kernels, root, max_plies);
  }

  /// Lets the evaluation plug-in be unloaded between searches.
  void release_plugin() { settings_.plugin = nullptr; }

  /// Call it after each move and each null move.
  void follow(std::span<const Position<G>> line) { accumulators_.follow(line); }

  /// Whether scores may be cached. Those of an evaluation plug-in depend on the root and the window, so they may not.
  bool is_cacheable() const { return !settings_.plugin; }

  /// The score of the line's last position, for the side to move. Outside (alpha, beta) it may be rougher, or with a
  /// plug-in only a bound.
  int evaluate(std::span<const Position<G>> line, int alpha = -kMaxEvaluation, int beta = kMaxEvaluation) {
    if (settings_.plugin) [[unlikely]]
      return std::clamp(settings_.plugin->evaluate(plugin_state_, line.back(), alpha, beta), -kMaxEvaluation,
                        kMaxEvaluation);
    const int score =
        settings_.network ? accumulators_.evaluate(line, alpha, beta) : evaluate_hce(line.back(), settings_.detail);
    return std::clamp(scale_endgame(line.back(), score), -kMaxEvaluation, kMaxEvaluation);
  }

 private:
  EvaluationSettings settings_;
  AccumulatorStack<G> accumulators_;
  EvaluationPlugin::State plugin_state_;
};

/// The score of a single position, computed from scratch.
template <Game G>
int evaluate(const Position<G>& pos, const EvaluationSettings& settings) {
  Evaluator<G> evaluator;
  evaluator.reset(settings, pos, 0);
  return evaluator.evaluate({&pos, 1});
}

}  // namespace chuhe::engine
