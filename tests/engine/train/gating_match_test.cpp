#include "engine/train/loop/gating_match.h"

#include <gtest/gtest.h>

namespace chuhe::train {
namespace {

TEST(GatingMatch, IsWonByTheBetterEvaluationWithAnyThreadsAndBreaks) {
  GatingPlan<Chess> plan{.challenger = {.network = engine::embedded_network<Chess>()},
                         .incumbent = {.detail = engine::HceDetail(0)},
                         .games = 68,
                         .nodes = 20};
  std::vector<rating::Results> steps;
  const auto note = [&](const rating::Results& so_far) {
    steps.push_back(so_far);
    return Result<>();
  };
  const rating::Results whole = play_gating_match(plan, {}, note).value();
  EXPECT_EQ(whole.games(), 68);
  EXPECT_TRUE(passes_gating(whole));
  EXPECT_FALSE(passes_gating({whole.losses,
                              whole.draws,
                              whole.wins,
                              {whole.pairs[4], whole.pairs[3], whole.pairs[2], whole.pairs[1], whole.pairs[0]}}));

  plan.threads = 2;
  EXPECT_EQ(play_gating_match(plan, steps.front(), note).value().pairs, whole.pairs);
}

}  // namespace
}  // namespace chuhe::train
