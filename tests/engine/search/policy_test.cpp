#include "engine/search/policy/policy.h"

#include <deque>

#include <gtest/gtest.h>

#include "common/core/files.h"
#include "common/notation/fen.h"
#include "common/rules/xiangqi/symmetry.h"
#include "engine/search/policy/policy_sampler.h"
#include "tests/engine/search/requests.h"
#include "tests/support/positions.h"

namespace chuhe::engine {
namespace {

using xiangqi::PieceType;
using xiangqi::Square;

constexpr NodeFacts kPlainNode{.depth = 4};

Position<Xiangqi> from_fen(std::string_view fen) { return parse_position<Xiangqi>(fen).value(); }
constexpr Square point(std::string_view name) { return Square::at(name[0] - 'a', name[1] - '0'); }

std::vector<Position<Xiangqi>> positions_without_check() {
  std::vector<Position<Xiangqi>> positions = test::sample_positions<Xiangqi>(1500);
  std::erase_if(positions, [](const auto& pos) { return pos.in_check(); });
  return positions;
}

int policy_of(const Position<Xiangqi>& pos, Xiangqi::Move move) {
  const Threats<Xiangqi> threats(pos);
  return NodePolicy(embedded_policy(), pos, threats, kPlainNode).of_move(move);
}

TEST(EightSets, GiveABitForEachSetThatHasThePoint) {
  const auto positions = test::sample_positions<Xiangqi>(16 * 20);
  EightSets sets[2];
  for (int i = 0; i < 16; ++i) sets[i / 8][i % 8] = positions[20 * i].board().occupied();
  for (const Square square : Square::all()) {
    unsigned expected = 0;
    for (int i = 0; i < 16; ++i) expected |= unsigned(sets[i / 8][i % 8].has(square)) << i;
    ASSERT_EQ(sets_that_have(square, sets[0], sets[1]), expected) << square.index();
  }
}

TEST(Tactics, KnowWhatAPieceWouldAttackDefendAndBlock) {
  using enum Tactics::Bit;
  // The chariot on c9 attacks the loose horse on c2, and the cannon on e7 faces Red's king.
  const auto pos = from_fen("2r2k3/9/4c4/9/9/9/9/2N6/7C1/R3K4 w");
  const Tactics tactics(pos, Threats<Xiangqi>(pos));
  const auto has = [&](PieceType type, std::string_view name, int bit) {
    return (tactics.code(type, point(name)) >> bit & 1) != 0;
  };
  EXPECT_EQ(tactics.hanging(), xiangqi::Bitboard::of(point("c2")));
  EXPECT_TRUE(has(PieceType::Chariot, "a2", kDefendsHanging));
  EXPECT_FALSE(has(PieceType::Chariot, "a3", kDefendsHanging));
  EXPECT_TRUE(has(PieceType::Chariot, "a7", kAttacksLooseMinor));
  EXPECT_TRUE(has(PieceType::Chariot, "a9", kAttacksChariot));
  EXPECT_TRUE(has(PieceType::Chariot, "a9", kAttacked));
  EXPECT_FALSE(has(PieceType::Chariot, "a9", kAttackedByCheaper));
  EXPECT_TRUE(has(PieceType::Horse, "g7", kChecks));
  EXPECT_FALSE(has(PieceType::Cannon, "h9", kChecks));
  EXPECT_TRUE(has(PieceType::Cannon, "c5", kBlocksAttack));
  EXPECT_TRUE(has(PieceType::Horse, "e3", kBeforeOurKing));
  EXPECT_FALSE(has(PieceType::Horse, "d4", kBeforeOurKing));
}

TEST(Policy, EveryFeatureHasARowOfItsOwnKind) {
  for (const auto& pos : positions_without_check()) {
    const Threats<Xiangqi> threats(pos);
    for (const Score score : {-kMaxEvaluation, 0, kMaxEvaluation}) {
      const PolicyFeatures features(pos, threats, {.depth = score > 0 ? kMaxDepth : 1, .static_eval = score});
      for (const int row : features.of_node()) ASSERT_LT(row, PolicyFeatures::kNodeRows) << to_fen(pos);
    }
    const PolicyFeatures features(pos, threats, kPlainNode);
    int number = 0;
    for (const auto move : pos.legal_moves()) {
      std::vector<int> rows{PolicyFeatures::kNodeRows - 1};
      std::ranges::copy(features.of_move(move), std::back_inserter(rows));
      std::ranges::copy(PolicyFeatures::of_turn({++number, kInfinite, true, true, true}), std::back_inserter(rows));
      rows.push_back(PolicyFeatures::kRows);
      ASSERT_EQ(std::ranges::adjacent_find(rows, std::greater_equal()), rows.end()) << to_fen(pos);
    }
  }
}

TEST(Policy, IsTheSameForBothColoursAndInAMirror) {
  for (const auto& played : positions_without_check()) {
    const auto pos = Position<Xiangqi>::from_setup(played.setup()).value();
    const auto swapped = Position<Xiangqi>::from_setup(colors_swapped(pos.setup())).value();
    const auto mirror = Position<Xiangqi>::from_setup(mirrored(pos.setup())).value();
    const bool king_off_centre = pos.board().king(pos.side_to_move()).file() != 4;
    for (const auto move : pos.legal_moves()) {
      ASSERT_EQ(policy_of(swapped, colors_swapped(move)), policy_of(pos, move)) << to_fen(pos);
      ASSERT_TRUE(!king_off_centre || policy_of(mirror, mirrored(move)) == policy_of(pos, move)) << to_fen(pos);
    }
  }
}

TEST(Policy, FileHasExactlyTheRowsOfTheFeatures) {
  EXPECT_TRUE(to_bytes(embedded_policy()) ==
              read_file(CHUHE_SOURCE_DIR "/engine/nets/xiangqi.policy", 1 << 20).value());
}

TEST(Policy, RatesMovesThatLoseMaterialBelowTheOthers) {
  double sums[2] = {};
  int counts[2] = {};
  for (const auto& pos : positions_without_check())
    for (const auto move : pos.legal_moves()) {
      const int safe = int(pos.see_at_least(move, -200));
      sums[safe] += policy_of(pos, move);
      ++counts[safe];
    }
  EXPECT_LT(sums[0] / counts[0] + kHistoryPerLogit / 2.0, sums[1] / counts[1]);
}

TEST(Policy, SampledNodesHaveTheirMovesUpToTheFirstCutoff) {
  struct EveryDeepNode : PolicySampler {
    std::deque<PolicySample> samples;
    PolicySample* sample(int depth) override { return depth == 3 ? &samples.emplace_back() : nullptr; }
  } sampler;
  Request<Xiangqi> request = to_depth(7);
  request.settings.policy_sampler = &sampler;
  best_line(request);
  const auto count = [&](auto holds) { return std::ranges::count_if(sampler.samples, holds); };
  // Pruning would leave far fewer moves.
  EXPECT_GT(count([](const PolicySample& sample) { return sample.moves.size() > 35; }), 5);
  EXPECT_GT(count([](const PolicySample& sample) { return !sample.moves.empty() && sample.moves.back().beat_alpha; }),
            5);
  EXPECT_EQ(count([](const PolicySample& sample) { return !sample.moves.empty() && sample.rows.empty(); }), 0);
}

}  // namespace
}  // namespace chuhe::engine
