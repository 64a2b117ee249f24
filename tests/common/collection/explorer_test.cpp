#include "common/collection/game_list.h"
#include "common/core/files.h"
#include "tests/common/collection/fixture.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

std::string tree_text(collection::MoveSource<Xiangqi>& source, const History<Xiangqi>& from,
                      const collection::ExploreOptions& options) {
  std::string text;
  const auto moves = collection::explore(source, from, options).value();
  for (const auto& played : moves)
    text += fmt::format("{}{} {}-{}-{} m{} {}{}\n", std::string(played.level - 1, ' '), played.move.name(),
                        played.score.wins, played.score.draws, played.score.losses, played.mirrored,
                        played.opening ? played.opening->code : "", played.transposes ? " =" : "");
  return text;
}

TEST_F(Collection, TheExplorerJoinsMirrorImagesAndTranspositions) {
  const Records records = records_of(
      "[Red \"a\"] 1. h2e2 h9g7 2. b0c2 i9h9 1-0\n\n[Red \"b\"] 1. h2e2 h7e7 0-1\n\n"
      "[Red \"c\"] 1. b2e2 b9c7 2. c3c4 1/2-1/2\n\n[Red \"d\"] 1. b0c2 h9g7 2. h2e2 g6g5 0-1\n\n");
  index(records);
  collection::GameDatabase database = open();
  collection::DatabaseMoves<Xiangqi> stored(database);
  collection::GameList<Xiangqi> listed;
  for (const AnyRecord& record : records) listed.add(std::get<0>(record));

  for (auto* source : std::initializer_list<collection::MoveSource<Xiangqi>*>{&stored, &listed}) {
    EXPECT_EQ(tree_text(*source, game(""), {.levels = 2}),
              "h2e2 1-0-1 m0 B00\n h9g7 0-1-1 m1 B05\n h7e7 1-0-0 m0 D00\nb2e2 0-1-0 m0 B00 =\n"
              "b0c2 0-0-1 m0 A40\n h9g7 1-0-0 m0 A40\n");
    EXPECT_EQ(tree_text(*source, game(""), {.levels = 3, .min_games = 2}), "h2e2 1-0-1 m0 B00\n h9g7 0-1-1 m1 B05\n");
    EXPECT_EQ(tree_text(*source, game("", "h2e2 h9g7 b0c2"), {}), "i9h9 0-0-1 m0 B05\ng6g5 1-0-0 m0 B05\n");
    // From a FEN, an example names the opening.
    EXPECT_EQ(tree_text(*source, History(game("", "b2e2").current()), {.most_moves = 1}), "b9c7 0-1-1 m1 B05\n");
  }
}

TEST(Explorer, ShowsABookByWeight) {
  const auto book = book::Book<Xiangqi>::load(CHUHE_SOURCE_DIR "/engine/nets/xiangqi.dat").value();
  collection::BookMoves<Xiangqi> source(book);
  const auto moves = collection::explore<Xiangqi>(source, game("")).value();
  const auto known = book.probe(Position<Xiangqi>::start());
  ASSERT_EQ(moves.size(), known.size());
  double shares = 0;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    EXPECT_EQ((book::BookMove<Xiangqi>{moves[i].move, moves[i].weight}), known[i]);
    shares += moves[i].share;
  }
  EXPECT_NEAR(shares, 100, 1e-6);
  EXPECT_EQ(moves.at(0).text, "炮二平五");
}

}  // namespace
}  // namespace chuhe::test
