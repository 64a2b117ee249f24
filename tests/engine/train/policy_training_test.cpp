#include <cmath>

#include <gtest/gtest.h>

#include "engine/train/policy/policy_fit.h"
#include "engine/train/policy/policy_samples.h"

namespace chuhe::train {
namespace {

PolicySamples policy_samples(int threads) {
  const PolicyPlan plan{
      .evaluation = {.network = engine::embedded_network<Xiangqi>()}, .games = 4, .nodes = 300, .threads = threads};
  return sample_searches(plan, [](std::uint64_t) {}).value();
}

TEST(PolicyTraining, LearnsWhatHoldsInOtherGamesOnAnyNumberOfThreads) {
  PolicySamples samples = policy_samples(1);
  Random random(1);
  const auto network = fit_policy(samples.training, 1, random);
  const auto blank = std::make_unique<engine::PolicyNetwork>();
  EXPECT_LT(policy_loss(*network, samples.held_out), 0.8 * policy_loss(*blank, samples.held_out));
  EXPECT_LT(policy_loss(engine::embedded_policy(), samples.held_out), policy_loss(*network, samples.held_out));

  Random same(1);
  PolicySamples again = policy_samples(2);
  EXPECT_TRUE(to_bytes(*fit_policy(again.training, 1, same)) == to_bytes(*network));
}

TEST(PolicyTraining, ComputesTheOddsThatTheSearchDoes) {
  const auto pos = Position<Xiangqi>::start();
  const engine::Threats<Xiangqi> threats(pos);
  const engine::NodePolicy policy(engine::embedded_policy(), pos, threats, {.depth = 5, .static_eval = -40});
  const engine::TurnFacts turn{.number = 3, .shortfall = 20, .quiet = true};
  constexpr int kHistory = 3000;
  for (const auto move : pos.legal_moves()) {
    const engine::PolicySample sample{
        policy.features().of_node(),
        {{policy.features().of_move(move), engine::PolicyFeatures::of_turn(turn), true, kHistory}}};
    const double logit =
        engine::kUsualLogit + double(kHistory + policy.of_move(move) + policy.of_turn(turn)) / engine::kHistoryPerLogit;
    EXPECT_NEAR(policy_loss(engine::embedded_policy(), {&sample, 1}), std::log1p(std::exp(-logit)), 0.001);
  }
}

}  // namespace
}  // namespace chuhe::train
