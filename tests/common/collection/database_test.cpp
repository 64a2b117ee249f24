#include <filesystem>

#include "common/collection/position_key.h"
#include "common/notation/fen.h"
#include "tests/common/collection/fixture.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string tagged(std::string_view tags, std::string_view moves) {
  return fmt::format("[Event \"e\"]{}\n{}\n\n", tags, moves);
}

/// Legal moves from the start, as many as are asked for.
std::string shuffling(int plies) {
  constexpr std::string_view kCycle[] = {"b0c2 ", "b9c7 ", "c2b0 ", "c7b9 "};
  std::string moves;
  for (int ply = 0; ply < plies; ++ply) moves += kCycle[ply % 4];
  return moves;
}

TEST(PackedRecord, ComesBackWholeAndRefusesEveryCut) {
  for (const auto text : {"[Red \"甲\"][X \"y\"] {序} 1. h2e2 $1 {好} ({或} 1. g3g4 c6c5) h9g7 1-0",
                          "[FEN \"9/9/9/9/9/9/9/9/4R4/9 b - - 3 9\"][Red \"a\"] {无将} *",
                          "[White \"a\"] 1. e4 d5 2. e5 f5 3. exf6 (3. e6) {ep} 0-1"}) {
    const AnyRecord record = one_record(text);
    const std::string bytes = collection::pack_record(record);
    EXPECT_EQ(write(collection::unpack_record(bytes).value()).bytes, write(record).bytes);
    // A cut between two annotations leaves a record, but a smaller one.
    for (std::size_t length = 0; length < bytes.size(); ++length)
      if (const auto cut = collection::unpack_record(bytes.substr(0, length))) {
        EXPECT_EQ(collection::pack_record(*cut), bytes.substr(0, length));
      }
  }
}

// Files that users have made depend on these.
TEST(PackedRecord, TheFormatAndTheKeysStayAsTheyAre) {
  using namespace std::string_literals;
  EXPECT_EQ(collection::pack_record(one_record("[Red \"a\"] 1. h2e2 {b} 1-0")), "\0\1\0\1\1\x16\x19\1\5\1a\1\1b\0\0"s);
  EXPECT_FALSE(collection::unpack_record("\0\1\0\1\1\x16\x1A\0"s)) << "an illegal move";
  EXPECT_EQ(collection::PositionKey<Xiangqi>(Position<Xiangqi>::start().setup()).shared(), 3367712677757147727U);
  EXPECT_EQ(collection::PositionKey<Chess>(Position<Chess>::start().setup()).shared(), 16529072773579488864U);
  EXPECT_EQ(collection::line_of(one_record("1. h2e2 h9g7 *")).bytes, "OZKg\xD6\x84\xBC.\xAB\xD0");
}

TEST_F(Collection, MergesCopiesMirrorImagesAndStarts) {
  const std::string players = "[Red \"甲\"][Black \"乙\"]";
  EXPECT_THAT(index(tagged(players, "1. h2e2 {中炮} h9g7 *") + tagged("", "1. g3g4 *")), ElementsAre(1, 2));
  EXPECT_THAT(index(tagged(players, "1. b2e2 b9c7 (1... b7e7 {[%cal Gb0c2]}) 2. b0c2 1-0") +
                    tagged(players + "[Site \"s\"]", "1. h2e2 {又} *")),
              ElementsAre(1, 1));
  const AnyRecord merged = open().game(1).value().record;
  EXPECT_EQ(outline(merged), "h2e2 {中炮\n又} [h9g7 h0g2] [h7e7 {[%cal Gh0g2]}]");
  EXPECT_EQ(std::get<0>(merged).tags["Site"], "s");
  EXPECT_EQ(std::get<0>(merged).result, Outcome::RedWins);
  EXPECT_EQ(open().search({.positions = {game("", "h2e2 h9g7 h0g2").current().setup()}})->games.size(), 1U);

  // Only the copy has comments, so the game takes its side.
  EXPECT_THAT(index(tagged("", "1. c3c4 {左翼} *")), ElementsAre(2));
  EXPECT_EQ(outline(open().game(2)->record), "c3c4 {左翼}");
}

TEST_F(Collection, AShortGameOfOthersIsNoCopy) {
  const auto pair = [&](int plies, std::string_view tags, std::string_view result) {
    const std::string whole = tagged("[Red \"甲\"][Black \"乙\"][Date \"1990\"]", shuffling(70) + "1-0");
    const std::string start = tagged(tags, shuffling(plies) + std::string(result));
    std::vector<std::size_t> sizes;
    for (const std::string& text : {whole + start, start + whole}) {
      std::filesystem::remove(path);
      index(text);
      index(text);
      sizes.push_back(open().size().value());
    }
    EXPECT_EQ(sizes[0], sizes[1]) << plies << tags;
    return sizes[0];
  };
  EXPECT_EQ(pair(3, "[Red \"甲\"][Black \"乙\"]", "*"), 1U);
  EXPECT_EQ(pair(3, "[Red \"甲\"][Black \"乙\"]", "1/2-1/2"), 2U);
  EXPECT_EQ(pair(3, "[Red \"甲\"][Black \"乙\"][Date \"1991\"]", "*"), 2U);
  EXPECT_EQ(pair(19, "", "*"), 2U);
  EXPECT_EQ(pair(20, "[Red \"上海 甲\"]", "1-0"), 1U);
  EXPECT_EQ(pair(59, "[Red \"丙\"]", "*"), 2U);
  EXPECT_EQ(pair(60, "[Red \"Jia\"]", "*"), 1U);
}

TEST_F(Collection, ACopyFindsItsGameAgainAfterThatHasGrown) {
  const std::string games = tagged("[Red \"甲\"]", "1. h2e2 1-0") + tagged("[Red \"Jia\"]", "1. h2e2 0-1") +
                            tagged("[Red \"甲\"]", "1. h2e2 h9g7 1-0");
  EXPECT_THAT(index(games), ElementsAre(1, 1, 1));
  const std::string once = scratch.read("games.db");
  EXPECT_THAT(index(games), ElementsAre(1, 1, 1));
  EXPECT_TRUE(scratch.read("games.db") == once);
  EXPECT_EQ(open().find_copy(one_record("1. b2e2 b9c7 *")), 1U);
  EXPECT_EQ(open().find_copy(one_record("[Red \"甲\"] 1. h2e2 h9g7 2. h0g2 *")), 0U);
  EXPECT_THAT(index(tagged("[Red \"丙\"]", "1. h2e2 *")), ElementsAre(2));
}

TEST_F(Collection, KeepsNothingUncommittedAndRefusesWhatIsNotItsOwn) {
  index(tagged("", "1. h2e2 *"));
  collection::GameDatabase reader = open();
  EXPECT_TRUE(collection::Indexer::open(path).value()->add(one_record("1. g3g4 *"), ""));
  EXPECT_EQ(reader.size(), 1U);
  EXPECT_TRUE(reader.game(1));
  index(tagged("", "1. g0e2 *"));
  EXPECT_EQ(reader.search({})->games.size(), 2U) << "a reader holds no lock, and sees new games";
  EXPECT_THAT(reader.game(3).error().message, HasSubstr("there is no game 3"));

  const auto change = [&](std::string_view sql) {
    store::Database::open_unchecked(path, store::Access::Write)->execute(sql);
  };
  change("UPDATE games SET record = x'0000' WHERE number = 1");
  std::string read;
  EXPECT_TRUE(collection::read_game_database(path, [&](const RecordEntry& entry) {
    read += entry.record ? outline(*entry.record) : entry.faults.at(0).message + "; ";
    return true;
  }));
  EXPECT_EQ(read, "the stored game is damaged; g0e2");
  change("DELETE FROM runs WHERE kind = 3");
  EXPECT_THAT(open().search({}).error().message, HasSubstr("index is damaged"));
  change("PRAGMA user_version = 2");
  EXPECT_THAT(collection::GameDatabase::open(path).error().message, HasSubstr("has version 2"));
  EXPECT_THAT(collection::Indexer::open(path).error().message, HasSubstr("has version 2"));
  EXPECT_THAT(collection::Indexer::open(scratch.write("b.db", "some notes")).error().message,
              HasSubstr("not a game database"));
}

TEST_F(Collection, SpansSegments) {
  Records records(collection::kSegmentGames + 2, Record<Xiangqi>());
  for (std::size_t i = 0; i < records.size(); ++i) std::get<0>(records[i]).tags.set("Red", fmt::format("p{}.", i + 1));
  records[4] = one_record("[Red \"x\"][Date \"2001\"] 1. h2e2 h9g7 0-1");
  records.back() = one_record("[Red \"x\"][Date \"2000\"] 1. b2e2 b7e7 1-0");
  index(records);
  index("[Red \"x\"] 1. h2e2 h9g7 2. e2e6 *");

  collection::GameDatabase database = open();
  collection::Hits hits =
      database.search({.players = {"x"}, .positions = {game("", "h2e2").current().setup()}}).value();
  EXPECT_TRUE(database.sort(hits.games, {collection::HitOrder::By::Fact, Fact::Date}));
  EXPECT_THAT(hits.games,
              ElementsAre(collection::Hit{collection::kSegmentGames + 2, 1, Outcome::RedWins, {true, false}},
                          collection::Hit{5, 1, Outcome::BlackWins, {true, false}}));
  EXPECT_EQ(database.search({.players = {"p16385."}})->games.at(0).number, 16385U);
  EXPECT_EQ(database.search({.placements = *parse_placement("Ce6")})->games.at(0).number, 5U);
  collection::DatabaseMoves<Xiangqi> source(database);
  EXPECT_EQ(collection::explore<Xiangqi>(source, game("", "h2e2"))->size(), 2U);
}

}  // namespace
}  // namespace chuhe::test
