#include <thread>

#include <gtest/gtest.h>

#include "common/notation/fen.h"
#include "common/rules/judge.h"
#include "engine/search/searcher.h"
#include "engine/search/time_manager.h"
#include "tests/engine/search/requests.h"
#include "tests/support/positions.h"

namespace chuhe::engine {
namespace {

using namespace std::chrono_literals;

struct LastLines : Observer<Xiangqi> {
  void on_lines(std::span<const Line<Xiangqi>> now, const Progress& /*progress*/) override {
    lines.assign(now.begin(), now.end());
  }
  std::vector<Line<Xiangqi>> lines;
};

TEST(Search, IsReproducibleAfterClearing) {
  Searcher<Xiangqi> searcher;
  const std::uint64_t nodes = searcher.search(to_depth(9)).progress.nodes;
  EXPECT_NE(searcher.search(to_depth(9)).progress.nodes, nodes);
  searcher.clear();
  EXPECT_EQ(searcher.search(to_depth(9)).progress.nodes, nodes);
}

TEST(Search, GivesLegalLinesWithAnyNumberOfThreads) {
  const auto positions = test::sample_positions(1500);
  Searcher<Xiangqi> searcher;
  for (std::size_t i = 0; i < positions.size(); i += 50) {
    ASSERT_TRUE(searcher.set_threads(int(i % 3) + 1));
    Position<Xiangqi> pos = positions[i];
    const Line<Xiangqi> line = searcher.search(to_depth(6, History(pos))).best;
    EXPECT_EQ(line.moves.empty(), pos.count_legal_moves() == 0);
    for (const auto move : line.moves) {
      ASSERT_TRUE(pos.is_legal(move)) << to_fen(positions[i]);
      pos = pos.after(move);
    }
  }
}

TEST(Search, StopsAtItsNodeLimit) {
  Searcher<Xiangqi> searcher;
  Request<Xiangqi> request = to_depth(kMaxDepth);
  for (std::uint64_t nodes = 50; nodes < 40'000; nodes += nodes / 4) {
    ASSERT_TRUE(searcher.set_threads(nodes < 1000 ? 2 : 1));
    request.limits.nodes = nodes;
    EXPECT_EQ(searcher.search(request).progress.nodes, nodes);
  }
  // The solver has its share of the nodes here.
  request.limits.mate = 9;
  for (std::uint64_t nodes = 500; nodes < 10'000; nodes += nodes / 4) {
    request.limits.nodes = nodes;
    EXPECT_EQ(searcher.search(request).progress.nodes, nodes);
  }
}

TEST(Search, PassesItsNodeLimitOnlyToScoreOneMove) {
  Searcher<Xiangqi> searcher;
  const auto positions = test::sample_positions(1500);
  for (std::size_t i = 0; i < positions.size(); i += 50) {
    if (positions[i].count_legal_moves() == 0) continue;
    Request<Xiangqi> request = to_depth(kMaxDepth, History(positions[i]));
    request.limits.nodes = 0;
    searcher.clear();
    const SearchResult<Xiangqi> hasty = searcher.search(request);
    ASSERT_EQ(hasty.best.depth, 1);
    request.limits = {.depth = 1};
    request.moves = {{hasty.best.moves.front()}};
    searcher.clear();
    const SearchResult<Xiangqi> one_move = searcher.search(request);
    EXPECT_EQ(hasty.best.score, one_move.best.score);
    EXPECT_LE(hasty.progress.nodes, one_move.progress.nodes + 1) << to_fen(positions[i]);
  }
}

TEST(Search, GivesSeveralDistinctLinesBestFirst) {
  Request<Xiangqi> request = to_depth(7);
  request.settings.lines = 4;
  LastLines observer;
  Searcher<Xiangqi>().search(request, Control(), observer);
  ASSERT_EQ(observer.lines.size(), 4U);
  for (std::size_t i = 1; i < 4; ++i) {
    EXPECT_EQ(observer.lines[i].depth, 7);
    EXPECT_GE(observer.lines[i - 1].score, observer.lines[i].score);
    for (std::size_t j = 0; j < i; ++j) EXPECT_NE(observer.lines[i].moves[0], observer.lines[j].moves[0]);
  }
}

TEST(Search, LessPruningSearchesMoreNodes) {
  std::uint64_t fewer = 0;
  for (const Pruning pruning : {Pruning::Large, Pruning::Medium, Pruning::Small, Pruning::None}) {
    Request<Xiangqi> request = to_depth(6);
    request.settings.pruning = pruning;
    const std::uint64_t nodes = Searcher<Xiangqi>().search(request).progress.nodes;
    EXPECT_GT(nodes, std::exchange(fewer, nodes));
  }
}

TEST(Search, PlaysChessToo) {
  EXPECT_EQ(best_line(to_depth(8, test::game<Chess>("q3k3/8/8/3N4/8/8/4P3/4K3 w"))).moves[0].name(), "d5c7");
  EXPECT_EQ(best_line(to_depth(12, test::game<Chess>("7k/8/8/8/8/8/R7/1R2K3 w"))).score, mate_in_moves(2));
  EXPECT_EQ(best_line(to_depth(3, test::game<Chess>("7k/5Q2/8/8/8/8/8/K7 b"))).score, 0);
}

constexpr std::string_view kChase = "4k4/9/c8/9/9/1R7/9/9/9/3K5 w";
// Black is far ahead, but can only step back and forth under Red's checks.
constexpr std::string_view kChecks = "4k4/R8/9/9/9/9/9/9/7rr/3K5 w";

TEST(Repetition, LeavesAChaseInTime) {
  const auto game = test::game(kChase, "b4a4 a7b7 a4b4 b7a7 b4a4 a7b7");
  Request<Xiangqi> request = to_depth(4, game);
  EXPECT_NE(best_line(request).moves[0].name(), "a4b4");
  request.moves = {{test::move("a4b4")}};
  EXPECT_EQ(best_line(request).score, -kRuleWin + 2);
  request.settings.rules.set = xiangqi::RuleSet::Eleeye;  // it waits for a fourth occurrence
  EXPECT_FALSE(is_decisive(best_line(request).score));
}

TEST(Repetition, PrefersBeingMatedToAForfeit) {
  const auto game = test::game("2P1R4/3k5/9/9/9/9/9/9/5K1r1/3A1A3 w", "f1f2 h1h2 f2f1 h2h1 f1f2 h1h2 f2f1");
  EXPECT_NE(best_line(to_depth(16, game)).moves[0].name(), "h2h1");
}

TEST(Repetition, AWinByRuleIsNotAMate) {
  const Line<Xiangqi> line = best_line(to_depth(5, test::game(kChase, "b4a4 a7b7 a4b4 b7a7 b4a4 a7b7 a4b4")));
  EXPECT_EQ(line.moves[0].name(), "b7a7");
  EXPECT_EQ(line.score, kRuleWin - 1);
}

TEST(Repetition, PerpetualCheckIsNoDefence) { EXPECT_LT(best_line(to_depth(10, test::game(kChecks))).score, -300); }

TEST(Repetition, AScoreOfOnePathStaysOutOfTheTable) {
  const auto game = test::game(kChase, "b4a4 a7b7 a4b4 b7a7 b4a4 a7b7 a4b4");
  Searcher<Xiangqi> searcher;
  ASSERT_TRUE(is_win(searcher.search(to_depth(8, game)).best.score));
  EXPECT_EQ(searcher.probe(game.current(), {}).value().bound, Bound::None);

  // The same position, reached without the past, is just lost for Black.
  Request<Xiangqi> fresh = to_depth(4, History(game.at(game.plies() - 1)));
  fresh.moves = {{test::move("a4b4")}};
  EXPECT_GT(searcher.search(fresh).best.score, 0);
}

TEST(MoveLimit, TurnsALeadIntoADrawUnlessTheHostPlaysOn) {
  const auto score_at = [](int clock) {
    return best_line(to_depth(4, test::game(fmt::format("2bakab2/9/9/9/9/9/9/9/9/RR1K5 w - - {} 90", clock)))).score;
  };
  EXPECT_GT(score_at(0), 500);
  EXPECT_EQ(score_at(119), 0);
  EXPECT_GT(score_at(125), 300);
}

TEST(TranspositionTable, KeepsScoresRelativeToThePosition) {
  TranspositionTable table;
  EXPECT_FALSE(table.probe(0));
  table.store(42, TtEntry{.move = 7, .score = TtEntry::score_to_tt(kMate - 9, 4), .depth = 20, .bound = Bound::Lower});
  table.store(42, TtEntry{.score = 5, .depth = 1, .bound = Bound::Upper});
  EXPECT_EQ(table.probe(42).value().score_at(2), kMate - 7);
  EXPECT_EQ(table.probe(42).value().move, 7);
  EXPECT_FALSE(table.probe(43));
}

TEST(TranspositionTable, IsEmptyAfterClearingHoweverMuchWasWritten) {
  TranspositionTable table;
  ASSERT_TRUE(table.resize(1));
  for (const int count : {1, 2'000, 2'200, 100'000, 3}) {
    for (int i = 1; i <= count; ++i) table.store(mix_bits(i), TtEntry{.score = 0, .bound = Bound::Exact});
    ASSERT_TRUE(table.probe(mix_bits(count)));
    table.clear();
    for (int i = 1; i <= count; ++i) ASSERT_FALSE(table.probe(mix_bits(i))) << i << " of " << count;
  }
}

TEST(Searcher, RefusesMoreMemoryThanItMayUse) {
  constexpr std::uint64_t kLimit = 512 << 20;
  EXPECT_TRUE(check_memory(256, 8, kLimit));
  EXPECT_TRUE(check_memory(1 << 20, 512, 0));
  EXPECT_FALSE(check_memory(256, 64, kLimit));
  EXPECT_EQ(check_memory(512, 1, kLimit).error().message,
            "Hash 512 with Threads 1 needs 576 MB of memory, but this program may use only 512 MB");
}

TEST(TranspositionTable, NeverMixesTheWritesOfTwoThreads) {
  TranspositionTable table;
  table.new_search(2);
  std::atomic<int> mixed = 0;
  const auto hammer = [&](Key first) {
    for (int i = 0; i < 50'000; ++i) {
      const Key key = first + i % 5;  // all in one bucket
      table.store(key, TtEntry{.move = std::uint16_t(key), .score = 0, .bound = Bound::Exact});
      if (const auto entry = table.probe(key); entry && entry->move != key) ++mixed;
    }
  };
  std::thread other(hammer, 100);
  hammer(200);
  other.join();
  EXPECT_EQ(mixed, 0);
}

TEST(Clock, NeverSpendsAllThatIsLeft) {
  Random random(3);
  for (int i = 0; i < 5000; ++i) {
    const GameClock clock{Milliseconds(random.below(1 << random.between(1, 24))),
                          Milliseconds(random.below(2) * random.below(30'000)),
                          int(random.below(2) * random.below(60))};
    const TimeBudget budget = budget_for(clock, 10ms, random.below(2) == 0);
    ASSERT_TRUE(budget.soft >= 0ms && budget.soft <= budget.hard && budget.hard <= std::max(clock.left - 10ms, 0ms))
        << clock.left.count() << ' ' << clock.increment.count() << ' ' << clock.moves_to_go;
  }
}

TEST(Clock, SpendsMoreWhenThereIsReasonTo) {
  const auto soft = [](GameClock clock, bool ponders = false) { return budget_for(clock, 10ms, ponders).soft.count(); };
  EXPECT_GT(soft({60s, 1s}), soft({60s}));
  EXPECT_GT(soft({60s, 0s, 5}), soft({60s, 0s, 20}));
  EXPECT_GT(soft({60s}, true), soft({60s}));
  const IterationStats settled{.stable_iterations = 8, .best_move_share = 0.9};
  EXPECT_GT(time_factor({0, 0, 0.9}), time_factor(settled));
  EXPECT_GT(time_factor({8, 50, 0.9}), time_factor(settled));
  EXPECT_GT(time_factor({8, 0, 0.3}), time_factor(settled));
}

TEST(Clock, StartsAtThePonderHit) {
  Limits limits;
  limits.start = now() - 2h;
  limits.move_time = 1h;
  const TimeManager time(limits, 0ms, true);
  Control pondering(true);
  EXPECT_FALSE(time.out_of_time(pondering));
  pondering.ponder_hit();
  EXPECT_FALSE(time.out_of_time(pondering));
  EXPECT_TRUE(time.out_of_time(Control()));
}

}  // namespace
}  // namespace chuhe::engine
