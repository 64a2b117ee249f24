#include "common/record/filters/typed_search.h"
#include "tests/common/collection/fixture.h"

namespace chuhe::test {
namespace {

/// The ply of the match, or -2 if there is none.
int matching_ply(const RecordFilter& filter, const AnyRecord& record) {
  const FilterMatch match = filter.match(record);
  return match.verdict == FilterVerdict::Accepted ? match.ply : -2;
}

TEST(Filters, MaterialInEverySpelling) {
  // The chariot takes the soldier at ply 1.
  const AnyRecord game = one_record("[FEN \"3ak4/4a4/2n6/9/9/p8/9/9/9/R2K5 w\"] 1. a0a4 e9f9 *");
  const auto ply = [&](std::string_view text) {
    return matching_ply({.materials = parse_material(text).value()}, game);
  };
  for (const auto text :
       {"R-NAA", "NAA-R", "r-naa", "R-naa", "naa-R", "KRvKAHA", "R vs N2A", "red:R-NAA", "black NAA-R", "R-black:NAA",
        "车对马双士", "單車對馬雙仕", "红车对黑马士士", "Ｒ－ＮＡＡ", "R-NA*B*"})
    EXPECT_EQ(ply(text), 1) << text;
  for (const auto text : {"R-NAAP", "R-NAAP*", "RC*-N*A*PP*"}) EXPECT_EQ(ply(text), 0) << text;
  for (const auto text : {"black:R-NAA", "r-NAA", "黑车对马双士", "R-NA", "R-N士象全", "R-", "R-NAAAA*"})
    EXPECT_EQ(ply(text), -2) << text;
  for (const auto text : {"", "-", "R", "R-X", "R-N-A", "R-Q车", "red:R-red:N", "8P8P-R", "1-0", "R-*"})
    EXPECT_FALSE(parse_material(text)) << text;

  const AnyRecord chess = one_record("[FEN \"4k3/P7/8/8/8/8/8/4K3 w\"] 1. a8=Q+ Kd7 *");
  EXPECT_EQ(matching_ply({.materials = *parse_material("Q-")}, chess), 1);
  EXPECT_EQ(matching_ply({.materials = *parse_material("KP-K")}, chess), 0);
}

TEST(Filters, MaterialWithTheHeightsOfSoldiers) {
  // Red's soldier on a6 gets low at ply 1, and reaches the last rank at ply 5. Black's is low.
  const AnyRecord game = one_record("[FEN \"4k4/9/9/P8/8P/9/9/8p/9/3K5 w\"] 1. a6a7 e9e8 2. a7a8 e8e9 3. a8a9 *");
  const auto ply = [&](std::string_view text) {
    return matching_ply({.materials = parse_material(text).value()}, game);
  };
  for (const auto text : {"双高兵对低卒", "兵高兵对卒", "低卒对双兵"}) EXPECT_EQ(ply(text), 0) << text;
  for (const auto text : {"高低兵对卒", "低兵高兵对卒"}) EXPECT_EQ(ply(text), 1) << text;
  for (const auto text : {"高底兵对卒", "老兵兵对卒"}) EXPECT_EQ(ply(text), 5) << text;
  for (const auto text : {"双低兵对卒", "双兵对高卒", "高兵对卒"}) EXPECT_EQ(ply(text), -2) << text;
  for (const auto text : {"高马对卒", "高对卒", "高P-P", "高兵*对卒"}) EXPECT_FALSE(parse_material(text)) << text;
}

TEST(Filters, PiecesStandAtOnceAndAlsoMirrored) {
  const AnyRecord game = one_record("1. h2e2 h9g7 2. e2e6 g7e6 *");
  const auto ply = [&](std::string_view text) {
    return matching_ply({.placements = parse_placement(text).value()}, game);
  };
  for (const auto text :
       {"Ce2,ng7", "Ce2 nc7", "红炮e2 黑马g7", "炮E2黑馬G7", "C@e2; black Hg7", "9/9/6n2/9/9/9/9/4C4/9/9"})
    EXPECT_EQ(ply(text), 2) << text;
  for (const auto text : {"Ce2,ne6", "ce2", "Ng7", "Ce2,ng7,nc7"}) EXPECT_EQ(ply(text), -2) << text;
  for (const auto text : {"", "C", "Cj2", "Ce10", "Ce2,Ne2", "Xe2", "9/9"}) EXPECT_FALSE(parse_placement(text)) << text;
  EXPECT_EQ(
      matching_ply({.placements = *parse_placement("Kg1,Rf1")}, one_record("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *")),
      7);
}

TEST(Filters, NamesCommentsAndNumbers) {
  const AnyRecord game = one_record(
      "[Red \"許銀川\"][Black \"吕钦\"][Event \"五羊杯\"] 1. h2e2 h9g7 (1... h7e7 2. h0g2 {順炮 Good}) 2. h0g2 b9c7 "
      "0-1");
  EXPECT_EQ(matching_ply({.winners = {"呂欽"}, .losers = {"许"}, .events = {"五羊"}}, game), kNoPly);
  EXPECT_EQ(matching_ply({.winners = {"许"}}, game), -2);
  EXPECT_EQ(matching_ply({.losers = {"吕"}}, game), -2);
  EXPECT_EQ(matching_ply({.events = {"吕"}}, game), -2);
  EXPECT_EQ(matching_ply({.comments = {"顺炮good"}}, game), 3);
  EXPECT_EQ(matching_ply({.comments = {"列炮"}}, game), -2);

  const RecordFilter numbers{.numbers = parse_number_ranges("2，4-5, 9..").value()};
  std::string taken;
  for (std::size_t number = 1; number <= 10; ++number)
    if (numbers.match(game, number).verdict == FilterVerdict::Accepted) taken += fmt::format("{} ", number);
  EXPECT_EQ(taken, "2 4 5 9 10 ");
  for (const auto text : {"", "0", "-", "5-4", "1-2-3", "x", "1,"}) EXPECT_FALSE(parse_number_ranges(text)) << text;
}

TEST(Filters, ACopyWithThePlayersSwappedMakesNoLoserAWinner) {
  const AnyRecord game =
      one_record(R"([Red "汪洋"][Black "赵鑫鑫"][Red2 "浙江 趙鑫鑫"][Black2 "汪  洋"][Red3 "Wang Yang"] 1. h2e2 1-0)");
  for (const auto name : {"汪洋", "wang"}) EXPECT_TRUE(RecordFilter{.winners = {name}}.accepts(game)) << name;
  EXPECT_TRUE(RecordFilter{.losers = {"赵鑫鑫"}}.accepts(game));
  EXPECT_FALSE(RecordFilter{.winners = {"赵鑫鑫"}}.accepts(game));
  EXPECT_FALSE(RecordFilter{.losers = {"汪洋"}}.accepts(game));
}

TEST(Filters, OpeningsByName) {
  const AnyRecord game = one_record("1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. c3c4 g6g5 5. h0h6 h7i7 *");
  const auto accepts = [&](std::string_view text) {
    return RecordFilter{.openings = parse_ecco_ranges(text).value()}.accepts(game);
  };
  for (const auto text : {"屏风马", "屏風馬", "中炮对屏风马", "当头炮", "平炮兑车", "顺炮，C"})
    EXPECT_TRUE(accepts(text)) << text;
  for (const auto text : {"顺手炮", "反宫马", "五七炮对屏风马"}) EXPECT_FALSE(accepts(text)) << text;
  for (const auto text : {"", "Sicilian", "顺炮对屏风马"}) EXPECT_FALSE(parse_ecco_ranges(text)) << text;
}

TEST(Filters, ATypedSearchReadsEachWordAsWhatItLooksLike) {
  const AnyRecord game = one_record(
      "[Red \"Ana-Bea Hu\"][Black \"马奎\"][Event \"五羊杯\"][Date \"1999.01.02\"] 1. h2e2 h9g7 2. e2e6 g7e6 0-1");
  const auto accepts = [&](std::string_view text) { return parse_typed_search(text).value().accepts(game); };
  for (const auto text : {"", "ana-bea 馬", "五羊杯　1999 黑胜", "B05 0-1 1990..1999", "中炮 hu",
                          "RRNNCAABB5P-RRNNCCAABB4P", "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b"})
    EXPECT_TRUE(accepts(text)) << text;
  for (const auto text : {"hu 吕", "1998", "1-0", "屏风马", "R-NAA", "C45"}) EXPECT_FALSE(accepts(text)) << text;
}

}  // namespace
}  // namespace chuhe::test
