#include "common/notation/move_text.h"

#include <gtest/gtest.h>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/notation/vietnamese.h"
#include "tests/support/positions.h"

namespace chuhe {
namespace {

constexpr std::string_view kStart = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
constexpr std::string_view kTwoStacks = "3k5/9/2P3P2/2P3P2/9/9/9/9/9/4K4 w";

/// The move in coordinates, or the error.
template <Game G = Xiangqi>
std::string read(std::string_view fen, std::string_view text) {
  const auto move = read_move(test::position<G>(fen), text);
  return move ? move->name() : move.error().message;
}

/// Positions in which all the soldiers, and pairs of other pieces, crowd onto two or three files.
std::vector<Position<Xiangqi>> crowded_positions(std::size_t count) {
  using xiangqi::Square;
  Random random(7);
  std::vector<Position<Xiangqi>> positions;
  while (positions.size() < count) {
    Setup<Xiangqi> setup = *parse_setup<Xiangqi>("3k5/9/9/9/9/9/9/9/9/5K3");
    setup.side_to_move = kColors[random.below(2)];
    const int files[] = {random.between(0, 8), random.between(0, 8), random.between(0, 8)};
    const int spread = random.between(1, 3);
    for (const char letter : std::string_view("PPPPPRRNNCCAABB")) {
      const Xiangqi::Piece piece(setup.side_to_move, piece_from_fen_letter<Xiangqi>(letter).type());
      for (int attempt = 0; attempt < 4; ++attempt) {
        const Square square = Square::at(files[random.below(spread)], random.between(0, 9));
        if (setup.board[square] || !xiangqi::may_stand_on(piece, square)) continue;
        setup.board[square] = piece;
        break;
      }
    }
    if (const auto pos = Position<Xiangqi>::from_setup(setup)) positions.push_back(*pos);
  }
  return positions;
}

template <Game G>
void expect_moves_read_back(const std::vector<Position<G>>& positions) {
  for (const Position<G>& pos : positions)
    for (const auto move : pos.legal_moves())
      for (const std::string_view name : kNotationNames) {
        const Notation notation = *parse_notation(name);
        const std::string text = write_move(pos, move, notation);
        if (notation == Notation::FairySan) {
          const Candidates<G> moves = match_move<G>(pos, text, 1);
          ASSERT_TRUE(moves.size() == 1 && moves[0] == move) << text << " in " << to_fen(pos);
        } else if (const auto relative = parse_vietnamese(text); relative && notation == Notation::Vietnamese) {
          // Alone, a word such as P2.1 may be WXF too.
          if constexpr (std::same_as<G, Xiangqi>) {
            const Candidates<G> moves = find_moves(pos, *relative);
            ASSERT_TRUE(moves.size() == 1 && moves[0] == move) << text << " in " << to_fen(pos);
          }
        } else {
          ASSERT_TRUE(read_move(pos, text) == move) << text << " in " << to_fen(pos);
        }
      }
}

TEST(MoveText, EveryLegalMoveReadsBack) { expect_moves_read_back(test::sample_positions<Xiangqi>(600)); }
TEST(MoveText, EveryLegalChessMoveReadsBack) { expect_moves_read_back(test::sample_positions<Chess>(400)); }

TEST(MoveText, VietnameseHasLettersAndWords) {
  const auto write = [](std::string_view fen, std::string_view move) {
    return write_move(test::position(fen), test::move(move), Notation::Vietnamese);
  };
  const std::string start = to_fen(Position<Xiangqi>::start());
  EXPECT_EQ(write(start, "h2e2"), "P2-5");
  EXPECT_EQ(write(start, "e0e1"), "Tg5.1");
  EXPECT_EQ(write("3k5/9/9/1R7/9/9/9/1R7/9/4K4 w", "b6b4"), "Xt/2");
  EXPECT_EQ(write("3k5/9/4P4/4P4/4P4/9/9/9/9/4K4 w", "e6f6"), "Bg-4");
  EXPECT_EQ(write("3k5/9/2P3P2/2P3P2/9/9/9/9/9/4K4 w", "c6b6"), "Bs7-8");
  for (const auto text : {"P2-5", "p2–5", "Pháo 2 bình 5", "phao hai binh nam!"})
    EXPECT_EQ(read(start, text), "h2e2") << text;
  EXPECT_EQ(read(start, "B7.1"), "c3c4");
  EXPECT_EQ(read("3k5/9/9/1R7/9/9/9/1R7/9/4K4 w", "Xe sau thoái 1"), "b2b1");
  // What suits a soldier of WXF never moves a cannon.
  EXPECT_NE(read(start, "P2.1").find("no soldier"), std::string::npos);
}

TEST(MoveText, MovesOfStackedPiecesReadBack) {
  const auto positions = crowded_positions(600);
  expect_moves_read_back(positions);
  std::string places;
  for (const auto& pos : positions)
    for (const auto move : pos.legal_moves())
      if (const std::string text = write_move(pos, move, Notation::Wxf); text[0] == 'P') places += text[1];
  for (const char place : std::string_view("+.-abcde")) EXPECT_NE(places.find(place), std::string::npos) << place;
}

TEST(MoveText, MovesOfMisplacedAndSurplusPiecesReadBack) {
  using xiangqi::Square;
  Random random(3);
  int moves = 0;
  for (int round = 0; round < 200; ++round) {
    chuhe::Setup<Xiangqi> setup{.side_to_move = kColors[random.below(2)]};
    const Xiangqi::Piece piece(setup.side_to_move, xiangqi::PieceType(random.between(1, 7)));
    const int first_file = random.between(0, 6);
    for (int count = random.between(2, 16); count > 0; --count)
      setup.board[Square::at(first_file + random.between(0, 2), random.between(0, 9))] = piece;
    const xiangqi::Diagram diagram(setup);
    for (const Square from : diagram.board().occupied())
      for (const Square to : Square::all()) {
        if (!diagram.is_legal({from, to})) continue;
        ++moves;
        for (const Notation notation : {Notation::Chinese, Notation::Wxf, Notation::San}) {
          const std::string text = write_move(diagram, {from, to}, notation);
          ASSERT_TRUE(read_move(diagram, text) == xiangqi::Move(from, to)) << text << " in " << to_fen(setup);
        }
      }
  }
  EXPECT_GT(moves, 1000);
}

TEST(MoveText, DiagramsAllowTheMovesOfPositions) {
  for (const auto& pos : test::sample_positions<Xiangqi>(60)) {
    const xiangqi::Diagram diagram(pos.setup());
    int count = 0;
    for (const auto from : pos.board().occupied())
      for (const auto to : Xiangqi::Square::all()) count += int(diagram.is_legal({from, to}));
    EXPECT_EQ(count, pos.count_legal_moves()) << to_fen(pos);
    EXPECT_EQ(diagram.in_check(), pos.in_check()) << to_fen(pos);
  }
}

TEST(MoveText, WritesTheStandardForms) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {kStart, "h2e2 炮二平五 炮二平五 C2.5 Che2 Che3"},
      {kStart, "b2b9 炮八进七 炮八進七 C8+7 Cxb9 Cxb10"},
      {"4k4/6n2/9/9/9/9/9/6n2/9/3K5 b", "g8i9 后马退９ 後馬退９ N--9 Hi9 Hi10"},
      {"3k5/9/9/1R7/9/9/9/1R7/9/4K4 w", "b6b4 前车退二 前車退二 R+-2 R6b4 R7b5"},
      {"5k3/9/9/9/9/6B2/9/3A5/9/3AK1B2 w", "g4e2 相三退五 相三退五 B3-5 E4e2 E5e3"},
      {"3k5/9/4P4/4P4/4P4/9/9/9/9/4K4 w", "e6f6 中兵平四 中兵平四 P..4 ef6 Pf7"},
      {"4k4/9/9/9/9/2p6/2p6/2p6/2p6/5K3 b", "c2b2 二卒平２ 二卒平２ Pb.2 cb2 Pb3"},
      {kTwoStacks, "c7c8 三兵进一 三兵進一 Pc+1 c8 Pc9"},
      {"3k5/9/R8/9/9/9/9/9/9/4K4 w", "a7d7 车九平六 車九平六 R9.6 Rd7# Rd8#"},
  };
  for (const auto& [fen, spellings] : cases) {
    const auto words = split_words(spellings);
    for (std::size_t i = 0; i < words.size(); ++i)
      EXPECT_EQ(write_move(test::position(fen), test::move(words[0]), Notation(i)), words[i]);
  }
}

TEST(MoveText, ReadsWhatPeopleAndOtherProgramsWrite) {
  for (const auto text : {"H2-E2", "h2E2", "H2e2", "砲2平5", "包贰平伍", "炮 二 平 五", "c2=5", "Ｃ２＝５", "Che2!?",
                          "che2", "CHE2", "Che3"})
    EXPECT_EQ(read(kStart, text), "h2e2") << text;
  for (const auto text : {"后七平八", "后兵七平八", "-7=8", "27=8", "4P.8", "pd.8", "Pb7"})
    EXPECT_EQ(read(kTwoStacks, text), "c6b6") << text;
  EXPECT_EQ(read(kTwoStacks, "兵七进一"), "c7c8");  // the rear soldier is blocked
  EXPECT_EQ(read("5k3/9/9/9/9/6B2/9/3A5/9/3AK1B2 w", "前相退五"), "g4e2");
  EXPECT_EQ(read("3k5/9/9/6P2/5P3/9/9/9/9/4K4 w", "f6"), "f5f6");
}

TEST(MoveText, SaysWhatIsWrong) {
  EXPECT_EQ(read(kStart, "hello"), "'hello' is not a move");
  EXPECT_EQ(read(kStart, ""), "'' is not a move");
  EXPECT_EQ(read(kStart, "h3e3"), "'h3e3' is illegal: there is no piece on h3");
  EXPECT_EQ(read(kStart, "马二进四"), "'马二进四' is illegal: the horse cannot move from h0 to f1");
  EXPECT_EQ(read(kStart, "R2+1"), "'R2+1' is illegal: Red has no chariot on file 2");
  EXPECT_EQ(read(kStart, "Ce2"), "'Ce2' is ambiguous: it fits b2e2 and h2e2");
  EXPECT_EQ(read(kTwoStacks, "帅五平六"), "'帅五平六' is illegal: the king would be in check, or face the other king");
}

TEST(MoveText, KnowsChess) {
  constexpr std::string_view kFen = "r3k3/1P6/8/3pP3/2n5/1P6/8/R3KB1R w KQq d6";
  for (const auto& [text, move] :
       {std::pair{"O-O-O", "e1c1"}, {"exd6", "e5d6"}, {"bxa8=Q+", "b7a8q"}, {"bxc4", "b3c4"}, {"Bxc4", "f1c4"}}) {
    EXPECT_EQ(read<Chess>(kFen, text), move);
    EXPECT_EQ(write_move(test::position<Chess>(kFen), test::move<Chess>(move), Notation::San), text);
  }
  EXPECT_EQ(read<Chess>(kFen, "0-0"), "'0-0' is illegal: the king cannot castle there");
}

constexpr std::string_view kShortOfSoldiers = "2baka3/9/9/9/9/2B6/4P4/9/9/2B1KA3";

TEST(PromotionNotation, HasANameInEachNotation) {
  const auto names = [](std::string_view side, std::string_view move) {
    const auto pos = test::position<Promotion>(fmt::format("{} {}", kShortOfSoldiers, side));
    std::string text;
    for (std::size_t i = 0; i < std::size(kNotationNames); ++i)
      text += write_move(pos, test::move(move), Notation(i)) + ' ';
    return text;
  };
  EXPECT_EQ(names("w", "c0c0"), "c0c0 相七变兵 相七變兵 B7=P Ec0=P Ec1=P c0c0 ");
  EXPECT_EQ(names("w", "f0f0"), "f0f0 仕四变兵 仕四變兵 A4=P Af0=P Af1=P f0f0 ");
  EXPECT_EQ(names("b", "d9d9"), "d9d9 士４变卒 士４變卒 A4=P Ad9=P Ad10=P d9d9 ");
}

TEST(PromotionNotation, IsReadOnlyInTheVariant) {
  for (const char* text : {"c0c0", "相七变兵", "象7變卒", "B7=P", "e7.p", "Ec0=P", "Bc0=p"}) {
    EXPECT_EQ(read<Promotion>(kShortOfSoldiers, text), "c0c0") << text;
    EXPECT_TRUE(read(kShortOfSoldiers, text).ends_with("only in the Promotion variant")) << text;
    EXPECT_TRUE(read<Promotion>(kStart, text).ends_with("not in check and with fewer than five")) << text;
  }
  for (const char* text : {"c4c4", "帅五变兵", "相七变车", "B7+P", "Ec0", "Ee2=P", "Ac0=P"})
    EXPECT_FALSE(read_move(test::position<Promotion>(kShortOfSoldiers), text)) << text;
}

TEST(PromotionNotation, EveryLegalMoveReadsBackAndPlaysAlike) {
  Random random(3);
  int promotions = 0;
  for (int game = 0; game < 10; ++game) {
    auto pos = test::position<Promotion>("rnbakabnr/9/1c5c1/4p4/9/9/4P4/1C5C1/9/RNBAKABNR w");
    for (int ply = 0; ply < 40 && pos.count_legal_moves() > 0; ++ply) {
      const MoveList<Promotion> moves = pos.legal_moves();
      for (const auto move : moves)
        for (const Notation notation : {Notation::Iccs, Notation::Chinese, Notation::Wxf, Notation::San})
          ASSERT_EQ(read_move(pos, write_move(pos, move, notation)), move) << to_fen(pos) << ' ' << move.name();
      const auto move = moves[int(random.below(moves.size()))];
      promotions += int(xiangqi::is_promotion(move));
      Diagram<Xiangqi> diagram = pos;
      diagram.play(move);
      pos = pos.after(move);
      ASSERT_EQ(diagram.setup().board, pos.setup().board);
    }
  }
  EXPECT_GT(promotions, 0);
}

}  // namespace
}  // namespace chuhe
