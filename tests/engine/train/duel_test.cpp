#include <gtest/gtest.h>

#include "engine/train/loop/gating_match.h"

namespace chuhe::train {
namespace {

TEST(Duel, IsWonByTheBetterEvaluationWithAnyThreadsAndBreaks) {
  DuelPlan<Chess> plan{.challenger = {.network = engine::embedded_network<Chess>()},
                       .holder = {.detail = engine::HceDetail(0)},
                       .games = 68,
                       .nodes = 20};
  std::vector<rating::Results> steps;
  const auto note = [&](const rating::Results& so_far) {
    steps.push_back(so_far);
    return Result<>();
  };
  const rating::Results whole = duel(plan, {}, note).value();
  EXPECT_EQ(whole.games(), 68);
  EXPECT_TRUE(wins_duel(whole));
  EXPECT_FALSE(wins_duel({whole.losses,
                          whole.draws,
                          whole.wins,
                          {whole.pairs[4], whole.pairs[3], whole.pairs[2], whole.pairs[1], whole.pairs[0]}}));

  plan.threads = 2;
  EXPECT_EQ(duel(plan, steps.front(), note).value().pairs, whole.pairs);
}

}  // namespace
}  // namespace chuhe::train
