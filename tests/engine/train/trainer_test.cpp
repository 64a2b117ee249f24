#include "engine/train/nnue/trainer.h"

#include <gtest/gtest.h>

#include "common/notation/fen.h"
#include "engine/eval/evaluator.h"
#include "engine/train/nnue/backpropagation.h"
#include "engine/train/nnue/reshape.h"
#include "tests/support/positions.h"

namespace chuhe::train {
namespace {

using engine::Network;

/// Without endgame scaling.
int raw_score(const Network& network, const Position<Xiangqi>& pos) {
  engine::AccumulatorStack<Xiangqi> accumulators;
  accumulators.reset(network, *engine::available_kernels().front(), pos, 0);
  return accumulators.evaluate({&pos, 1});
}

std::vector<Sample<Xiangqi>> hce_samples(int count, int seed) {
  std::vector<Sample<Xiangqi>> samples;
  for (const auto& pos : test::sample_positions(count, seed))
    samples.push_back(Sample<Xiangqi>::of(pos, engine::evaluate_hce(pos)));
  return samples;
}

/// A small network with attack inputs, trained just enough for each part to matter.
const Network& trained_network() {
  static const Network trained = [] {
    Network last;
    const TrainingPlan plan{.options = {.width = 64, .epochs = 1, .batch_size = 32, .learning_rate = 0.01}};
    const auto keep = [&](const EpochReport&, const Network& network) {
      last = network;
      return Result<>();
    };
    EXPECT_TRUE(train<Xiangqi>({hce_samples(3000, 1), hce_samples(10, 2)}, plan, keep));
    return last;
  }();
  return trained;
}

TEST(Backpropagation, MatchesFiniteDifferences) {
  Model model = to_model(trained_network());
  const Layout layout = model.layout;
  Layout plain = layout;
  plain.attack_features = 0;
  Example example;
  // Near enough to the network's score for the loss to be a square.
  const auto pos = test::game("", "h2e2 h9g7 h0g2 i9h9 i0h0 h7h3").current();
  fill_example(example, Sample<Xiangqi>::of(pos, raw_score(trained_network(), pos) + 90), layout, 0, false);
  Backpropagation pass(layout);
  const auto loss = [&] {
    const double whole = pass.run(model, {&example, 1}, nullptr);
    model.layout = plain;
    const double linear = pass.run(model, {&example, 1}, nullptr);
    model.layout = layout;
    return whole + Hyperparameters::kLinearLossWeight * linear;
  };
  Model gradient(layout);
  pass.run(model, {&example, 1}, &gradient);

  const int dense = layout.dense();
  for (const int block :
       {layout.slice(0) + example.features[0][3], layout.slice(1) + example.features[1][5],
        layout.slice(1) + layout.bias_row(), layout.slice(1) + layout.output_row(example.bucket, 1),
        layout.output_bias(example.bucket), layout.attack_row(example.attack_features[0][0]),
        layout.attack_row(example.attack_features[1][2]), dense + engine::kDenseUnits, dense + Layout::kLinearWeights,
        dense + Layout::kOutputWeights, dense + Layout::kScaleWeights, dense + Layout::kBiases}) {
    const auto steepest = std::ranges::max_element(gradient.blocks[block], {}, [](float x) { return std::abs(x); });
    float& weight = model.blocks[block][steepest - gradient.blocks[block].begin()];
    const float was = std::exchange(weight, weight + 0.002F);
    const double above = loss();
    weight = was - 0.002F;
    const double slope = (above - loss()) / 0.004;
    weight = was;
    EXPECT_GT(std::abs(*steepest), 1e-5) << block;
    EXPECT_NEAR(slope, *steepest, std::abs(slope) * 0.05 + 5e-6) << block;
  }
}

TEST(Model, HoldsANetworkExactly) {
  const Network& trained = trained_network();
  Network blank = random_network<Xiangqi>(Layout::of(trained), 1);
  blank.wdl = trained.wdl;
  Network again = to_network(to_model(trained), blank);
  again.output_biases = trained.output_biases;  // a float has fewer digits than these
  EXPECT_TRUE(again == trained);
}

TEST(Model, GivesTheEnginesScores) {
  const Network& trained = trained_network();
  std::vector<Sample<Xiangqi>> samples;
  for (const auto& pos : test::sample_positions(500))
    samples.push_back(Sample<Xiangqi>::of(pos, raw_score(trained, pos)));
  // An error of one centipawn in a level position would give 1e-6.
  EXPECT_LT(mean_squared_error<Xiangqi>(to_model(trained), samples, 0.5F, 2), 1e-6);
}

TEST(Reshape, KeepsEveryScoreWhenANetworkGrows) {
  const Network old = engine::load_network<Xiangqi>(CHUHE_SOURCE_DIR "/tests/stored/0.1/xiangqi.net").value();
  const Network& trained = trained_network();
  for (const Network* network : {&old, &trained}) {
    const Layout layout{network->features, network->width + 64, network->buckets, engine::kAttackFeatureCount<Xiangqi>};
    const Network grown = reshape<Xiangqi>(*network, layout, {}, 1);
    ASSERT_EQ(Layout::of(grown), layout);
    for (const auto& pos : test::sample_positions(200))
      ASSERT_EQ(raw_score(grown, pos), raw_score(*network, pos)) << to_fen(pos);
  }
}

TEST(Reshape, DropsTheUnitsThatMatterLeast) {
  Network network = random_network<Xiangqi>({engine::kFeatures<Xiangqi>.count, 128, 2}, 1);
  // Every other unit is constant, so it can go into the output's bias.
  for (std::size_t i = 0; i < network.feature_weights.size(); i += 2) network.feature_weights[i] = 0;
  const Network narrow = reshape<Xiangqi>(network, {network.features, 64, 2}, hce_samples(400, 1), 1);
  for (const auto& pos : test::sample_positions(200, 2))
    ASSERT_NEAR(raw_score(narrow, pos), raw_score(network, pos), 1) << to_fen(pos);
}

TEST(Trainer, TeachesTheEngineAnEvaluation) {
  const Samples<Xiangqi> samples{hce_samples(6000, 1), hce_samples(600, 2)};
  for (const bool attack_inputs : {false, true}) {
    std::vector<double> losses;
    Network trained;
    const TrainingPlan plan{
        .options = {.width = 64, .attack_inputs = attack_inputs, .epochs = 3, .batch_size = 64, .learning_rate = 0.01},
        .threads = 2};
    ASSERT_TRUE(train(samples, plan, [&](const EpochReport& report, const Network& network) {
      losses.push_back(report.held_out_loss);
      trained = network;
      return Result<>();
    }));
    ASSERT_EQ(losses.size(), 4U);
    EXPECT_EQ(trained.has_attack_inputs(), attack_inputs);
    EXPECT_LT(losses.back(), losses.front() / 3);

    // The engine's integer arithmetic computes what the trainer measured.
    const auto expectation = [](int score) { return sigmoid(float(score) / engine::kScorePerLogit); };
    double loss = 0;
    for (const auto& pos : test::sample_positions(600, 2))
      loss += std::pow(expectation(raw_score(trained, pos)) - expectation(engine::evaluate_hce(pos)), 2) / 600;
    EXPECT_NEAR(loss, losses.back(), losses.back() * 0.02);
  }
}

TEST(Trainer, MovesTrainedAttackInputsSlowlyUntilTheDataIsAmple) {
  const Layout layout = Layout::of(trained_network());
  const auto attack_rate = [&](const Network& start, std::size_t positions) {
    const TrainingPlan plan{.start = std::make_shared<Network>(start), .options = {.batch_size = 1024}};
    return choose_hyperparameters(plan, layout, positions).adam[WeightKind::Attack].rate;
  };
  Layout without_attacks = layout;
  without_attacks.attack_features = 0;
  EXPECT_FLOAT_EQ(attack_rate(random_network<Xiangqi>(without_attacks, 1), 100'000), 0.001F);
  EXPECT_FLOAT_EQ(attack_rate(trained_network(), 100'000), 0.0001F);
  EXPECT_FLOAT_EQ(attack_rate(trained_network(), 100'000'000), 0.001F);
}

TEST(Trainer, EndsWithANetworkWhenItsTimeIsUp) {
  std::vector<bool> last;
  const TrainingPlan plan{.options = {.width = 64, .epochs = 1000}, .time_limit = std::chrono::seconds(-1)};
  ASSERT_TRUE(
      train<Xiangqi>({hce_samples(100, 1), hce_samples(10, 2)}, plan, [&](const EpochReport& report, const Network&) {
        last.push_back(report.is_last);
        return Result<>();
      }));
  EXPECT_EQ(last, (std::vector{false, true}));
}

}  // namespace
}  // namespace chuhe::train
