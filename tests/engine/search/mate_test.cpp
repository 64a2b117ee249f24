#include <gtest/gtest.h>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "engine/search/mate_solver.h"
#include "engine/search/searcher.h"
#include "tests/support/data.h"
#include "tests/support/positions.h"

namespace chuhe::engine {
namespace {

using Attack = MateSolver<Xiangqi>::Attack;

bool mates_within(const Position<Xiangqi>& pos, int moves, Attack attack) {
  if (moves == 0) return false;
  for (const auto move : pos.legal_moves()) {
    const auto next = pos.after(move);
    const auto replies = next.legal_moves();
    const auto loses = [&](auto reply) { return mates_within(next.after(reply), moves - 1, attack); };
    if ((attack == Attack::Any || next.in_check()) && std::all_of(replies.begin(), replies.end(), loses)) return true;
  }
  return false;
}

TEST(MateSolver, AgreesWithBruteForceWhateverItsTableHolds) {
  MateSolver<Xiangqi> solver;
  int mates = 0;
  const auto positions = test::sample_positions(3000, 5);
  for (std::size_t i = 0; i < positions.size(); i += 7) {
    const auto moves = positions[i].legal_moves();
    solver.start(History(positions[i]), {.move_limit = 1000}, {moves.begin(), moves.end()});
    for (const auto& [attack, within] : {std::pair(Attack::Checks, 3), std::pair(Attack::Any, 2)}) {
      const auto answer = solver.solve(attack, within, [](int) { return true; });
      ASSERT_EQ(answer.exhausted, !mates_within(positions[i], within, attack)) << to_fen(positions[i]);
      if (answer.exhausted) continue;
      ++mates;
      ASSERT_FALSE(mates_within(positions[i], answer.moves - 1, attack)) << to_fen(positions[i]);
      ASSERT_EQ(int(answer.mate.size()), 2 * answer.moves - 1) << to_fen(positions[i]);
    }
  }
  EXPECT_GT(mates, 10);
}

Line<Xiangqi> solve(Searcher<Xiangqi>& searcher, std::string_view fen, const Limits& limits) {
  Request<Xiangqi> request;
  request.game = test::game(fen);
  request.limits = limits;
  request.settings.evaluation.network = embedded_network<Xiangqi>();
  return searcher.search(request).best;
}

TEST(Mate, ProofsByChecksAreNotTakenForThoseOfTheOtherSideToMove) {
  Searcher<Xiangqi> searcher;
  EXPECT_EQ(solve(searcher, "3a1k3/4a4/6R2/p7p/3P5/9/P4r2P/4K4/6cRc/2BA1A3 w", {.mate = 3}).score, mate_in_moves(3));
}

TEST(Mate, ByStalemateIsFoundAtItsTrueDistance) {
  Searcher<Xiangqi> searcher;
  EXPECT_EQ(solve(searcher, "9/9/3k5/9/9/9/9/9/9/R4K3 w", {.mate = 6}).score, mate_in_moves(2));
}

TEST(Mate, TheSearchEndsWhenThereIsNone) {
  Searcher<Xiangqi> searcher;
  const Line<Xiangqi> line = solve(searcher, "", {.mate = 2});
  EXPECT_FALSE(is_decisive(line.score));
  EXPECT_FALSE(line.moves.empty());
}

TEST(Mate, IsNotClaimedBeyondTheMoveLimit) {
  Searcher<Xiangqi> searcher;
  EXPECT_EQ(solve(searcher, "9/9/3k5/9/9/9/9/9/9/R4K3 w - - 117 90", {.mate = 2}).score, mate_in_moves(2));
  EXPECT_EQ(solve(searcher, "9/9/3k5/9/9/9/9/9/9/R4K3 w - - 118 90", {.mate = 2}).score, 0);
}

struct Problem {
  std::string fen;
  std::string best_moves;
  int distance;
};

std::vector<Problem> problems(std::string_view file, std::string_view marker) {
  std::vector<Problem> found;
  for (const std::string& line : test::data_lines(file))
    if (const auto fields = split(line, ';'); line.find(marker) != std::string::npos)
      found.push_back({std::string(fields[0]), std::string(fields[1]), std::stoi(std::string(fields[2].substr(4)))});
  return found;
}

TEST(MateData, EveryShortMateAtItsExactDistance) {
  const auto suite = problems("suites/mates.epd", "dm");
  ASSERT_EQ(suite.size(), 355U);
  Searcher<Xiangqi> searcher;
  for (const Problem& problem : suite) {
    const Line<Xiangqi> line = solve(searcher, problem.fen, {.mate = problem.distance});
    EXPECT_EQ(line.score, mate_in_moves(problem.distance)) << problem.fen;
    EXPECT_NE(problem.best_moves.find(line.moves.at(0).name()), std::string::npos) << problem.fen;
  }
}

TEST(MateData, EveryLongMateByChecks) {
  const auto suite = problems("suites/eleeye-batch.epd", "c0 checks");
  ASSERT_EQ(suite.size(), 141U);
  Searcher<Xiangqi> searcher;
  for (const Problem& problem : suite)
    EXPECT_GE(solve(searcher, problem.fen, {.nodes = 10'000'000, .mate = problem.distance}).score,
              mate_in_moves(problem.distance))
        << problem.fen;
}

}  // namespace
}  // namespace chuhe::engine
