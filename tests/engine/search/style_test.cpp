#include "engine/search/style.h"

#include <gtest/gtest.h>

#include "tests/engine/search/requests.h"
#include "tests/support/positions.h"

namespace chuhe::engine {
namespace {

TEST(Contempt, IsWhatADrawCostsEitherSideThatTheEnginePlays) {
  Searcher<Xiangqi> searcher;
  for (const int contempt : {40, -40, 0})
    for (const std::string_view moves : {"", "d0d1"}) {
      Request<Xiangqi> request = to_depth(4, test::game("5k3/9/9/9/9/9/9/9/9/3K5 w", moves));
      request.settings.contempt = contempt;
      EXPECT_EQ(searcher.search(request).best.score, -contempt);
    }
}

TEST(Contempt, DecidesWhetherToRepeat) {
  Request<Xiangqi> request = to_depth(6, test::game("", "b0c2 b9c7 c2b0 c7b9 b0c2 b9c7 c2b0"));
  for (const int contempt : {300, -300}) {
    request.settings.contempt = contempt;
    EXPECT_EQ(Searcher<Xiangqi>().search(request).best.moves.front() == test::move("c7b9"), contempt < 0);
  }
}

TEST(Style, RiskyGoesOverTheRiverMoreOften) {
  // Black has the style, and Red plays normally.
  const auto crossings = [](Style style) {
    Searcher<Xiangqi> searcher;
    EXPECT_TRUE(searcher.set_hash_size(1));
    int count = 0;
    for (const Xiangqi::Move opening : Position<Xiangqi>::start().legal_moves()) {
      History<Xiangqi> game;
      for (game.push(opening); game.plies() < 30 && game.current().count_legal_moves() > 0;) {
        const bool black = game.current().side_to_move() == Color::Black;
        Request<Xiangqi> request = to_depth(2, game);
        if (black) request.settings.style = style;
        const Xiangqi::Move move = searcher.search(request).best.moves.front();
        count += int(black && xiangqi::across_river(Color::Black, move.to()));
        game.push(move);
      }
    }
    return count;
  };
  EXPECT_GT(crossings(Style::Risky), crossings(Style::Normal));

  const auto invaded = test::game("", "h2h9").current();
  EXPECT_GT(style_bonus(invaded, Style::Risky, Color::Red),
            style_bonus(Position<Xiangqi>::start(), Style::Risky, Color::Red));
  EXPECT_LT(style_bonus(invaded, Style::Solid, Color::Black), 0);
}

}  // namespace
}  // namespace chuhe::engine
