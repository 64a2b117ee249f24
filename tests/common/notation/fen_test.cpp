#include "common/notation/fen.h"

#include <gtest/gtest.h>

#include "common/notation/coordinates.h"
#include "common/notation/text_board.h"
#include "tests/support/positions.h"

namespace chuhe {
namespace {

template <Game G = Xiangqi>
std::string reread(std::string_view fen) {
  const auto pos = parse_position<G>(fen);
  return pos ? to_fen(*pos) : pos.error().message;
}

TEST(Fen, EveryPositionReadsBack) {
  for (const auto& pos : test::sample_positions<Xiangqi>(500)) ASSERT_EQ(reread(to_fen(pos)), to_fen(pos));
  for (const auto& pos : test::sample_positions<Chess>(500)) ASSERT_EQ(reread<Chess>(to_fen(pos)), to_fen(pos));
}

TEST(Fen, ReadsOtherSpellingsAndWritesOne) {
  const std::string start = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
  EXPECT_EQ(to_fen(Position<Xiangqi>::start()), start);
  EXPECT_EQ(reread(" rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR\tr\r"), start);
  EXPECT_EQ(reread("3k5/9/9/9/9/9/9/9/9/4K4"), "3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1");
  EXPECT_EQ(reread("3k5/9/9/9/9/9/9/9/9/4K4 b 3 7"), "3k5/9/9/9/9/9/9/9/9/4K4 b - - 3 7");
  EXPECT_EQ(reread("3k5/9/9/9/9/9/9/9/9/4K4 b - - - 0"), "3k5/9/9/9/9/9/9/9/9/4K4 b - - 0 1");
}

TEST(Fen, NamesWhatIsWrongWithTheText) {
  EXPECT_EQ(reread("x"), "the FEN 'x' has 1 rank instead of 10");
  EXPECT_EQ(reread("3k5/9/9/9/9/9/9/9/9/4K5"), "rank 0 of the FEN, '4K5', has 10 files instead of 9");
  EXPECT_EQ(reread("3k5/9/4车4/9/9/9/9/9/9/4K4"),
            "rank 7 of the FEN, '4车4', has '车', which is neither a piece nor a count of empty points");
  EXPECT_EQ(reread("3k5/9/9/9/9/9/9/9/9/4K4 x"), "the FEN's side to move is 'x' instead of w or b");
  EXPECT_EQ(reread("3k5/9/9/9/9/9/9/9/9/4K4 w - - -5 1"),
            "the FEN's halfmove clock: '-5' is not between 0 and 1000000");
}

TEST(Fen, NamesWhatIsWrongWithThePosition) {
  EXPECT_EQ(reread("4k4/9/9/9/9/9/9/9/9/4K4 w"), "the kings face each other");
  EXPECT_EQ(reread("3k5/9/9/9/9/9/9/9/9/3RK4 w"), "Black is in check but not to move");
  EXPECT_EQ(reread("9/9/9/9/9/9/9/9/9/4K4 w"), "Black has no king");
  EXPECT_EQ(reread("3k5/9/9/9/9/9/9/9/9/RRR1K4 w"), "Red has more than 2 chariots");
  EXPECT_EQ(reread("3k5/9/9/9/9/9/1P7/9/9/4K4 w"), "a red soldier cannot stand on b3");
  EXPECT_TRUE(parse_setup<Xiangqi>("9/9/9/9/9/9/9/9/9/9"));
  EXPECT_EQ(reread<Chess>("4k3/8/8/8/8/8/8/4K3 w K"), "White may castle only with the king on e1 and a rook on h1");
  EXPECT_EQ(reread<Chess>("4k3/8/8/8/8/8/8/4K3 w - e6"), "no pawn has just passed over e6");
  EXPECT_EQ(reread<Chess>("4k2P/8/8/8/8/8/8/4K3 w"), "a pawn cannot stand on h8");
}

TEST(Coordinates, EveryLegalMoveReadsBackInBothRankNumberings) {
  for (const auto& pos : test::sample_positions(200))
    for (const auto move : pos.legal_moves())
      for (const int first_rank : {0, 1})
        ASSERT_EQ(parse_coordinates<Xiangqi>(to_coordinates<Xiangqi>(move, first_rank), first_rank), move);
  EXPECT_EQ(to_coordinates<Xiangqi>(test::move("H9-G7"), 1), "h10g8");
  EXPECT_EQ(test::move<Chess>("e7e8Q").name(), "e7e8q");
}

TEST(Coordinates, SayWhyAMoveIsRefused) {
  const auto why = [](std::string_view fen, std::string_view text) {
    return parse_legal_move(test::position(fen), text).error().message;
  };
  EXPECT_EQ(why("", "j0a1"), "'j0a1' is not a move from one point of the board to another");
  EXPECT_EQ(why("", "e5e6"), "'e5e6' is illegal: there is no piece to move");
  EXPECT_EQ(why("", "h9g7"), "'h9g7' is illegal: it is Red's turn");
  EXPECT_EQ(why("", "b0d1"), "'b0d1' is illegal: the horse cannot move there");
  EXPECT_EQ(why("3k5/9/9/9/9/9/9/9/9/4K4 w", "e0d0"),
            "'e0d0' is illegal: the king would be in check, or face the other king");
}

TEST(TextBoard, BlacksViewIsARotation) {
  const auto setup = test::game("", "h2e2").current().setup();
  EXPECT_NE(to_text_board(setup).find("2  +----炮---+----+----炮---+----+----+----+\n"), std::string::npos);
  const std::string turned = to_text_board(setup, {.viewer = Color::Black});
  EXPECT_TRUE(turned.starts_with("0  俥"));
  EXPECT_NE(turned.find("2  +----+----+----+----炮---+----+----炮---+\n"), std::string::npos);
  EXPECT_TRUE(turned.ends_with("   i    h    g    f    e    d    c    b    a\n"));
}

}  // namespace
}  // namespace chuhe
