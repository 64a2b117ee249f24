#pragma once

#include "common/rules/history.h"
#include "engine/eval/evaluator.h"

namespace chuhe::test {

/// Walks up and down random lines, with null moves, as a search does. Counts the positions at which the incremental
/// score differs from one that the scalar kernel computes from scratch.
template <Game G>
int incremental_mismatches(const engine::EvaluationSettings& settings, int steps) {
  constexpr int kMaxPlies = 120;
  History<G> line;
  engine::Evaluator<G> evaluator;
  evaluator.reset(settings, line.current(), kMaxPlies);
  Random random(7);
  int mismatches = 0;
  for (int step = 0; step < steps; ++step) {
    const MoveList<G> moves = line.current().legal_moves();
    if (moves.empty() || line.plies() == kMaxPlies || random.below(40) == 0) {
      for (int back = random.between(0, line.plies()) / 2 + 1; back > 0 && line.plies() > 0; --back) line.pop();
    } else {
      if (!line.current().in_check() && random.below(20) == 0)
        line.push_null_move();
      else
        line.push(moves[random.below(moves.size())]);
      evaluator.follow(line.since(0));
    }
    if (random.below(2) == 0) continue;  // so that updates pile up
    mismatches += evaluator.evaluate(line.since(0)) !=
                  engine::evaluate(line.current(), {settings.network, &engine::kScalarKernels});
  }
  return mismatches;
}

}  // namespace chuhe::test
