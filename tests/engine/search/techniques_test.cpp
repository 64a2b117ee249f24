#include <set>

#include <gtest/gtest.h>

#include "common/notation/fen.h"
#include "tests/engine/search/requests.h"
#include "tests/support/positions.h"

namespace chuhe::engine {
namespace {

using protocol::trace::Rule;

template <class G>
class Drivers : public testing::Test {};
using SearchedGames = testing::Types<Xiangqi, Chess, Promotion>;
TYPED_TEST_SUITE(Drivers, SearchedGames);

TYPED_TEST(Drivers, AgreeOnTheScoreWithoutPruningAndTableCutoffs) {
  Searcher<TypeParam> searcher;
  const auto positions = test::sample_positions<TypeParam>(600);
  for (std::size_t i = 0; i < positions.size(); i += 37) {
    Request<TypeParam> request = to_depth(3, History<TypeParam>(positions[i]));
    request.settings.pruning = Pruning::None;
    request.settings.tt_cutoffs = false;
    request.settings.extensions.one_reply = i % 2 == 0;
    const Score by_default = searcher.search(request).best.score;
    request.settings.driver = Driver::Mtdf;
    const Line<TypeParam> line = searcher.search(request).best;
    ASSERT_EQ(line.score, by_default) << to_fen(positions[i]);
    ASSERT_EQ(line.bound, Bound::Exact);
  }
}

TYPED_TEST(Drivers, MtdfGivesALegalLineWheneverItIsStopped) {
  Searcher<TypeParam> searcher;
  for (const std::uint64_t nodes : {1, 700, 3000, 20'000}) {
    Request<TypeParam> request = to_depth<TypeParam>(kMaxDepth);
    request.settings.driver = Driver::Mtdf;
    request.limits.nodes = nodes;
    const Line<TypeParam> line = searcher.search(request).best;
    ASSERT_GT(line.moves.size(), nodes < 20'000 ? 0U : 2U);
    auto pos = Position<TypeParam>::start();
    for (const auto move : line.moves) {
      ASSERT_TRUE(pos.is_legal(move)) << nodes;
      pos = pos.after(move);
    }
  }
}

/// The rules that extended a move where both back ranks are weak.
std::set<Rule> extending_rules(Extensions extensions) {
  struct Collector : Observer<Chess> {
    void on_node(const protocol::trace::Node& node) override { rules.insert(node.extended_by); }
    std::set<Rule> rules;
  } collector;
  Request<Chess> request = to_depth(10, test::game<Chess>("3r2k1/5ppp/8/8/8/6Q1/5PPP/4N1K1 b"));
  request.settings.extensions = extensions;
  request.settings.pruning = Pruning::Medium;
  request.settings.traced = true;
  Searcher<Chess>().search(request, Control(), collector);
  return collector.rules;
}

TEST(Extensions, ActOnlyWhenAskedFor) {
  for (const bool one_reply : {true, false}) {
    const std::set<Rule> rules = extending_rules({.one_reply = one_reply, .mate_threat = !one_reply});
    EXPECT_EQ(rules.contains(Rule::OneReply), one_reply);
    EXPECT_EQ(rules.contains(Rule::MateThreat), !one_reply);
  }
}

TEST(PromotionSearch, WinsWithANewSoldier) {
  const Line<Promotion> line = best_line(to_depth(12, test::game<Promotion>("3k5/9/9/9/9/9/9/9/9/4KA3 w")));
  EXPECT_TRUE(std::ranges::any_of(line.moves, xiangqi::is_promotion));
}

}  // namespace
}  // namespace chuhe::engine
