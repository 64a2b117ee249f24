#include "common/rules/judge.h"

#include <gtest/gtest.h>

#include "common/core/strings.h"
#include "common/rules/xiangqi/symmetry.h"
#include "tests/support/data.h"
#include "tests/support/positions.h"

namespace chuhe {
namespace {

using xiangqi::RuleSet;

template <Game G = Xiangqi>
std::string verdict(std::string_view fen, std::string_view moves = "", const typename G::Rules& rules = {}) {
  return describe(judge(test::game<G>(fen, moves), rules));
}

std::string times(int count, std::string_view moves) {
  std::string repeated;
  while (count-- > 0) repeated.append(moves).append(" ");
  return repeated;
}

TEST(Judge, NoMoveLoses) {
  EXPECT_EQ(verdict("4k4/R8/9/9/9/9/9/9/9/1R1K5 w", "b0b9"), "Red wins by checkmate");
  EXPECT_EQ(verdict("3k5/R8/9/9/9/9/9/9/9/4K4 b"), "Red wins by stalemate");
  EXPECT_EQ(verdict(""), "the game goes on");
}

TEST(Judge, NamesThePerpetualCheckerAndItsMoves) {
  const std::string_view fen = "4k4/R8/9/9/9/9/9/9/9/3K5 w";
  EXPECT_EQ(verdict(fen, "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8"), "the game goes on");
  EXPECT_EQ(verdict(fen, times(2, "a8a9 e9e8 a9a8 e8e9")),
            "Red loses by perpetual check: a8a9 (ply 1), a9a8 (ply 3), a8a9 (ply 5), a9a8 (ply 7)");
  EXPECT_EQ(verdict(fen, times(2, "a8a9 e9e8 a9a8 e8e9"), {RuleSet::Eleeye}), "the game goes on");
}

TEST(Judge, NamesTheChasedPiece) {
  const auto game = test::game("4k4/9/c8/9/9/1R7/9/9/9/3K5 w", times(2, "b4a4 a7b7 a4b4 b7a7"));
  const Verdict<Xiangqi> chase = judge(game);
  EXPECT_EQ(describe(chase),
            "Red loses by perpetual chase of the black cannon: b4a4 (ply 1), a4b4 (ply 3), b4a4 (ply 5), a4b4 (ply 7)");
  EXPECT_EQ(chase.cycle.at(0).perpetually_chased.at(0).square.name(), "a7");
  EXPECT_EQ(chase.cycle.at(2).perpetually_chased.at(0).square.name(), "b7");
  EXPECT_TRUE(chase.cycle.at(1).chases.empty());
}

TEST(Judge, IdleRepetitionDraws) { EXPECT_EQ(verdict("", times(2, "b0c2 b9c7 c2b0 c7b9")), "draw by repetition"); }

TEST(Judge, TheMoveLimitIsSettableAndSoldiersDoNotResetIt) {
  const std::string_view fen = "4k4/9/9/9/9/9/P8/9/9/3K5 w - - 99 70";
  EXPECT_EQ(verdict(fen, "a3a4"), "the game goes on");
  EXPECT_EQ(verdict(fen, "a3a4", {.move_limit = 100}), "draw by the move limit");
  EXPECT_EQ(verdict(fen, "a3a4", {RuleSet::Eleeye}), "draw by the move limit");
  EXPECT_EQ(verdict("4k4/9/9/9/9/9/P8/9/9/3K5 w - - 119 70", "a3a4"), "draw by the move limit");
}

TEST(Judge, ChecksAndTheirRepliesCountOnlyUpToTen) {
  const auto game = test::game("4k4/R8/9/9/9/9/9/9/9/3K5 w", times(7, "a8a9 e9e8 a9a8 e8e9") + "a8a7");
  EXPECT_EQ(Xiangqi::Rules{}.counted_plies(game.current()), 21);
  EXPECT_EQ(Xiangqi::Rules{RuleSet::Eleeye}.counted_plies(game.current()), 1);
}

TEST(Judge, OnlyEleeyePutsTheLimitBeforeStalemate) {
  const std::string_view fen = "3k5/9/R8/9/9/9/9/9/9/4K4 w - - 119 70";
  EXPECT_EQ(verdict(fen, "a7a8"), "Red wins by stalemate");
  EXPECT_EQ(verdict(fen, "a7a8", {RuleSet::Eleeye}), "draw by the move limit");
}

TEST(Judge, DefendersAloneDraw) {
  EXPECT_EQ(verdict("2bak4/9/9/9/9/9/9/9/9/3K1AB2 w"), "draw by insufficient material");
}

TEST(Judge, ChessEndings) {
  EXPECT_EQ(verdict<Chess>("", "f2f3 e7e5 g2g4 d8h4"), "Black wins by checkmate");
  EXPECT_EQ(verdict<Chess>("7k/5Q2/8/8/8/8/8/K7 b"), "draw by stalemate");
  EXPECT_EQ(verdict<Chess>("7k/8/8/8/8/8/8/KR6 w - - 99 80", "b1b2"), "draw by the move limit");
  EXPECT_EQ(verdict<Chess>("7k/8/8/8/8/8/8/KN6 w"), "draw by insufficient material");
  EXPECT_EQ(verdict<Chess>("6bk/8/8/8/8/8/8/KB6 w"), "draw by insufficient material");
  EXPECT_EQ(verdict<Chess>("5b1k/8/8/8/8/8/8/KB6 w"), "the game goes on");
  // The double step allows no capture, so the position after it counts as the first occurrence.
  EXPECT_EQ(verdict<Chess>("", "e2e4 " + times(2, "g8f6 g1f3 f6g8 f3g1")), "draw by repetition");
}

/// The first verdict on a game, as `red-loses 8`, with the board transformed first.
std::string first_verdict(const History<Xiangqi>& game, RuleSet set, bool mirror, bool swap) {
  const auto transform = [&](auto item) {
    if (mirror) item = mirrored(item);
    return swap ? colors_swapped(item) : item;
  };
  History<Xiangqi> image(Position<Xiangqi>::from_setup(transform(game.at(0).setup())).value());
  for (int ply = 1; ply <= game.plies(); ++ply) {
    image.push(transform(game.at(ply).last_move()));
    const Outcome outcome = judge(image, {set}).outcome;
    if (outcome == Outcome::Draw) return fmt::format("draw {}", ply);
    if (outcome != Outcome::Ongoing)
      return fmt::format("{}-loses {}", (outcome == Outcome::RedWins) == swap ? "red" : "black", ply);
  }
  return "none";
}

TEST(RepetitionData, EveryVerdictUnderEveryRuleSet) {
  const auto lines = test::data_lines("rules/repetition.tsv");
  ASSERT_EQ(lines.size(), 125U);
  for (const std::string& line : std::span(lines).subspan(1)) {
    const auto row = split(line, '\t');
    const auto game = test::game(row[1], row[2]);
    EXPECT_EQ(first_verdict(game, RuleSet::Eleeye, false, false), fmt::format("{} {}", row[6], game.plies())) << row[0];
    for (const bool mirror : {false, true})
      for (const bool swap : {false, true}) {
        EXPECT_EQ(first_verdict(game, RuleSet::Asian, mirror, swap), fmt::format("{} {}", row[3], row[11])) << row[0];
        EXPECT_EQ(first_verdict(game, RuleSet::Computer, mirror, swap), fmt::format("{} {}", row[7], row[11]))
            << row[0];
      }
  }
}

}  // namespace
}  // namespace chuhe
