#include <gtest/gtest.h>

#include "engine/search/ordering/move_picker.h"
#include "tests/support/positions.h"

namespace chuhe::engine {
namespace {

TEST(ScoredMoves, AnnouncesAndPicksEveryMoveBestFirst) {
  const auto score = [](Xiangqi::Move move) { return move.to().index() % 5 - 2; };
  for (const auto& pos : test::sample_positions<Xiangqi>(100)) {
    ScoredMoves<Xiangqi> scored;
    scored.moves = pos.legal_moves();
    std::vector expected(scored.moves.begin(), scored.moves.end());
    std::ranges::stable_sort(expected, std::greater(), score);
    expected.emplace_back();
    scored.score_all(score);
    for (const Xiangqi::Move move : expected) {
      ASSERT_EQ(scored.best(), move);
      ASSERT_EQ(scored.pick_best(), move);
    }
  }
}

}  // namespace
}  // namespace chuhe::engine
