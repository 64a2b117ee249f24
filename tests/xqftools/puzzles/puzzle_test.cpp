#include "xqftools/puzzles/puzzle.h"

#include <gmock/gmock.h>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/rules/xiangqi/symmetry.h"
#include "xqftools/puzzles/material.h"

namespace chuhe::xqftools::puzzles {
namespace {

template <Game G>
Puzzle<G> puzzle_of(std::string_view fen, std::string_view moves) {
  Puzzle<G> puzzle{.start = parse_position<G>(fen).value()};
  Position<G> pos = puzzle.start;
  for (const std::string_view word : split_words(moves))
    pos = pos.after(puzzle.solution.emplace_back(read_move(pos, word).value()));
  return puzzle;
}

bool are_duplicates(const Puzzle<Xiangqi>& a, const Puzzle<Xiangqi>& b) {
  const std::vector<Key> keys = duplicate_keys(a);
  return std::ranges::find_first_of(keys, duplicate_keys(b)) != keys.end();
}

TEST(Grades, RiseWithLengthSacrificesAndQuietMoves) {
  const auto grade = [](std::string_view fen, std::string_view moves) {
    return grade_of(puzzle_of<Chess>(fen, moves));
  };
  EXPECT_EQ(grade("2q3k1/5ppp/8/3N4/8/8/5PPP/6K1 w", "Ne7+ Kf8 Nxc8"), 1);
  EXPECT_EQ(grade("k7/8/2K5/8/8/8/8/7R w", "Kb6 Kb8 Rh8#"), 2) << "a quiet move";
  EXPECT_EQ(grade("4r2k/6pp/7N/3Q4/8/8/8/6K1 w", "Qg8+ Rxg8 Nf7#"), 2) << "a sacrifice";
  EXPECT_EQ(grade("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6 bxa6 b7#"), 3) << "both";
  EXPECT_EQ(grade("4r1k1/5Npp/8/3Q4/8/8/8/6K1 w", "Nh6+ Kh8 Qg8+ Rxg8 Nf7#"), 3) << "three moves and a sacrifice";
  EXPECT_EQ(grade("4r1k1/6pp/8/6N1/8/8/8/3Q2K1 w", "Kg2 Rb8 Qd5+ Kh8 Nf7+ Kg8 Nh6+ Kh8 Qg8+ Rxg8 Nf7#"), 5);
}

TEST(Duplicates, AreImagesTailsAndTheSameCombination) {
  constexpr std::string_view kFen = "4kab2/3Ra4/b3c1c1n/p3n4/1R7/7r1/P1P1P3P/2N1B1p2/9/2BAKA3 w";
  const auto puzzle = puzzle_of<Xiangqi>(kFen, "b5b9 a7c9 b9c9 e8d9 c9d9");
  Puzzle<Xiangqi> image{.start = Position<Xiangqi>::from_setup(colors_swapped(mirrored(puzzle.start.setup()))).value()};
  for (const auto move : puzzle.solution) image.solution.push_back(colors_swapped(mirrored(move)));
  EXPECT_EQ(duplicate_keys(image), duplicate_keys(puzzle));

  const auto tail =
      puzzle_of<Xiangqi>(to_fen(puzzle.start.after(puzzle.solution[0]).after(puzzle.solution[1])), "b9c9 e8d9 c9d9");
  EXPECT_TRUE(are_duplicates(tail, puzzle));
  constexpr std::string_view kWithoutASoldier = "4kab2/3Ra4/b3c1c1n/p3n4/1R7/7r1/P1P1P4/2N1B1p2/9/2BAKA3 w";
  EXPECT_TRUE(are_duplicates(puzzle_of<Xiangqi>(kWithoutASoldier, "b5b9 a7c9 b9c9 e8d9 c9d9"), puzzle));
  EXPECT_FALSE(are_duplicates(puzzle_of<Xiangqi>(kWithoutASoldier, "b5b9 a7c9 b9c9 e8d9 d8d9"), puzzle));
  EXPECT_FALSE(are_duplicates(puzzle_of<Xiangqi>(kWithoutASoldier, "b5b9"), puzzle_of<Xiangqi>(kFen, "b5b9")));
}

TEST(Material, ALeadIsSecureOnlyIfItCannotBeTakenBack) {
  const auto secures = [](std::string_view fen, std::string_view moves, int lead) {
    const auto line = puzzle_of<Chess>(fen, moves);
    return secures_lead<Chess>(line.start, line.solution, lead);
  };
  EXPECT_TRUE(secures("2q2k2/4Nppp/8/8/8/8/5PPP/6K1 w", "Nxc8", 320));
  EXPECT_FALSE(secures("2q2k2/4Nppp/8/8/8/8/5PPP/6K1 w", "Nxc8", 321));
  EXPECT_FALSE(secures("2qk4/4Nppp/8/8/8/8/5PPP/6K1 w", "Nxc8", 180)) << "the king takes back";
  EXPECT_FALSE(secures("2q1k3/4Nppp/8/8/8/8/5PPP/6K1 w", "Nxc8 Kd7 h3 Kxc8 h4", 180)) << "a move later";
}

}  // namespace
}  // namespace chuhe::xqftools::puzzles
