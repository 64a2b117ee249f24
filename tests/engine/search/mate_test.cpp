#include <map>

#include <gtest/gtest.h>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/rules/judge.h"
#include "engine/search/mate/mate_solver.h"
#include "tests/engine/search/requests.h"
#include "tests/support/data.h"
#include "tests/support/positions.h"

namespace chuhe::engine {
namespace {

using Attack = MateSolver<Xiangqi>::Attack;

bool mates_within(const Position<Xiangqi>& pos, int moves, Attack attack);

bool move_mates_within(const Position<Xiangqi>& pos, Xiangqi::Move move, int moves, Attack attack) {
  if (attack == Attack::Checks && !pos.gives_check(move)) return false;
  const auto next = pos.after(move);
  if (moves == 1) return next.count_legal_moves() == 0;
  for (const auto reply : next.legal_moves())
    if (!mates_within(next.after(reply), moves - 1, attack)) return false;
  return true;
}

bool mates_within(const Position<Xiangqi>& pos, int moves, Attack attack) {
  if (moves == 0) return false;
  for (const auto move : pos.legal_moves())
    if (move_mates_within(pos, move, moves, attack)) return true;
  return false;
}

/// First moves, with their scores.
using Solutions = std::map<std::string, Score>;

Solutions solutions_by_brute_force(const Position<Xiangqi>& pos, int within) {
  Solutions solutions;
  for (const auto move : pos.legal_moves())
    for (int moves = 1; moves <= within && !solutions.contains(move.name()); ++moves)
      if (move_mates_within(pos, move, moves, Attack::Any)) solutions[move.name()] = mate_in_moves(moves);
  return solutions;
}

/// Plays every mate that is reported out under the rules.
struct MateChecker : Observer<Xiangqi> {
  explicit MateChecker(const Request<Xiangqi>& asked) : request(asked) {}

  void on_lines(std::span<const Line<Xiangqi>> latest, const Progress& /*progress*/) override {
    lines.assign(latest.begin(), latest.end());
    for (const Line<Xiangqi>& line : lines)
      if (is_mate(line.score)) check(line);
  }
  void on_mates_incomplete() override { incomplete = true; }

  void check(const Line<Xiangqi>& line) {
    SCOPED_TRACE(to_fen(request.game.current()));
    ++mates;
    ASSERT_EQ(int(line.moves.size()), plies_to_end(line.score));
    History<Xiangqi> game = request.game;
    for (const auto move : line.moves) {
      ASSERT_FALSE(judge(game, request.settings.rules).over());
      ASSERT_TRUE(game.current().is_legal(move));
      game.push(move);
    }
    const Color mover = request.game.current().side_to_move();
    EXPECT_EQ(game.current().count_legal_moves(), 0);
    EXPECT_EQ(judge(game, request.settings.rules).outcome, win_for(line.score > 0 ? mover : ~mover));
  }

  Solutions solutions() const {
    Solutions found;
    for (const Line<Xiangqi>& line : lines)
      if (line.score >= mate_in_moves(request.limits.mate.value())) found[line.moves.front().name()] = line.score;
    return found;
  }

  Request<Xiangqi> request;
  std::vector<Line<Xiangqi>> lines;
  int mates = 0;
  bool incomplete = false;
};

MateChecker checked_search(Searcher<Xiangqi>& searcher, const Request<Xiangqi>& request) {
  MateChecker checker(request);
  const Line<Xiangqi> best = searcher.search(request, Control(), checker).best;
  EXPECT_EQ(best.score, checker.lines.at(0).score);
  EXPECT_EQ(best.moves, checker.lines.at(0).moves);
  return checker;
}

Request<Xiangqi> question(const History<Xiangqi>& game, const Limits& limits, int lines = 1) {
  Request<Xiangqi> request = to_depth(0, game);
  request.limits = limits;
  request.settings.lines = lines;
  return request;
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
  return checked_search(searcher, question(test::game(fen), limits)).lines.at(0);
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

constexpr std::string_view kCookedMateInTwo = "6b2/4a2CC/2nabk3/p5r1p/1c4R2/4P4/P7P/4BA3/4K4/3A4c w";
constexpr std::string_view kMateInFour = "2ba3CC/4ak3/2n3P2/p3p3R/2r1c4/5N3/P3cr3/2p2A3/9/1RB1KAB2 w";

TEST(Mate, EverySolutionIsGivenUpToTheNumberOfLines) {
  const History<Xiangqi> game = test::game(kCookedMateInTwo);
  const Solutions all = solutions_by_brute_force(game.current(), 2);
  ASSERT_TRUE(all.size() > 1 && all.contains("g5g6"));
  Searcher<Xiangqi> searcher;
  for (const int lines : {1, 2, 3, 128}) {
    searcher.clear();
    const MateChecker answer = checked_search(searcher, question(game, {.mate = 2}, lines));
    EXPECT_EQ(answer.solutions().size(), std::min<std::size_t>(lines, all.size()));
    EXPECT_TRUE(std::ranges::includes(all, answer.solutions()));
    EXPECT_FALSE(answer.incomplete);
  }
}

TEST(Mate, SolutionsOfEveryLengthComeShortestFirst) {
  Searcher<Xiangqi> searcher;
  for (const std::string_view fen : {"9/9/3k5/9/9/9/9/9/9/R4K3 w", "4k4/R8/1R7/p8/9/9/9/9/9/3K5 w"}) {
    const MateChecker answer = checked_search(searcher, question(test::game(fen), {.mate = 3}, 128));
    EXPECT_EQ(answer.solutions(), solutions_by_brute_force(test::position(fen), 3)) << fen;
    EXPECT_TRUE(std::ranges::is_sorted(answer.lines, std::greater(), &Line<Xiangqi>::score)) << fen;
  }
}

TEST(Mate, AListThatIsNotProvedCompleteIsSaidToBeSo) {
  Searcher<Xiangqi> searcher;
  const MateChecker answer =
      checked_search(searcher, question(test::game(kCookedMateInTwo), {.nodes = 50'000, .mate = 9}, 40));
  EXPECT_FALSE(answer.solutions().empty());
  EXPECT_TRUE(answer.incomplete);
}

TEST(Mate, ComesWithItsWholeLineWhereverTheSearchStops) {
  Searcher<Xiangqi> searcher;
  EXPECT_EQ(solve(searcher, kMateInFour, {.mate = 4}).moves.size(), 7U);
  for (const Driver driver : {Driver::Pvs, Driver::Mtdf})
    for (const bool solver : {true, false}) {
      int mates = 0;
      for (std::uint64_t nodes = 100; nodes < 60'000; nodes += nodes / 2)
        for (const std::string_view fen : {kMateInFour, kCookedMateInTwo}) {
          Request<Xiangqi> request = question(test::game(fen), {.nodes = nodes}, 1 + int(nodes % 2));
          request.settings.driver = driver;
          request.settings.mate_solver = solver;
          mates += checked_search(searcher, request).mates;
        }
      EXPECT_GT(mates, 0);
    }
}

TEST(Mate, NoneThatTheMoveLimitForbidsIsReportedInALongEnding) {
  for (const int first : {0, 1}) {
    Searcher<Xiangqi> searchers[2];
    History<Xiangqi> game = test::game("3k2c2/4a4/b4a3/9/2b4P1/9/9/9/4K4/6B2 b - - 100 100");
    while (!judge(game).over()) {
      const int side = (game.plies() + first) % 2;
      const Request<Xiangqi> request = question(game, {.nodes = side == 0 ? 20'000 : 30'000});
      game.push(checked_search(searchers[side], request).lines.at(0).moves.front());
    }
  }
}

TEST(Mate, AStoredOneDoesNotServeNearerTheMoveLimit) {
  // With 23 plies left or with 16, a position has the same place in the table. This mate takes 17, without a capture.
  const auto at_count = [](int count) {
    return test::game(fmt::format("9/9/3Ck4/9/9/9/9/9/9/3A1K3 w - - {} 90", count));
  };
  Searcher<Xiangqi> searcher;
  Request<Xiangqi> request = to_depth(30, at_count(97));
  request.settings.mate_solver = false;
  ASSERT_TRUE(is_mate(checked_search(searcher, request).lines.at(0).score));
  EXPECT_TRUE(is_mate(searcher.probe(at_count(97).current(), {}).value().score_at(0)));
  EXPECT_EQ(searcher.probe(at_count(104).current(), {}).value().bound, Bound::None);
  request.game = at_count(104);
  EXPECT_EQ(checked_search(searcher, request).mates, 0);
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

TEST(MateData, EverySolutionOfEveryShortMate) {
  Searcher<Xiangqi> searcher;
  for (const Problem& problem : problems("suites/mates.epd", "dm")) {
    Solutions listed;
    for (const std::string_view move : split_words(problem.best_moves))
      if (move != "bm") listed[std::string(move)] = mate_in_moves(problem.distance);
    if (problem.distance <= 2) {
      ASSERT_EQ(solutions_by_brute_force(test::position(problem.fen), problem.distance), listed) << problem.fen;
    }
    const int lines = int(listed.size()) + 1;
    const MateChecker answer =
        checked_search(searcher, question(test::game(problem.fen), {.mate = problem.distance}, lines));
    EXPECT_EQ(answer.solutions(), listed) << problem.fen;
    EXPECT_FALSE(answer.incomplete) << problem.fen;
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
