#include "common/record/filter.h"

#include <gtest/gtest.h>

#include "common/record/ecco.h"
#include "tests/common/record/reading.h"

namespace chuhe {
namespace {

Record<Xiangqi> record_of(std::string pgn) { return test::read(std::move(pgn)).record(); }

TEST(Ecco, ClassifiesGamesAndTheirMirrorImages) {
  EXPECT_EQ(ecco_openings().size(), 260U);
  EXPECT_EQ(classify_opening(record_of("1. g0e2 g9e7 2. a3a4"))->code, "A11");
  EXPECT_EQ(classify_opening(record_of("1. c0e2 c9e7 2. i3i4"))->code, "A11");
  EXPECT_EQ(classify_opening(record_of("1. e3e4"))->code, "A00");
  EXPECT_FALSE(classify_opening(record_of("[FEN \"3k5/9/9/9/9/9/9/9/9/4K1B2 w\"] 1. g0e2")));
}

TEST(Ecco, ReplacesStaleTags) {
  Record<Xiangqi> record = record_of("[ECCO \"C00\"][Variation \"old\"] 1. g0e2 h9g7");
  add_opening_tags(record, Script::Traditional);
  EXPECT_EQ(record.tags["ECCO"], "A13");
  EXPECT_EQ(record.tags["Opening"], "飛相對進左馬");
  EXPECT_EQ(record.tags.find("Variation"), nullptr);
}

TEST(Filter, ReadsDatesAsRecordsHaveThem) {
  for (const auto text :
       {"2006.08.23", "2006-8-23 10:15", "２００６年８月２３日", "20060823", "23/08/2006", "8/23/2006"})
    EXPECT_EQ(parse_date(text), (DateRange{20060823, 20060823})) << text;
  EXPECT_EQ(parse_date("2000.11.??"), (DateRange{20001101, 20001131}));
  EXPECT_EQ(parse_date("03/08/2006"), (DateRange{20060101, 20061231}));
  for (const auto text : {"", "????.??.??", "0000-00-00", "spring"}) EXPECT_FALSE(parse_date(text)) << text;
  EXPECT_EQ(parse_date_range("1990..1999-06"), (DateRange{19900101, 19990631}));
  for (const auto text : {"", "2006-13", "03/08/2006", "2000..1990", "x.."})
    EXPECT_FALSE(parse_date_range(text)) << text;
}

TEST(Filter, NeedsEveryCondition) {
  const AnyRecord game =
      record_of("[Red \"HU Ronghua\"][Black \"杨官璘\"][Date \"1960.10.??\"] 1. g0e2 g9e7 (1... c9e7) 1-0");
  const auto accepts = [&](const RecordFilter& filter) { return filter.accepts(game); };
  EXPECT_TRUE(accepts({.players = {"nobody", "ｈｕ"}, .black_players = {"杨"}, .results = {Outcome::RedWins}}));
  EXPECT_FALSE(accepts({.players = {"hu"}, .results = {Outcome::Draw}}));
  EXPECT_FALSE(accepts({.first_players = {"杨"}}));
  EXPECT_TRUE(accepts({.dates = {*parse_date_range("..1960-10")}}));
  EXPECT_FALSE(accepts({.dates = {*parse_date_range("1960-10-15..")}}));
  EXPECT_TRUE(accepts({.openings = *parse_ecco_ranges("C,a1")}));
  EXPECT_FALSE(accepts({.openings = *parse_ecco_ranges("A12-E")}));
  EXPECT_FALSE(parse_ecco_ranges("F00"));
  const std::string after_one = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2B2C1/9/RNBAKA1NR";
  EXPECT_TRUE(accepts({.positions = {*parse_any_setup(after_one + " b")}}));
  EXPECT_FALSE(accepts({.positions = {*parse_any_setup(after_one + " w")}}));
}

TEST(Filter, AGameIsItsStartAndMainLine) {
  const auto print = [](std::string pgn) { return fingerprint(record_of(std::move(pgn))); };
  EXPECT_EQ(print("[Red \"a\"] 1. h2e2 (1. g3g4) h9g7 1-0"), print("1. 炮二平五 马８进７"));
  EXPECT_NE(print("1. h2e2 h9g7 2. h0g2"), print("1. h0g2 h9g7 2. h2e2"));
  EXPECT_NE(print("1. e0e1"), print("[FEN \"3k5/9/9/9/9/9/9/9/9/4K4 w\"] 1. e0e1"));
}

}  // namespace
}  // namespace chuhe
