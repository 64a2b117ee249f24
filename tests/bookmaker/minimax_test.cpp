#include "bookmaker/growth/minimax.h"

#include <gtest/gtest.h>

#include "bookmaker/growth/scored_graph.h"
#include "common/core/random.h"
#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "tests/support/scratch.h"

namespace chuhe::bookmaker {
namespace {

/// Even nodes are one side's and odd ones the other's. Some moves offend, as checks do.
struct RandomGraph {
  explicit RandomGraph(std::uint64_t seed) {
    Random random(seed);
    const int pairs = random.between(1, 5);
    nodes.resize(2 * std::size_t(pairs));
    for (std::size_t number = 0; number < nodes.size(); ++number) {
      nodes[number].score = random.between(-50, 50);
      offends.emplace_back();
      for (int left = random.below(10) == 0 ? 0 : random.between(1, 3); left > 0; --left) {
        const auto child = std::uint32_t(2 * random.below(pairs) + (number + 1) % 2);
        nodes[number].moves.push_back({random.below(4) == 0 ? kNoChild : child, random.between(-50, 50)});
        offends.back().push_back(random.below(2) == 0);
      }
    }
  }

  /// A side loses if all of its moves offend, unless all of the other's do too.
  int judge(std::span<const MinimaxStep> cycle) const {
    bool guilty[] = {true, true};
    for (std::size_t ply = 0; ply < cycle.size(); ++ply) guilty[ply % 2] &= offends[cycle[ply].node][cycle[ply].move];
    return 1000 * (int(guilty[1]) - int(guilty[0]));
  }

  std::vector<MinimaxNode> nodes;
  std::vector<std::vector<bool>> offends;
};

/// Plays out every game from the end of `line`, with no memory between them.
int brute_force(const RandomGraph& graph, const CycleJudge& judge, std::uint32_t node, std::vector<MinimaxStep> line) {
  for (std::size_t ply = 0; ply < line.size(); ++ply)
    if (line[ply].node == node) return judge(std::span(line).subspan(ply));
  const std::vector<MinimaxMove>& moves = graph.nodes[node].moves;
  int best = moves.empty() ? graph.nodes[node].score : INT32_MIN;
  for (line.push_back({node, 0}); line.back().move < moves.size(); ++line.back().move) {
    const MinimaxMove& move = moves[line.back().move];
    best = std::max(best, move.child == kNoChild ? move.score : -brute_force(graph, judge, move.child, line));
  }
  return best;
}

int always_a_draw(std::span<const MinimaxStep> /*cycle*/) { return 0; }

TEST(Minimax, EqualsBruteForceOnGraphsWithCycles) {
  int decided_by_a_cycle = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    const RandomGraph graph(seed);
    const CycleJudge judge = [&](std::span<const MinimaxStep> cycle) { return graph.judge(cycle); };
    std::vector<MinimaxNode> nodes = graph.nodes;
    const std::vector<std::uint32_t> components = minimax(nodes, judge);
    for (std::uint32_t node = 0; node < nodes.size(); ++node) {
      ASSERT_EQ(nodes[node].score, brute_force(graph, judge, node, {})) << "seed " << seed << ", node " << node;
      decided_by_a_cycle += std::abs(nodes[node].score) == 1000 ? 1 : 0;
      for (std::uint32_t index = 0; index < nodes[node].moves.size(); ++index)
        if (const auto [child, score] = nodes[node].moves[index]; child != kNoChild) {
          ASSERT_EQ(score, -brute_force(graph, judge, child, {{node, index}})) << "seed " << seed;
          ASSERT_LE(components[child], components[node]) << "seed " << seed;
        }
    }
  }
  EXPECT_GT(decided_by_a_cycle, 500);
}

TEST(Minimax, WithoutEffortEqualsBruteForceWhereEveryCycleIsADraw) {
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    const RandomGraph graph(seed);
    std::vector<MinimaxNode> nodes = graph.nodes;
    minimax(nodes, always_a_draw, seed % 2);
    for (std::uint32_t node = 0; node < nodes.size(); ++node)
      ASSERT_EQ(nodes[node].score, brute_force(graph, always_a_draw, node, {})) << "seed " << seed << ", node " << node;
  }
}

TEST(Minimax, TakesALongLineAndALongCycle) {
  constexpr std::uint32_t kLength = 200'000;
  std::vector<MinimaxNode> nodes(kLength);
  for (std::uint32_t node = 0; node < kLength; ++node) nodes[node].moves = {{node + 1}};
  nodes.back().moves = {{kNoChild, 7}};
  minimax(nodes, always_a_draw);
  EXPECT_EQ(nodes.front().score, -7);
  nodes.back().moves = {{kNoChild, -7}, {0}};
  minimax(nodes, always_a_draw);
  EXPECT_EQ(nodes.front().score, 0);
}

/// The score of the first position, if the engine chose these moves and gave Red 300 for each.
int score_of_line(std::string_view fen, std::string_view moves) {
  const test::Scratch scratch;
  const auto statistics = StatisticsDatabase::open(scratch.path("s.db"), store::Access::Create).value();
  auto graph = ScoredGraph<Xiangqi>::load(*statistics).value();
  const auto game = play_moves(parse_position<Xiangqi>(fen).value(), split_words(moves)).value();
  for (int ply = 0; ply < game.plies(); ++ply) {
    const Position<Xiangqi> stored = canonical_position(game.at(ply));
    graph.add_choice(graph.add(stored, {book::canonical_key(stored)}),
                     turned_to(stored, game.at(ply), game.at(ply + 1).last_move()), ply % 2 == 0 ? 300 : -300);
  }
  graph.back_up();
  EXPECT_TRUE(graph.save());
  const auto loaded = ScoredGraph<Xiangqi>::load(*statistics).value();
  return loaded.nodes()[loaded.find(book::canonical_key(game.at(0)))].score;
}

TEST(Minimax, TheRulesJudgeARepetition) {
  constexpr std::string_view kChariot = "4k4/R8/9/9/9/9/9/9/9/3K5 w";
  EXPECT_EQ(score_of_line(kChariot, "a8a9 e9e8 a9a8"), 300);
  EXPECT_EQ(score_of_line(kChariot, "a8a9 e9e8 a9a8 e8e9"), -kWinScore);
  EXPECT_EQ(score_of_line(kChariot, "a8a7 e9f9 a7a8 f9e9"), 0);
  // The chariot chases an unprotected cannon.
  EXPECT_EQ(score_of_line("4k4/9/9/1c7/9/9/R8/9/9/3K5 w", "a3b3 b6a6 b3a3 a6b6"), -kWinScore);
  // This one ends in the mirror image of its start.
  EXPECT_EQ(score_of_line("3k5/9/9/9/4p4/9/9/9/R8/4K4 w", "a1b1 d9e9 b1i1 e9f9"), 0);
}

}  // namespace
}  // namespace chuhe::bookmaker
