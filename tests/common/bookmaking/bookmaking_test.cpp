// Making a book in memory, with this library alone.

#include <gtest/gtest.h>

#include "common/book/book.h"
#include "common/book/eleeye.h"
#include "common/bookmaking/book_cutter.h"
#include "common/bookmaking/game_counter.h"
#include "common/core/strings.h"
#include "tests/support/positions.h"

namespace chuhe::book {
namespace {

using Status = AddedGame::Status;

AnyRecord record_of(std::string_view moves, Outcome result) {
  Record<Xiangqi> record;
  record.start = Position<Xiangqi>::start().setup();
  record.result = result;
  NodeId node = kRoot;
  for (const std::string_view move : split_words(moves)) node = record.tree.add(node, test::move(move));
  return record;
}

TEST(Bookmaking, RecordsBecomeABookInMemory) {
  GameCounter counter;
  const auto add = [&](std::string_view moves, Outcome result) {
    return counter.add(to_countable(record_of(moves, result), {}).value()).value().status;
  };
  EXPECT_EQ(add("h2e2 h9g7", Outcome::BlackWins), Status::Counted);
  EXPECT_EQ(add("b2e2 b9c7", Outcome::Draw), Status::Counted);  // the mirror image
  EXPECT_EQ(add("h2e2 h7e7", Outcome::Ongoing), Status::Counted);
  EXPECT_EQ(add("h2e2 h7e7", Outcome::BlackWins), Status::SuppliedResult);
  EXPECT_EQ(add("h2e2 h7e7", Outcome::Ongoing), Status::Duplicate);
  EXPECT_EQ(add("h2e2 h7e7", Outcome::RedWins), Status::ConflictingResult);

  std::string bytes;
  BookCutter cutter({}, BookKind::Dat, [&](const Row& row, const ObkDetails& /*details*/) {
    Format<Xiangqi>::append(bytes, row.entry());
  });
  ASSERT_TRUE(counter.finish([&](const MoveCount& count) { cutter.add(count); }));
  EXPECT_EQ(cutter.finish().scored_badly, 1U);  // h2e2: a draw and two losses

  const auto made = Book<Xiangqi>::parse(bytes).value();
  const std::vector<BookMove<Xiangqi>> replies = {{test::move("h9g7"), 4}, {test::move("h7e7"), 3}};
  EXPECT_EQ(made.probe(test::game("", "h2e2").current()), replies);
  EXPECT_EQ(made.size(), 2U);
}

TEST(Bookmaking, ResultsAreRememberedAmongManyGames) {
  GameCounter counter;
  const auto add = [&](std::uint64_t game, Outcome result) { return counter.add({mix_bits(game), result}).value(); };
  const auto result_of = [](std::uint64_t game) { return game % 2 == 0 ? Outcome::RedWins : Outcome::BlackWins; };
  for (std::uint64_t game = 1; game <= 3000; ++game) ASSERT_EQ(add(game, result_of(game)).number, game);
  for (std::uint64_t game = 1; game <= 3000; ++game) {
    const AddedGame copy = add(game, Outcome::Draw);
    ASSERT_EQ(copy.status, Status::ConflictingResult) << game;
    ASSERT_EQ(copy.result, result_of(game)) << game;
  }
}

}  // namespace
}  // namespace chuhe::book
