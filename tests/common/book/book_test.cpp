#include "common/book/book.h"

#include <algorithm>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/book/choice.h"
#include "common/book/eleeye.h"
#include "common/book/mirror_moves.h"
#include "common/book/polyglot.h"
#include "common/rules/xiangqi/symmetry.h"
#include "tests/support/books.h"
#include "tests/support/data.h"
#include "tests/support/positions.h"
#include "tests/support/scratch.h"

namespace chuhe::book {
namespace {

using test::book_bytes;
using testing::HasSubstr;
using testing::StartsWith;

template <Game G>
std::string listing(const std::vector<BookMove<G>>& moves) {
  std::string text;
  for (const auto& [move, weight] : moves)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", move.name(), weight);
  return text;
}

template <Game G>
std::string probe(const Book<G>& book, std::string_view moves) {
  return listing(book.probe(test::game<G>("", moves).current()));
}

Book<Xiangqi> book_of(std::initializer_list<test::BookItem> items) {
  return Book<Xiangqi>::parse(book_bytes(items)).value();
}

template <Game G = Xiangqi>
std::string refusal(const std::string& bytes) {
  const Result<Book<G>> book = Book<G>::parse(bytes);
  return book ? "accepted" : book.error().message;
}

struct ProbeVector {
  std::string_view line;
  std::uint32_t lock;
  std::uint32_t mirror_lock;
  std::string_view moves;
};

constexpr ProbeVector kProbeVectors[] = {
    {"", 0x052656d5, 0x052656d5,
     "h2e2 1473, b2e2 1473, c3c4 546, g3g4 546, g0e2 311, c0e2 311, b0c2 89, h0g2 89, h2d2 42, b2f2 42, h2f2 37, "
     "b2d2 37, b0a2 18, h0i2 18, h2c2 2, b2g2 2"},
    {"h2e2", 0xeb505d7d, 0x5396644f, "h9g7 761, b9c7 172, h7e7 97, b7e7 1"},
    {"b2e2", 0x5396644f, 0xeb505d7d, "b9c7 761, h9g7 172, b7e7 97, h7e7 1"},
    {"h2e2 h9g7", 0xdf3ad30d, 0xf1c70c5a, "h0g2 955, g3g4 61, c3c4 3"},
    {"b2e2 b9c7", 0xf1c70c5a, 0xdf3ad30d, "b0c2 955, c3c4 61, g3g4 3"},
    {"c3c4", 0x5a516009, 0x0c7ca37f, "b7c7 149, g6g5 57, h9g7 50, c9e7 24, h7e7 4, h7c7 2, b9a7 2"},
    {"g0e2", 0x1d0e9d8e, 0xbe04a749,
     "h7d7 39, b7d7 33, g6g5 31, b9c7 25, h7e7 12, b7f7 9, h7f7 5, g9e7 4, h9g7 3, c6c5 3, b9a7 1, c9e7 1"},
    {"h2e2 h9g7 h0g2 i9h9 i0h0 b9c7", 0x2d9223f8, 0x953b0329, "c3c4 168, b0a2 149, g3g4 127, b0c2 4, b2d2 2"},
    {"h2e2 h7e7 h0g2 h9g7 i0h0 i9i8", 0x5a9f8add, 0x3f6ec3c9,
     "b0c2 69, g3g4 5, b2d2 4, h0h4 2, b0a2 2, c3c4 1, f0e1 1"},
    {"a0a1 a9a8", 0xa93f5b05, 0xec8c1f23, ""},
};

TEST(BookDat, LocksAreElephantEyes) {
  EXPECT_EQ(Locks::of(Position<Xiangqi>::start()).own, 0x052656d5'8f899c24U);
  const Locks red = Locks::of(test::position("4k4/9/9/9/4p4/9/9/9/9/4K4 w"));
  EXPECT_EQ(red.own ^ Locks::of(test::position("4k4/9/9/9/4p4/9/9/9/9/4K4 b")).own, 0x671e068a'3a5d37a3U);
  EXPECT_EQ(red.own ^ Locks::of(test::position("4k4/9/9/9/4p4/9/9/9/9/R3K4 w")).own, 0x64960e62'9c40a21eU);
  EXPECT_EQ(red.own ^ Locks::of(test::position("4k4/9/9/9/4p4/9/9/9/9/4K3p w")).own, 0xd5ee11a2'7443550aU);
  for (const ProbeVector& vector : kProbeVectors) {
    const Locks locks = Locks::of(test::game("", vector.line).current());
    EXPECT_EQ(locks.own >> 32, vector.lock) << vector.line;
    EXPECT_EQ(locks.mirror >> 32, vector.mirror_lock) << vector.line;
  }
}

TEST(BookDat, LocksFollowMovesAndMirrors) {
  for (const auto& pos : test::sample_positions(200)) {
    const Locks locks = Locks::of(pos);
    EXPECT_EQ(locks.mirror, Locks::of(*Position<Xiangqi>::from_setup(mirrored(pos.setup()))).own);
    for (const auto move : pos.legal_moves())
      ASSERT_EQ(Zobrist::eleeye().after(locks, pos.board(), move), Locks::of(pos.after(move)));
  }
}

TEST(BookDat, EntryHasElephantEyesBytes) {
  EXPECT_EQ(book_bytes({{"", "b2e2", 1473}}), "\xd5\x56\x26\x05\xa4\xa7\xc1\x05");
}

TEST(BookDat, MirrorAnswersOnlyForAMissingPosition) {
  EXPECT_EQ(probe(book_of({{"h2e2", "h9g7", 2}, {"h2e2", "h7e7", 5}}), "b2e2"), "b7e7 5, b9c7 2");
  EXPECT_EQ(probe(book_of({{"h2e2", "h9g7", 2}, {"b2e2", "a9a8", 5}}), "b2e2"), "a9a8 5");
  // An entry that is illegal here belongs to another position with the same key.
  EXPECT_EQ(probe(book_of({{"h2e2", "h9g7", 2}, {"b2e2", "a0a1", 5}}), "b2e2"), "b9c7 2");
}

TEST(BookDat, IllegalAndRepeatedMovesAreDropped) {
  EXPECT_EQ(probe(book_of({{"", "a0a5", 9}, {"", "h9g7", 9}, {"", "h2e2", 1}, {"", "h2e2", 3}}), ""), "h2e2 3");
}

TEST(MirrorMoves, ExactlyOneOfTwoIsCustomary) {
  for (const auto& pos : test::sample_positions(200))
    for (const auto move : pos.legal_moves())
      ASSERT_EQ(is_customary(move) + is_customary(mirrored(move)), move == mirrored(move) ? 2 : 1) << move.name();
  for (const char* name : {"h2e2", "c3c4", "g0e2", "b0c2", "h2d2", "h2f2", "f0e1", "b0a2", "h7e7", "g6g5", "h9g7"})
    EXPECT_TRUE(is_customary(test::move(name))) << name;
}

TEST(MirrorMoves, TheCustomaryOneLeadsAndIsPlayed) {
  const auto book = book_of({{"", "b2e2", 3},
                             {"", "h2e2", 3},
                             {"", "g3g4", 2},
                             {"", "c3c4", 2},
                             {"", "e3e4", 5},
                             {"", "c0e2", 9},
                             {"", "g0e2", 1},
                             {"h2e2", "b7e7", 2},
                             {"h2e2", "h7e7", 2}});
  EXPECT_EQ(probe(book, ""), "c0e2 9, e3e4 5, h2e2 3, b2e2 3, c3c4 2, g3g4 2, g0e2 1");
  EXPECT_EQ(listing(playable_moves(book, test::game("", ""))), "c0e2 9, h2e2 6, e3e4 5, c3c4 4, g0e2 1");
  // These two are different openings, since the position is not symmetric.
  EXPECT_EQ(listing(playable_moves(book, test::game("", "h2e2"))), "b7e7 2, h7e7 2");
}

constexpr std::string_view kStartFen = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

/// The moves of a text book, or its error. `@` stands for the start position.
template <Game G = Xiangqi>
std::string probe_text(std::string text, std::string_view moves = "") {
  for (std::size_t at = 0; (at = text.find('@')) != std::string::npos;) text.replace(at, 1, kStartFen);
  const test::Scratch scratch;
  const Result<Book<G>> book = Book<G>::load(scratch.write("BOOK.DAT", text));
  return book ? probe(*book, moves) : book.error().message.substr(book.error().message.find("BOOK.DAT"));
}

TEST(TextBook, IsReadAsPeopleSaveIt) {
  for (const char* text :
       {"h2e2 30 @\nc3c4 10 @\n", "h2e2 30 @\r\nc3c4 10 @\r\n\x1A", "h2e2 30 @\rc3c4 10 @",
        "\uFEFFh2e2\t30\t@\n\nc3c4\t10\t@", "开局库\nmove,weight,fen\nh2e2,30,\"@\"\n,,\nc3c4,10,\"@\"\n",
        "H2-E2;30;@\n;兵\n;h0g2 1 @\nC3-C4;10;@ # pawn\n", "// mine\n炮二平五　３０　@\n兵七进一 10 @\n",
        "@\t3.0E+01\th2e2\tmain line\n@\t10.0\tc3c4\t\n", "h2e2 25 @\nc3c4 10 @\nh2e2 5 @\n"})
    EXPECT_EQ(probe_text(text), "h2e2 30, c3c4 10") << text;
  std::string utf16 = "\xFF\xFE";
  for (const char c : fmt::format("h2e2 30 {}\r\n", kStartFen)) utf16 += {c, '\0'};
  EXPECT_EQ(probe_text(utf16), "h2e2 30");
  EXPECT_EQ(probe_text("h2e2 300000 @\nc3c4 100000 @\na0a1 1 @\ne0e1 0 @"), "h2e2 65535, c3c4 21845, a0a1 1, e0e1 0");
  EXPECT_EQ(probe_text<Chess>("Nf3 4 rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"), "g1f3 4");
}

TEST(TextBook, MirrorImagesBecomeOnePosition) {
  const std::string text =
      "h9g7 7 rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b\n"
      "b9c7 7 rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/4C2C1/9/RNBAKABNR b\n"
      "b7e7 2 rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/4C2C1/9/RNBAKABNR b\n";
  EXPECT_EQ(probe_text(text, "h2e2"), "h9g7 7, h7e7 2");
  EXPECT_EQ(probe_text(text, "b2e2"), "b9c7 7, b7e7 2");
}

TEST(TextBook, ABadLineIsNamed) {
  EXPECT_THAT(probe_text("h2e2 30 @\n\nh2h8 1 @"), StartsWith("BOOK.DAT:3: 'h2h8' is illegal"));
  EXPECT_THAT(probe_text("h2e2 30 @\nc3c4 many @"), StartsWith("BOOK.DAT:2: the weight 'many'"));
  EXPECT_THAT(probe_text("h2e2 30 @\nc3c4 10 rnbakabnr/9/1c"), StartsWith("BOOK.DAT:2: the FEN"));
  EXPECT_THAT(probe_text("h2e2 1.000 @"), StartsWith("BOOK.DAT:1: the weight '1.000'"));
  EXPECT_THAT(probe_text("h2e2,30,@\nc3c4,\"1,473\",@"), StartsWith("BOOK.DAT:2: "));
  EXPECT_EQ(probe_text("c3c4 10\nh2e2 30 @"), "BOOK.DAT:1: 'c3c4 10' is not MOVE WEIGHT FEN");
  EXPECT_EQ(probe_text("h2e2 30 @\nthe end"), "BOOK.DAT:2: 'the end' is not MOVE WEIGHT FEN");
}

TEST(Book, FaultsAreNamed) {
  const std::string good = book_bytes({{"", "h2e2"}, {"h2e2", "h9g7"}, {"b2e2", "b9c7"}, {"c3c4", "g6g5"}});
  const std::string chess = book_bytes<Chess>({{"", "e2e4"}, {"e2e4", "e7e5"}});
  EXPECT_EQ(refusal(good), "accepted");
  EXPECT_EQ(refusal(""), "accepted");
  EXPECT_EQ(refusal(good.substr(0, 30)), "truncated BOOK.DAT book: it ends inside entry 4");
  EXPECT_EQ(refusal(good + good), "unsorted BOOK.DAT book: entry 5 of 8 is out of order");
  EXPECT_EQ(refusal(good + std::string(8, '\xff')), "damaged BOOK.DAT book: entry 5 of 5 holds no move");
  EXPECT_EQ(refusal(chess), "not a BOOK.DAT book, but a Polyglot book for chess");
  EXPECT_EQ(refusal<Chess>(good), "not a Polyglot book, but a BOOK.DAT book for xiangqi");
  EXPECT_THAT(refusal<Chess>(chess.substr(0, 24)), StartsWith("truncated Polyglot"));
  EXPECT_THAT(refusal(std::string("SQLite format 3\0....", 20)), HasSubstr("OBK"));
  const std::string text = "[Event \"a game\"]\n[Result \"1-0\"]\n\n1. h2e2 h9g7 2. h0g2 i9h9 1-0\n";
  EXPECT_EQ(refusal(text), "not a BOOK.DAT book");
  EXPECT_EQ(refusal<Chess>(text), "not a Polyglot book");
}

TEST(Polyglot, KeysAreTheStandardOnes) {
  const std::pair<std::string_view, std::uint64_t> vectors[] = {
      {"", 0x463b96181691fc9c},
      {"e2e4", 0x823c9b50fd114196},
      {"e2e4 d7d5", 0x0756b94461c50fb0},
      {"e2e4 d7d5 e4e5", 0x662fafb965db29d4},
      {"e2e4 d7d5 e4e5 f7f5", 0x22a48b5a8e47ff78},
      {"e2e4 d7d5 e4e5 f7f5 e1e2", 0x652a607ca3f242c1},
      {"e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fdd303c946bdd9},
      {"a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c8123ea7b067637},
      {"a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f9b829b279560},
  };
  for (const auto& [line, key] : vectors) EXPECT_EQ(Format<Chess>::key(test::game<Chess>("", line).current()), key);
}

TEST(Polyglot, IllegalEnPassantCountsInTheKey) {
  const auto key = [](std::string_view fen, std::string_view moves) {
    return Format<Chess>::key(test::game<Chess>(fen, moves).current());
  };
  const auto pinned = key("4k3/2p5/8/KP5r/8/8/8/8 b - -", "c7c5") ^ key("4k3/8/8/KPp4r/8/8/8/8 w - -", "");
  const auto free = key("4k3/2p5/8/KP6/8/8/8/8 b - -", "c7c5") ^ key("4k3/8/8/KPp5/8/8/8/8 w - -", "");
  EXPECT_NE(free, 0U);
  EXPECT_EQ(pinned, free);
}

TEST(Polyglot, EveryLegalMoveReadsBack) {
  for (const auto& pos : test::sample_positions<Chess>(2000))
    for (const auto move : pos.legal_moves()) {
      const std::uint16_t code = Format<Chess>::encode(pos, move);
      ASSERT_TRUE(Format<Chess>::is_sound({1, code})) << move.name();
      ASSERT_EQ(Format<Chess>::decode(pos, code), move) << move.name();
    }
  const auto pos = test::position<Chess>("4k3/8/8/8/8/8/8/R3K2R w KQ -");
  EXPECT_EQ(Format<Chess>::encode(pos, test::move<Chess>("e1g1")), 0x0107);
  EXPECT_EQ(Format<Chess>::encode(pos, test::move<Chess>("e1c1")), 0x0100);
  EXPECT_EQ(Format<Chess>::decode(pos, 0x0106).name(), "e1g1");
}

TEST(Choice, NeverEntersOrContinuesACycle) {
  const auto book = book_of({{"", "b0c2"},
                             {"", "a0a1", 0},
                             {"b0c2", "b9c7"},
                             {"b0c2 b9c7", "c2b0"},
                             {"b0c2 b9c7 c2b0", "c7b9", 9},
                             {"b0c2 b9c7 c2b0", "a9a8"},
                             {"h2e2", "h9g7"}});
  const auto playable = [&](std::string_view line) { return listing(playable_moves(book, test::game("", line))); };
  EXPECT_EQ(playable(""), "b0c2 1");
  EXPECT_EQ(playable("b0c2 b9c7 c2b0"), "a9a8 1");
  EXPECT_EQ(playable("b0c2 b9c7 c2b0 c7b9"), "");
  EXPECT_EQ(playable("b0c2 b9c7 c2b0 c7b9 h2e2"), "");
}

TEST(Choice, PicksInProportionToWeight) {
  const std::vector<BookMove<Xiangqi>> moves = {
      {test::move("h2e2"), 3}, {test::move("a0a1"), 0}, {test::move("c3c4"), 1}};
  Random random(1);
  int heavy = 0;
  for (int draw = 0; draw < 4000; ++draw) {
    const auto move = pick_by_weight(moves, random);
    ASSERT_NE(move, moves[1].move);
    heavy += int(move == moves[0].move);
  }
  EXPECT_NEAR(heavy, 3000, 100);
  EXPECT_FALSE(pick_by_weight<Xiangqi>({moves[1]}, random));
}

TEST(BookData, ElephantEyesBookGivesItsMoves) {
  const auto book = Book<Xiangqi>::load(test::data_path("books/BOOK.DAT")).value();
  EXPECT_EQ(book.size(), 12'081U);
  for (const ProbeVector& vector : kProbeVectors) EXPECT_EQ(probe(book, vector.line), vector.moves);
}

TEST(BookData, ATextBookGivesItsMoves) {
  EXPECT_EQ(probe(Book<Xiangqi>::load(test::data_path("pasted/text-opening-book.dat")).value(), ""),
            "h2e2 30, c3c4 10");
}

TEST(BookData, PolyglotBooksGiveTheirMoves) {
  const auto small = Book<Chess>::load(test::data_path("books/book_small.bin")).value();
  EXPECT_EQ(small.size(), 31'467U);
  EXPECT_EQ(small.probe(Position<Chess>::start()).size(), 11U);
  EXPECT_THAT(probe(small, ""), StartsWith("d2d4 11712, e2e4 11476, g1f3 2824"));
  EXPECT_THAT(probe(small, "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6"), HasSubstr("e1g1 1378"));
  const auto trap = Book<Chess>::load(test::data_path("books/lasker-trap.bin")).value();
  EXPECT_EQ(probe(trap, "d2d4"), "d7d5 2");
  EXPECT_EQ(probe(trap, "d2d4 d7d5 c2c4 e7e5 d4e5 d5d4 e2e3 f8b4 c1d2 d4e3 d2b4 e3f2 e1e2"), "f2g1n 2");
}

}  // namespace
}  // namespace chuhe::book
