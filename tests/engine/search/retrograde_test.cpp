#include <gtest/gtest.h>

#include "common/notation/fen.h"
#include "common/rules/judge.h"
#include "engine/search/endgames/retrograde/endgames.h"
#include "tests/engine/search/requests.h"
#include "tests/support/positions.h"

namespace chuhe::engine {
namespace {

using retrograde::Endgames;

constexpr std::uint64_t kAllSteps = 1'000'000'000;
constexpr std::string_view kHorseAgainstAdvisor = "9/9/3ak4/9/9/9/9/9/9/N2K5 w";  // mates in 37 plies

bool always() { return true; }

/// Calls `visit` with every valid position that has the material of `like`.
void for_each_position(const Position<Xiangqi>& like, const std::function<void(const Position<Xiangqi>&)>& visit) {
  const retrograde::Placements placements(retrograde::material_of(like.board()));
  for (std::size_t number = 0; number < placements.size(); ++number) {
    xiangqi::Board board;
    if (!placements.place(number, board)) continue;
    ASSERT_EQ(placements.index_of(board), number);
    Setup<Xiangqi> setup;
    for (const auto square : board.occupied()) setup.board[square] = board.piece_on(square);
    for (const Color mover : kColors) {
      setup.side_to_move = mover;
      if (const auto pos = Position<Xiangqi>::from_setup(setup)) visit(*pos);
    }
  }
}

/// For one side to move: the positions, those that end in mate, and the longest in plies.
using Census = std::array<int, 3>;

void expect_census(std::string_view fen, const Census& red, const Census& black) {
  Endgames endgames;
  ASSERT_TRUE(endgames.solve(test::position(fen), kAllSteps, always)) << fen;
  ByColor<Census> found{};
  for_each_position(test::position(fen), [&](const Position<Xiangqi>& pos) {
    auto& [positions, mates, longest] = found[pos.side_to_move()];
    const std::optional<int> plies = endgames.plies_to_mate(pos);
    ++positions;
    mates += int(plies.has_value());
    longest = std::max(longest, plies.value_or(0));
  });
  EXPECT_EQ(found[Color::Red], red) << fen;
  EXPECT_EQ(found[Color::Black], black) << fen;
}

// The counts are from an independent retrograde program.
TEST(Retrograde, CountsTheKnownWins) {
  expect_census("3k5/9/3a5/9/5P3/9/9/9/9/4K4 w", {13092, 1104, 13}, {13899, 363, 12});
  expect_census(kHorseAgainstAdvisor, {21426, 21366, 37}, {22806, 21990, 38});
  expect_census("3k5/9/b8/9/6N2/9/9/9/9/4K4 w", {31800, 7668, 31}, {33966, 2062, 30});
  expect_census("4k4/9/5a3/9/2b1N4/9/9/9/9/3K5 w", {147942, 13428, 43}, {157110, 972, 42});
  expect_census("9/9/3Ck4/9/9/9/9/9/9/3A1K3 w", {22710, 22710, 17}, {22806, 22274, 18});
  expect_census("9/3Ra4/3ak4/9/9/9/9/9/9/3K5 w", {35166, 35166, 19}, {41670, 40368, 20});
  expect_census("4k4/9/9/9/9/5p3/9/3A5/9/3K5 w", {13899, 363, 12}, {13092, 1104, 13});
}

TEST(Retrograde, EachDistanceFollowsFromThoseAfterTheLegalMoves) {
  const auto two_soldiers = test::position("4k4/9/9/9/9/9/2p3p2/9/9/3K5 w");
  Endgames endgames;
  // In small slices, with a break after each.
  for (int calls = 0, asked = 0; !endgames.solve(two_soldiers, kAllSteps, [&] { return ++asked % 2 == 0; }); ++calls)
    ASSERT_LT(calls, 10'000);
  int seen = 0;
  for_each_position(two_soldiers, [&](const Position<Xiangqi>& pos) {
    if (++seen % 11 != 0) return;
    constexpr int kDraw = 1000;
    const bool attacks = pos.side_to_move() == Color::Black;
    int best = attacks ? kDraw : 0;
    for (const auto move : pos.legal_moves()) {
      const int plies = endgames.plies_to_mate(pos.after(move)).value_or(kDraw - 1) + 1;
      best = attacks ? std::min(best, plies) : std::max(best, plies);
    }
    ASSERT_EQ(endgames.plies_to_mate(pos).value_or(kDraw), best) << to_fen(pos);
  });
  EXPECT_GT(seen, 100'000);
}

TEST(Retrograde, LeavesWhatItCannotFinishOrKnow) {
  Endgames endgames;
  EXPECT_FALSE(endgames.solve(test::position(kHorseAgainstAdvisor), 1000, always));
  for (const std::string_view fen : {"4k4/9/9/p8/9/9/9/9/9/N2K5 w", "4k4/4a4/9/9/9/9/9/9/9/3K5 w",
                                     "2bakab2/9/9/9/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"})
    EXPECT_FALSE(endgames.solve(test::position(fen), kAllSteps, always)) << fen;
}

Request<Xiangqi> with_tables(const History<Xiangqi>& game) {
  Request<Xiangqi> request = to_depth(kMaxDepth, game);
  request.limits.nodes = 200'000;
  request.limits.until_any_mate = true;
  return request;
}

TEST(Retrograde, BothSidesPlayALongMateExactly) {
  Searcher<Xiangqi> searcher;
  History<Xiangqi> game = test::game(kHorseAgainstAdvisor);
  for (int plies = 37; plies > 0; --plies) {
    const Line<Xiangqi> line = searcher.search(with_tables(game)).best;
    ASSERT_EQ(line.score, plies % 2 == 1 ? kMate - plies : plies - kMate);
    ASSERT_EQ(int(line.moves.size()), plies);
    game.push(line.moves.front());
  }
  EXPECT_EQ(judge(game).outcome, win_for(Color::Red));
}

TEST(Retrograde, AQuestionForAShortMateIsStillTheSolvers) {
  Searcher<Xiangqi> searcher;
  Request<Xiangqi> request = with_tables(test::game(kHorseAgainstAdvisor));
  ASSERT_GT(searcher.search(request).progress.tablebase_hits, 0U);
  request.limits.mate = 2;
  EXPECT_EQ(searcher.search(request).progress.tablebase_hits, 0U);
}

TEST(Retrograde, ADrawnEndingScoresAsADraw) {
  const Line<Xiangqi> line = best_line(with_tables(test::game("4k4/9/4b4/9/9/9/9/9/9/N2K5 w")));
  EXPECT_TRUE(line.drawn);
  EXPECT_EQ(line.score, 0);
}

TEST(Retrograde, ASearchStoppedBeforeItsTablesAreDoneStillHasAConsideredMove) {
  struct Stopper : Observer<Xiangqi> {
    Control control;
    void on_lines(std::span<const Line<Xiangqi>>, const Progress& progress) override {
      if (progress.nodes >= 20'000) control.stop();
    }
  } stopper;
  const auto request = to_depth(kMaxDepth, test::game("5k3/9/b2a1a3/9/R1b6/9/9/9/9/3K5 w"));
  const auto result = Searcher<Xiangqi>().search(request, stopper.control, stopper);
  EXPECT_GT(result.best.depth, 4);
  EXPECT_EQ(result.progress.tablebase_hits, 0U);
}

RankedRootMove<Xiangqi> best_rated(const History<Xiangqi>& game, const xiangqi::Rules& rules) {
  Endgames endgames;
  EXPECT_TRUE(endgames.solve(game.current(), kAllSteps, always));
  const auto moves = game.current().legal_moves();
  return std::ranges::max(endgames.rank_root_moves(game, {moves.begin(), moves.end()}, rules, 0).moves, {},
                          &RankedRootMove<Xiangqi>::rank);
}

TEST(Retrograde, PromisesNoMateBeyondTheMoveLimit) {
  const History<Xiangqi> game = test::game(kHorseAgainstAdvisor);
  EXPECT_EQ(best_rated(game, {.move_limit = 38}).score, kMate - 37);
  const auto late = best_rated(game, {.move_limit = 20});
  EXPECT_EQ(late.score, kNoScore);
  EXPECT_GT(late.rank, 0);
}

TEST(Retrograde, WinsWhereOnlyACaptureOnTheWayKeepsTheLimitOff) {
  Searcher<Xiangqi> searcher;
  History<Xiangqi> game = test::game(std::string(kHorseAgainstAdvisor) + " - - 87 1");
  ASSERT_GT(searcher.search(with_tables(test::game(kHorseAgainstAdvisor))).progress.tablebase_hits, 0U);
  while (!judge(game).over()) game.push(searcher.search(to_depth(4, game)).best.moves.front());
  EXPECT_EQ(judge(game).outcome, win_for(Color::Red));
}

TEST(Retrograde, AShortMateWaitsForNoTables) {
  Request<Xiangqi> request = to_depth(kMaxDepth, test::game("3k1a3/9/b4a2b/9/9/9/9/9/R8/4K4 w"));
  request.limits.until_any_mate = true;
  const auto result = Searcher<Xiangqi>().search(request);
  EXPECT_EQ(result.best.score, mate_in_moves(1));
  EXPECT_EQ(result.progress.tablebase_hits, 0U);
}

TEST(Retrograde, PromisesNoMateThroughAThirdOccurrence) {
  const auto wasted = test::game("9/9/3ak4/9/9/9/9/9/9/3R1K3 w", "d0d1 e7e8 d1d0 e8e7 d0d1 e7e8");
  const auto moves = wasted.current().legal_moves();
  Endgames endgames;
  ASSERT_TRUE(endgames.solve(wasted.current(), kAllSteps, always));
  const int repeated = endgames.plies_to_mate(wasted.at(0)).value_or(0);
  int unsure = 0;
  for (const auto& ranked : endgames.rank_root_moves(wasted, {moves.begin(), moves.end()}, {}, 0).moves)
    if (endgames.plies_to_mate(wasted.current().after(ranked.move)) > repeated) {
      // Nothing can recur after a capture.
      EXPECT_EQ(ranked.score == kNoScore, wasted.current().is_quiet(ranked.move)) << ranked.move.name();
      unsure += int(ranked.score == kNoScore);
    }
  EXPECT_GT(unsure, 0);
}

}  // namespace
}  // namespace chuhe::engine
