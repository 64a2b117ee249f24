#pragma once

#include <utility>

#include "common/core/random.h"
#include "common/rules/verdict.h"
#include "engine/eval/wdl.h"
#include "engine/train/adam.h"

namespace chuhe::train {

template <class Items>
void shuffle(Items& items, Random& random) {
  for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[random.below(left)]);
}

/// The result that a score stands for, from 0 to 1.
inline float expected_result(int score) { return sigmoid(float(score) / engine::kScorePerLogit); }

/// 1 for a win, 0.5 for a draw, 0 for a loss.
constexpr float points_for(Color color, Outcome outcome) {
  return outcome == Outcome::Draw ? 0.5F : outcome == win_for(color) ? 1.0F : 0.0F;
}

}  // namespace chuhe::train
