#pragma once

#include <algorithm>

#include "engine/eval/accumulators.h"
#include "engine/eval/endings.h"
#include "engine/eval/hand.h"
#include "engine/eval/kernels/select.h"

namespace chuhe::engine {

/// Scores are in centipawns, where a horse is about 450. A score s expects the result 1 / (1 + exp(-s /
/// kScorePerLogit)).
inline constexpr int kScorePerLogit = 250;
inline constexpr int kLargestEvaluation = 10'000;

struct EvaluationSettings {
  std::shared_ptr<const Network> network;  ///< null for the hand-written evaluation
  const Kernels* kernels = available_kernels().front();
  HandDetail detail = HandDetail::Full;

  bool operator==(const EvaluationSettings&) const = default;
};

/// The static score of the positions on one search line.
template <Game G>
class Evaluator {
 public:
  void reset(const EvaluationSettings& settings, const Position<G>& root, int longest_line) {
    settings_ = settings;
    if (settings_.network) accumulators_.reset(*settings_.network, *settings_.kernels, root, longest_line);
  }

  /// To be called after each move, with the line from the root to the new position.
  void follow(std::span<const Position<G>> line) {
    if (settings_.network) accumulators_.follow(line);
  }

  /// Of the line's last position, for the side to move.
  int evaluate(std::span<const Position<G>> line) {
    const int score =
        settings_.network ? accumulators_.evaluate(line) : evaluate_by_hand(line.back(), settings_.detail);
    return std::clamp(discount_drawn_ending(line.back(), score), -kLargestEvaluation, kLargestEvaluation);
  }

 private:
  EvaluationSettings settings_;
  Accumulators<G> accumulators_;
};

/// Of one position, computed from nothing.
template <Game G>
int evaluate(const Position<G>& pos, const EvaluationSettings& settings) {
  Evaluator<G> evaluator;
  evaluator.reset(settings, pos, 0);
  return evaluator.evaluate({&pos, 1});
}

}  // namespace chuhe::engine
