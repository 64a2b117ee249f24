#include <gtest/gtest.h>

#include "common/core/files.h"
#include "common/notation/fen.h"
#include "common/rules/xiangqi/symmetry.h"
#include "engine/eval/evaluator.h"
#include "tests/engine/eval/random_network.h"
#include "tests/support/positions.h"

namespace chuhe::engine {
namespace {

Position<Xiangqi> valid(const Setup<Xiangqi>& setup) { return Position<Xiangqi>::from_setup(setup).value(); }

TEST(Evaluation, IsTheSameForEitherColour) {
  for (const auto& network : {embedded_network<Xiangqi>(), std::shared_ptr<const Network>()})
    for (const auto& pos : test::sample_positions(1000))
      ASSERT_EQ(evaluate(pos, {network}), evaluate(valid(colors_swapped(pos.setup())), {network})) << to_fen(pos);
}

TEST(Evaluation, IsTheSameInAMirror) {
  for (const auto& pos : test::sample_positions(1000)) {
    const auto image = valid(mirrored(pos.setup()));
    ASSERT_EQ(evaluate_hce(pos), evaluate_hce(image)) << to_fen(pos);
    // The network has only learnt this for a king on the middle file.
    if (pos.board().king(Color::Red).file() == 4 || pos.board().king(Color::Black).file() == 4) continue;
    ASSERT_EQ(evaluate(pos, {embedded_network<Xiangqi>()}), evaluate(image, {embedded_network<Xiangqi>()}))
        << to_fen(pos);
  }
}

TEST(Evaluation, KnowsTheOrderOfThePieces) {
  for (const auto& network : {embedded_network<Xiangqi>(), std::shared_ptr<const Network>()}) {
    const auto without = [&](int file, int rank) {
      auto setup = Position<Xiangqi>::start().setup();
      setup.board[Xiangqi::Square::at(file, rank)] = {};
      return evaluate(valid(setup), {network});
    };
    EXPECT_LT(std::abs(without(4, 5)), 100);
    EXPECT_GT(without(3, 9), without(4, 5));
    EXPECT_GT(without(1, 9), without(3, 9));
    EXPECT_GT(without(0, 9), without(1, 9));
  }
}

TEST(Evaluation, SeesLittleInALeadThatCannotWin) {
  for (const auto& network : {embedded_network<Xiangqi>(), std::shared_ptr<const Network>()}) {
    EXPECT_LT(evaluate(test::position("3k5/9/9/9/9/9/9/9/9/C3K4 w"), {network}), 50);
    EXPECT_GT(evaluate(test::position("3k5/9/9/9/9/9/9/9/4A4/C3K4 w"), {network}), 150);
  }
}

TEST(Evaluation, LeavesOutTheAttackInputsOnlyOutsideTheWindow) {
  const auto whole = test::random_network<Xiangqi>(64, 30, true);
  auto linear = std::make_shared<Network>(*whole);
  linear->allocate(0);
  int differences = 0;
  for (const auto& pos : test::sample_positions(300)) {
    const auto score = [&](const Network& network, int alpha, int beta) {
      AccumulatorStack<Xiangqi> accumulators;
      accumulators.reset(network, kScalarKernels, pos, 0);
      return accumulators.evaluate({&pos, 1}, alpha, beta);
    };
    const int rough = score(*linear, -30'000, 30'000);
    const int exact = score(*whole, -30'000, 30'000);
    ASSERT_EQ(score(*whole, rough, rough), exact) << to_fen(pos);
    ASSERT_EQ(score(*whole, rough + 1, 30'000), rough) << to_fen(pos);
    ASSERT_EQ(score(*whole, -30'000, rough - 1), rough) << to_fen(pos);
    differences += int(rough != exact);
  }
  EXPECT_GT(differences, 200);
}

std::string refusal(std::string_view bytes) {
  const Result<Network> network = parse_network<Xiangqi>(bytes);
  return network ? "accepted" : network.error().message;
}

TEST(NetworkFile, ReadsBack) {
  for (const bool attack_inputs : {false, true})
    for (const WdlModel& wdl : {kDefaultWdlModel<Xiangqi>, WdlModel{{1, 2}, {3, 4}}}) {
      Network network = *test::random_network<Xiangqi>(128, 500, attack_inputs);
      network.wdl = wdl;
      EXPECT_TRUE(parse_network<Xiangqi>(to_bytes(network)).value() == network);
    }
}

TEST(NetworkFile, OfVersionOneKeepsItsBytes) {
  const std::string bytes = read_file(CHUHE_SOURCE_DIR "/tests/stored/0.1/xiangqi.net", 1 << 20).value();
  EXPECT_TRUE(to_bytes(parse_network<Xiangqi>(bytes).value()) == bytes);
}

TEST(NetworkFile, NamesEachFaultOfTheAttackPart) {
  Network network = *test::random_network<Xiangqi>(64, 500, true);
  const std::string good = to_bytes(network);
  EXPECT_EQ(refusal(good.substr(0, 60)), "the network is cut short, in its header");
  EXPECT_EQ(refusal(good.substr(0, good.size() - 99)),
            fmt::format("the network is cut short, after {} bytes", good.size() - 99));
  EXPECT_EQ(refusal(std::string(good).replace(44, 1, 1, 64)),
            "the network has 6815 attack inputs, 64 attack units and 16 dense units instead of 6815, 16 and 16");
  network.dense.biases[3] = -Network::kMaxDenseBias - 1;
  EXPECT_EQ(refusal(to_bytes(network)), "the network has a dense bias beyond 16777216");
  network.wdl.bare_kings.spread = 0;
  EXPECT_EQ(refusal(to_bytes(network)), "the network's WDL model has 0, which is not between 1 and 10000");
}

TEST(NetworkFile, NamesEachKindOfFault) {
  const std::string good = to_bytes(*test::random_network<Xiangqi>(64, 500));
  const auto with = [&](std::size_t offset, char byte) { return std::string(good).replace(offset, 1, 1, byte); };
  EXPECT_EQ(refusal(""), "not a Chuhe network");
  EXPECT_EQ(refusal(good.substr(0, 30)), "the network is cut short, in its header");
  EXPECT_EQ(refusal(good.substr(0, 5000)), "the network is cut short, after 5000 bytes");
  EXPECT_EQ(refusal(good + "xy"), "the network is followed by 2 stray bytes");
  EXPECT_EQ(refusal(with(8, 3)), "the network has version 3, and this program reads up to 2; it needs a newer Chuhe");
  EXPECT_EQ(refusal(with(28, 65)), "the network's width 65 is not a multiple of 64 up to 2048");
  EXPECT_EQ(refusal(with(4000, char(~good[4000]))), "the network is damaged: its checksum is wrong");
  EXPECT_EQ(refusal(to_bytes(*test::random_network<Chess>(64, 9))), "the network is for 'chess', not for xiangqi");
}

}  // namespace
}  // namespace chuhe::engine
