#include "engine/search/skill.h"

#include <set>

#include <gtest/gtest.h>

#include "tests/engine/search/requests.h"
#include "tests/support/positions.h"

namespace chuhe::engine {
namespace {

TEST(Skill, EachLevelSeesMoreAndStraysLess) {
  for (int level = 1; level < kFullSkill; ++level) {
    EXPECT_GT(skill_level(level).nodes, skill_level(level - 1).nodes);
    EXPECT_LT(skill_level(level).max_root_noise, skill_level(level - 1).max_root_noise);
  }
  Request<Xiangqi> request = to_depth(kMaxDepth, History<Xiangqi>());
  request.settings.skill = 10;
  Searcher<Xiangqi> with_threads;
  ASSERT_TRUE(with_threads.set_threads(2));
  const std::uint64_t nodes = with_threads.search(request).progress.nodes;
  EXPECT_EQ(nodes, Searcher<Xiangqi>().search(request).progress.nodes);
  EXPECT_GE(nodes, skill_level(10).nodes);
  EXPECT_LT(nodes, 10 * skill_level(10).nodes);
}

TEST(Skill, EvenTheLowestLevelLooksAtEveryMove) {
  Request<Xiangqi> request = to_depth(kMaxDepth, History<Xiangqi>());
  request.settings.skill = 0;
  EXPECT_GE(Searcher<Xiangqi>().search(request).progress.nodes, Position<Xiangqi>::start().count_legal_moves());
}

TEST(Skill, RatingsSpanTheLevelsEvenly) {
  EXPECT_EQ(skill_at_elo(0), 0);
  EXPECT_EQ(skill_at_elo(kLowestElo), 0);
  EXPECT_EQ(skill_at_elo(1350), 1);
  EXPECT_EQ(skill_at_elo(2255), 10);
  EXPECT_EQ(skill_at_elo(kHighestElo), kFullSkill - 1);
  EXPECT_EQ(skill_at_elo(9000), kFullSkill - 1);
}

TEST(Skill, TheLowestLevelVariesButTakesAChariotAndMates) {
  Searcher<Xiangqi> searcher;
  ASSERT_TRUE(searcher.set_hash_size(1));
  const auto choices = [&](const History<Xiangqi>& game) {
    std::set<std::string> moves;
    Request<Xiangqi> request = to_depth(kMaxDepth, game);
    request.settings.skill = 0;
    for (request.settings.noise_seed = 0; request.settings.noise_seed < 60; ++request.settings.noise_seed)
      moves.insert(searcher.search(request).best.moves.front().name());
    return moves;
  };
  EXPECT_GT(choices(History<Xiangqi>()).size(), 5U);
  EXPECT_EQ(choices(test::game("", "a3a4 a9a8 g3g4 a8f8 c3c4 f8f1 i3i4 f1e1")),
            (std::set<std::string>{"d0e1", "e0e1", "f0e1"}));
  EXPECT_EQ(choices(test::game("4k4/R8/1R7/p8/9/9/9/9/9/3K5 w")), std::set<std::string>{"b7b9"});
}

TEST(Skill, ReportsAScoreWithoutItsRootNoise) {
  Request<Xiangqi> request = to_depth(1, History<Xiangqi>());
  request.settings.pruning = Pruning::None;
  request.settings.skill = 0;
  const Line<Xiangqi> chosen = Searcher<Xiangqi>().search(request).best;
  request.settings.skill = kFullSkill;
  request.moves = {{chosen.moves.front()}};
  EXPECT_EQ(chosen.score, Searcher<Xiangqi>().search(request).best.score);
}

}  // namespace
}  // namespace chuhe::engine
