#include <gtest/gtest.h>

#include "common/notation/fen.h"
#include "common/rules/judge.h"
#include "tests/support/positions.h"

namespace chuhe {
namespace {

std::string promotions(const Position<Promotion>& pos) {
  std::string names;
  for (const Promotion::Move move : pos.legal_moves())
    if (xiangqi::is_promotion(move)) names += move.name() + ' ';
  return names;
}

TEST(PromotionRules, TurnOnlyDefendersOnTheirBackRankIntoSoldiers) {
  EXPECT_EQ(promotions(test::position<Promotion>("3ak4/9/9/9/9/9/9/4B4/4A4/2B1KA3 w")), "c0c0 f0f0 ");
  EXPECT_EQ(promotions(test::position<Promotion>("3ak4/9/9/9/9/9/9/4B4/4A4/2B1KA3 b")), "d9d9 ");
}

TEST(PromotionRules, NeedAMissingSoldierAndNoCheck) {
  EXPECT_EQ(promotions(Position<Promotion>::start()), "");
  EXPECT_EQ(promotions(test::position<Promotion>("3k5/4r4/9/9/9/9/9/9/9/2B1KA3 w")), "");
}

TEST(PromotionRules, TheNewSoldierWalksStraightAndRestartsTheCount) {
  const auto game = test::game<Promotion>("3k5/9/9/9/9/9/9/9/9/4KA3 w - - 40 30", "f0f0 d9d8");
  EXPECT_EQ(to_fen(game.at(1)), "3k5/9/9/9/9/9/9/9/9/4KP3 b - - 0 30");
  EXPECT_EQ(game.at(1).reversible_plies(), 0);
  EXPECT_TRUE(game.current().is_legal(test::move("f0f1")));
  EXPECT_FALSE(game.current().is_legal(test::move("f0g0")));
}

TEST(PromotionRules, AllowSoldiersOnlyWherePromotedOnesGet) {
  EXPECT_TRUE(parse_position<Promotion>("3k5/9/9/9/9/9/9/5P3/9/4K4 w"));
  EXPECT_FALSE(parse_position<Xiangqi>("3k5/9/9/9/9/9/9/5P3/9/4K4 w"));
  EXPECT_FALSE(parse_position<Promotion>("3k5/9/9/9/9/9/9/P8/9/4K4 w"));
}

TEST(PromotionRules, KnowNoDrawForLackOfAttackersButJudgePerpetuals) {
  EXPECT_FALSE(judge(test::game<Promotion>("3k5/9/9/9/9/9/9/9/9/4KA3 w")).over());
  const auto checks = test::game<Promotion>("4k4/R8/9/9/9/9/9/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9");
  EXPECT_EQ(Ruling(judge(checks)), (Ruling{Outcome::BlackWins, Reason::PerpetualCheck}));
}

}  // namespace
}  // namespace chuhe
