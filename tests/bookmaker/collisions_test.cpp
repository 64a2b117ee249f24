// A walk over a BOOK.DAT finds the book's own positions, and none that match a key by chance.

#include <set>

#include "bookmaker/formats/book_io.h"
#include "bookmaker/graph/walk.h"
#include "common/bookmaking/canonical_key.h"
#include "tests/bookmaker/fixture.h"
#include "tests/support/data.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

using bookmaker::BookFile;

/// Random games in a book, which is large enough for a walk to meet some ten chance matches.
struct RandomBook {
  BookFile<Xiangqi> file{book::BookKind::Dat};
  std::set<std::uint64_t> positions;  ///< those that can be reached

  /// Leaves out the move of the ply `gap`, if there is such a ply.
  void add_game(Position<Xiangqi> pos, int gap, bool reachable, Random& random) {
    for (int ply = 0; ply < 24 && pos.count_legal_moves() > 0; ++ply) {
      const auto legal = pos.legal_moves();
      const auto move = legal[random.below(legal.size())];
      const book::CanonicalMove canonical = book::KeyTracker<Xiangqi>(pos).canonical(move);
      if (ply != gap && moves_.emplace(canonical.key, canonical.move).second) {
        file.add({.key = canonical.key >> 32, .weight = 1, .move = canonical.move});
        if (reachable) positions.insert(canonical.key);
      }
      pos = pos.after(move);
    }
  }

 private:
  std::set<std::pair<std::uint64_t, std::uint16_t>> moves_;
};

TEST(Collisions, AWalkFindsExactlyThePositionsOfTheGames) {
  const auto start = Position<Xiangqi>::start();
  const auto elsewhere = position("rnbakabnr/9/1c5c1/p3p3p/9/9/P3P3P/1C5C1/9/RN1AKA1NR w");
  Random random(1);
  RandomBook book;
  for (int game = 0; game < 2000; ++game) book.add_game(start, game % 2 == 0 ? 3 + game / 2 % 20 : -1, true, random);
  for (int game = 0; game < 500; ++game) book.add_game(elsewhere, -1, false, random);
  book.file.apply_pending();

  const bookmaker::BookWalk<Xiangqi> walk(book.file, start, 1);
  const auto matches_by_chance = [&](const Position<Xiangqi>& pos) {
    return std::ranges::any_of(pos.legal_moves(), [&](Xiangqi::Move move) {
      return !book.file.hits(pos.after(move)).empty() && !book.positions.contains(book::canonical_key(pos.after(move)));
    });
  };
  std::size_t tried = 0;
  while (tried < walk.size() && !matches_by_chance(walk.position(tried))) ++tried;
  ASSERT_LT(tried, walk.size()) << "the book is too small for a chance match";

  std::size_t foreign = 0;
  for (std::size_t number = 0; number < walk.size(); ++number)
    foreign += 1 - book.positions.erase(book::canonical_key(walk.position(number)));
  EXPECT_EQ(foreign, 0U);
  EXPECT_EQ(book.positions.size(), 0U) << "were not found";
}

using CollisionsData = Bookmaker;

TEST_F(CollisionsData, AConvertedBookHasOnlyPositionsThatGamesHad) {
  const std::string table = run_program({"xzcat", data_path("games/ccpd-lines.tsv.xz")}).out;
  std::string games;
  for (const std::string_view line : split(table, '\n'))
    if (const auto fields = split(line, '\t'); fields.size() == 3 && fields[0] != "fen")
      games += pgn(fields[2], fields[1], fmt::format("[FEN \"{}\"]\n", fields[0]));
  run("build - --max-plies 30 --stats s.db", games);
  for (const std::string book : {"m.dat", "m.obk"}) done("build --stats s.db --min-games 1 --loss 1 -o " + book);
  done("convert m.dat -o c.obk");
  const auto keys = [&](const std::string& name) {
    std::set<std::uint64_t> found;
    for (const auto contents = bookmaker::read_obk(scratch.path(name)).value(); const auto& row : contents.rows)
      found.insert(row.key);
    return found;
  };
  const std::set<std::uint64_t> converted = keys("c.obk");
  EXPECT_TRUE(std::ranges::includes(keys("m.obk"), converted));
  EXPECT_GT(converted.size(), 320'000U);
}

}  // namespace
}  // namespace chuhe::test
