#include <gtest/gtest.h>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/rules/perft.h"
#include "tests/support/data.h"
#include "tests/support/positions.h"

namespace chuhe {
namespace {

template <class G>
class Moves : public testing::Test {};
using AllGames = testing::Types<Xiangqi, Chess, Promotion>;
TYPED_TEST_SUITE(Moves, AllGames);

TYPED_TEST(Moves, CapturesAndQuietsPartitionTheLegalMoves) {
  for (const auto& pos : test::sample_positions<TypeParam>(2000)) {
    MoveList<TypeParam> captures, quiets, evasions;
    pos.add_captures(captures);
    pos.add_quiets(quiets);
    if (pos.in_check()) pos.add_evasions(evasions);
    const MoveList<TypeParam> all = pos.legal_moves();
    ASSERT_EQ(all.size(), captures.size() + quiets.size()) << to_fen(pos);
    ASSERT_EQ(int(all.size()), pos.count_legal_moves()) << to_fen(pos);
    ASSERT_EQ(evasions.size(), pos.in_check() ? all.size() : 0) << to_fen(pos);
    for (const auto move : all) ASSERT_TRUE((pos.is_quiet(move) ? quiets : captures).contains(move)) << to_fen(pos);
  }
}

TYPED_TEST(Moves, AnySixteenBitsAreLegalOnlyIfGenerated) {
  const auto positions = test::sample_positions<TypeParam>(1200);
  for (std::size_t i = 0; i < positions.size(); i += 60) {
    int legal = 0;
    for (int bits = 0; bits <= 0xFFFF; ++bits) legal += positions[i].is_legal(TypeParam::Move::from_bits(bits));
    ASSERT_EQ(legal, positions[i].count_legal_moves()) << to_fen(positions[i]);
  }
}

TYPED_TEST(Moves, IncrementalStateEqualsAFreshPosition) {
  for (const auto& pos : test::sample_positions<TypeParam>(1000))
    for (const auto move : pos.legal_moves()) {
      const auto next = pos.after(move);
      const auto fresh = Position<TypeParam>::from_setup(next.setup()).value();
      Setup<TypeParam> changed = pos.setup();
      for (const auto& gone : pos.change(move).removed) changed.board[gone.square] = {};
      for (const auto& come : pos.change(move).added) changed.board[come.square] = come.piece;
      ASSERT_TRUE(next.key() == fresh.key() && pos.key_after(move) == fresh.key() &&
                  next.in_check() == fresh.in_check() && pos.gives_check(move) == fresh.in_check() &&
                  changed.board == fresh.setup().board)
          << to_fen(pos) << ' ' << move.name();
    }
}

TEST(Tables, LinesHoldExactlyThePointsOfTheirRankAndFile) {
  for (const auto a : Xiangqi::Square::all())
    for (const auto b : Xiangqi::Square::all()) {
      ASSERT_EQ(xiangqi::rank_of(a).has(b), a != b && a.rank() == b.rank()) << a.name() << b.name();
      ASSERT_EQ(xiangqi::file_of(a).has(b), a != b && a.file() == b.file()) << a.name() << b.name();
    }
}

TEST(Perft, FromTheStart) {
  EXPECT_EQ(perft(Position<Xiangqi>::start(), 4), 3'290'240U);
  EXPECT_EQ(perft(Position<Chess>::start(), 4), 197'281U);
}

template <Game G>
void expect_counts(std::string_view file) {
  const auto lines = test::data_lines(file);
  ASSERT_EQ(lines.size(), 40U);
  for (const std::string& line : lines) {
    const auto fields = split(line, ';');
    for (const std::string_view field : std::span(fields).subspan(1)) {
      const auto words = split_words(field);
      const int depth = std::stoi(std::string(words[0].substr(1)));
      EXPECT_EQ(std::to_string(perft(test::position<G>(fields[0]), depth)), words[1]) << fields[0] << field;
    }
  }
}

TEST(PerftData, Xiangqi) { expect_counts<Xiangqi>("rules/perft-xiangqi.epd"); }
TEST(PerftData, Chess) { expect_counts<Chess>("rules/perft-chess.epd"); }

template <Game G = Xiangqi>
int exchange(std::string_view fen, std::string_view move) {
  const Position<G> pos = test::position<G>(fen);
  EXPECT_TRUE(pos.is_legal(test::move<G>(move))) << fen;
  int value = -2000;
  while (pos.see_at_least(test::move<G>(move), value + 1)) ++value;
  return value;
}

constexpr int kSoldier = Xiangqi::see_value(Xiangqi::PieceType::Soldier);
constexpr int kChariot = Xiangqi::see_value(Xiangqi::PieceType::Chariot);

TEST(See, ACannonRecapturesOnlyOverAScreen) {
  EXPECT_EQ(exchange("c3k4/9/9/p7R/9/9/9/9/9/3K5 w", "i6a6"), kSoldier);
  EXPECT_EQ(exchange("c3k4/9/b8/p7R/9/9/9/9/9/3K5 w", "i6a6"), kSoldier - kChariot);
  // The capturer was the only screen.
  EXPECT_EQ(exchange("c3k4/R8/9/p8/9/9/9/9/9/3K5 w", "a8a6"), kSoldier);
}

TEST(See, AHorseRecapturesOnlyPastAFreeLeg) {
  EXPECT_EQ(exchange("4k4/1n7/1P7/p7R/9/9/9/9/9/3K5 w", "i6a6"), kSoldier);
  EXPECT_EQ(exchange("4k4/1n7/9/p7R/9/9/9/9/9/3K5 w", "i6a6"), kSoldier - kChariot);
}

TEST(See, AKingDoesNotRecaptureIntoTheOtherKingsView) {
  EXPECT_EQ(exchange("4k4/R3a4/9/9/9/9/9/9/9/3K5 w", "a8e8"), 180 - kChariot);
  EXPECT_EQ(exchange("4k4/R3a4/9/9/9/9/9/9/9/4K4 w", "a8e8"), 180);
}

TEST(See, ChessPiecesJoinInFromBehind) {
  EXPECT_EQ(exchange<Chess>("3rk3/8/8/3p4/8/8/3R4/4K3 w", "d2d5"), -400);
  EXPECT_EQ(exchange<Chess>("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5"), 100);
}

}  // namespace
}  // namespace chuhe
