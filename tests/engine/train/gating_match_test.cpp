#include "engine/train/loop/gating_match.h"

#include <gtest/gtest.h>

#include "tests/engine/eval/random_network.h"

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

TEST(GatingMatch, IsOnTheClockBetweenShapes) {
  const auto wide = test::random_network<Xiangqi>(64, 30, true);
  auto plain = std::make_shared<engine::Network>(*wide);
  plain->output_scale += 1;
  EXPECT_FALSE(needs_clock({wide}, {plain}));
  plain->allocate(0);
  EXPECT_TRUE(needs_clock({wide}, {plain}));
  const GatingPlan<Xiangqi> plan{.challenger = {wide}, .incumbent = {plain}, .games = 2, .nodes = 1};
  EXPECT_EQ(play_gating_match(plan, {}, [](const rating::Results&) { return Result<>(); }).value().games(), 2);
}

TEST(GatingMatch, KeepsThePairsThatEndedBeforeAStop) {
  int asked = 0;
  const GatingPlan<Chess> plan{.games = 100, .nodes = 1, .should_stop = [&] { return ++asked > 3; }};
  const rating::Results results =
      play_gating_match(plan, {}, [](const rating::Results&) { return Result<>(); }).value();
  EXPECT_EQ(results.games(), 6);
  EXPECT_FALSE(is_gating_over(results, plan.games));
}

}  // namespace
}  // namespace chuhe::train
