#include <gtest/gtest.h>

#include "common/notation/fen.h"
#include "engine/eval/evaluator.h"
#include "tests/support/positions.h"

namespace chuhe::engine {
namespace {

int hce_score(std::string_view fen) { return evaluate(test::position<Chess>(fen), {}); }

int part_named(std::string_view name, std::string_view fen) {
  const std::vector<HcePart> parts = hce_parts(test::position<Chess>(fen));
  return parts.at(std::ranges::find(parts, name, &HcePart::name) - parts.begin()).score;
}

Position<Chess> turned(const Position<Chess>& pos, bool swap_colors) {
  Setup<Chess> setup{.side_to_move = swap_colors ? ~pos.side_to_move() : pos.side_to_move()};
  for (const Chess::Square square : occupied_squares(pos)) {
    const Chess::Piece piece = pos.piece_on(square);
    setup.board[swap_colors ? square.flipped() : square.mirrored()] = {swap_colors ? ~piece.color() : piece.color(),
                                                                       piece.type()};
  }
  return Position<Chess>::from_setup(setup).value();
}

TEST(ChessEvaluation, IsTheSameForEitherColourAndInAMirror) {
  for (const auto& network : {embedded_network<Chess>(), std::shared_ptr<const Network>()})
    for (const auto& pos : test::sample_positions<Chess>(1500))
      for (const bool swap_colors : {true, false})
        ASSERT_EQ(evaluate(pos, {network}), evaluate(turned(pos, swap_colors), {network})) << to_fen(pos);
}

TEST(ChessEvaluation, ItsPartsAddUpButForRounding) {
  for (const auto& pos : test::sample_positions<Chess>(300)) {
    const std::vector<HcePart> parts = hce_parts(pos);
    int sum = 0;
    for (const HcePart& part : parts) sum += part.score;
    ASSERT_NEAR(pos.side_to_move() == Color::White ? sum : -sum, evaluate_hce(pos), int(parts.size())) << to_fen(pos);
  }
}

TEST(ChessEvaluation, JudgesPawnsAndPieces) {
  EXPECT_LT(part_named("doubled pawns", "4k3/3pp3/8/8/8/4P3/4P3/4K3 w"), 0);
  EXPECT_LT(part_named("isolated pawns", "4k3/2ppp3/8/8/8/8/P1P1P3/4K3 w"), 0);
  EXPECT_LT(part_named("backward pawns", "4k3/8/8/4p3/4P3/3P4/8/4K3 w"), 0);
  EXPECT_GT(part_named("passed pawns", "4k3/6p1/P7/8/8/8/6P1/4K3 w"), 0);
  EXPECT_GT(part_named("bishop pair", "1nb1k3/8/8/8/8/8/8/2B1KB2 w"), 0);
  EXPECT_GT(part_named("rooks on open files", "r2qk3/p7/8/8/8/8/P7/2RQK3 w"), 0);
}

TEST(ChessEvaluation, DrivesABareKingToTheEdgeAndTheBishopsCorner) {
  EXPECT_GT(hce_score("3k4/8/3K4/8/8/8/8/7R w"), hce_score("8/8/8/3k4/8/3K4/8/7R w"));
  EXPECT_GT(hce_score("7k/8/5K2/8/8/8/8/1NB5 w"), hce_score("k7/8/2K5/8/8/8/8/1NB5 w"));
}

TEST(ChessEvaluation, SeesLittleInALeadThatCannotWin) {
  for (const auto fen : {"4k3/8/8/8/8/8/8/1N2K1N1 w", "7k/8/8/7P/8/8/4B3/4K3 w", "4k3/4b3/8/8/8/8/8/R3K3 w"})
    EXPECT_LT(hce_score(fen), 150) << fen;
  EXPECT_GT(hce_score("7k/8/8/7P/8/8/3B4/4K3 w"), 300);
}

constexpr WdlModel kModel = kDefaultWdlModel<Xiangqi>;

TEST(Wdl, AddUpAndFollowTheScore) {
  const auto pos = Position<Chess>::start();
  int last_win = 0;
  for (int score = -3000; score <= 3000; score += 25) {
    const Wdl wdl = wdl_at(kModel, pos, score);
    ASSERT_EQ(wdl.win + wdl.draw + wdl.loss, 1000);
    ASSERT_GE(wdl.draw, 0);
    ASSERT_GE(wdl.win, std::exchange(last_win, wdl.win));
    ASSERT_NEAR(wdl.win, wdl_at(kModel, pos, -score).loss, 1);
  }
  EXPECT_EQ(wdl_at(kModel, pos, 30'000), (Wdl{1000, 0, 0}));
}

TEST(Wdl, AScaledScoreOfAHundredWinsHalfTheGames) {
  const auto check = [](const auto& pos) {
    int score = 0;
    while (normalised_score(kModel, pos, score) < 100) ++score;
    EXPECT_NEAR(wdl_at(kModel, pos, score).win, 500, 6) << to_fen(pos);
    EXPECT_EQ(normalised_score(kModel, pos, -score), -normalised_score(kModel, pos, score));
    EXPECT_EQ(normalised_score(kModel, pos, 0), 0);
    EXPECT_LT(normalised_score(kModel, pos, 28'000), 19'000);
  };
  check(Position<Chess>::start());
  check(Position<Xiangqi>::start());
  check(test::position<Chess>("4k3/4p3/8/8/8/8/3PP3/4K3 w"));
  check(test::position<Xiangqi>("3aka3/9/9/9/9/9/9/9/4N4/3K5 w"));
}

}  // namespace
}  // namespace chuhe::engine
