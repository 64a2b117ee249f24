#include "common/record/filter.h"

#include <gtest/gtest.h>

#include "common/record/ecco/ecco.h"
#include "common/record/merge.h"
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

using Readings = std::vector<DateRange>;

TEST(Dates, AreReadAsPeopleWriteThem) {
  for (const auto text : {"1986.04.29",
                          "1986-4-29 10:15",
                          "１９８６年４月２９日",
                          "19860429",
                          "19860429-13：30",
                          "860429",
                          "29041986",
                          "29/04/1986",
                          "4/29/1986",
                          "86-4-29",
                          "4/29/86",
                          "29.4.86",
                          "86年4月29日下午",
                          "1986。4。29",
                          "1986:4:29",
                          "l986年4月29日",
                          "198604月29日",
                          "29 Apr 1986",
                          "April 29th, 1986",
                          "Tue Apr 29 10:15:00 1986",
                          "一九八六年四月二十九日",
                          "民國75年4月29日",
                          "ngày 29 tháng 4 năm 1986"})
    EXPECT_EQ(parse_date(text), (Readings{{19860429, 19860429}})) << text;
  for (const auto text : {"2000.01.??", "2000-01-00", "200001XX", "2000年元月", "2000年1月 日", "Jan 2000", "1/2000"})
    EXPECT_EQ(parse_date(text), (Readings{{20000101, 20000131}})) << text;
  for (const auto text : {"1993", "1993.*.*", "1993年s月10", "1993032", "93年"})
    EXPECT_EQ(parse_date(text), (Readings{{19930101, 19931231}})) << text;
  EXPECT_EQ(parse_date("1997/10/31-11/06"), (Readings{{19971031, 19971106}}));
  EXPECT_EQ(parse_date("1999年8月20日-25日"), (Readings{{19990820, 19990825}}));
  EXPECT_EQ(parse_date("80年代"), (Readings{{19800101, 19891231}}));
  for (const auto text : {"", "????.??.??", "0000-00-00", "spring", "7.15", "11月9日", "994-12-27", "19??.01.02"})
    EXPECT_EQ(parse_date(text), Readings()) << text;
}

TEST(Dates, AnAmbiguousOneHasEveryReading) {
  EXPECT_EQ(parse_date("03/08/2006"), (Readings{{20060308, 20060308}, {20060803, 20060803}}));
  EXPECT_EQ(parse_date("07-9-11"), (Readings{{20070911, 20070911}, {20110709, 20110709}, {20110907, 20110907}}));
  const auto verdict = [](const std::string& date, std::string_view range) {
    return RecordFilter{.dates = {*parse_date_range(range)}}.examine(record_of("[Date \"" + date + "\"] 1. h2e2"));
  };
  EXPECT_EQ(verdict("03/08/2006", "2006-03..2006-08"), FilterVerdict::Accepted);
  EXPECT_EQ(verdict("03/08/2006", "2006-08"), FilterVerdict::UncertainDate);
  EXPECT_EQ(verdict("03/08/2006", "2006-05"), FilterVerdict::Rejected);
  EXPECT_EQ(verdict("7.15", "2006"), FilterVerdict::UnreadableDate);
  EXPECT_EQ(verdict("????.??.??", "2006"), FilterVerdict::NoDate);
}

TEST(Dates, ARangeMustBeExact) {
  EXPECT_EQ(parse_date_range("1990..1999-06"), (DateRange{19900101, 19990631}));
  EXPECT_EQ(parse_date_range("86-4-29..10/29/99"), (DateRange{19860429, 19991029}));
  for (const auto text : {"", "2006-13", "2006-01-32", "03/08/2006", "2000..1990", "x.."})
    EXPECT_FALSE(parse_date_range(text)) << text;
}

TEST(Filter, NeedsEveryCondition) {
  const AnyRecord game =
      record_of("[Red \"HU Ronghua\"][Black \"杨官璘\"][Date \"1960.10.??\"] 1. g0e2 g9e7 (1... c9e7) 1-0");
  const auto accepts = [&](const RecordFilter& filter) { return filter.accepts(game); };
  EXPECT_TRUE(accepts({.players = {"nobody", "ｈｕ"}, .black_players = {"杨"}, .results = {Outcome::RedWins}}));
  EXPECT_FALSE(accepts({.players = {"hu"}, .results = {Outcome::Draw}}));
  EXPECT_TRUE(accepts({.black_players = {"楊 官璘"}}));
  EXPECT_FALSE(accepts({.first_players = {"杨"}}));
  EXPECT_TRUE(accepts({.dates = {*parse_date_range("..1960-10")}}));
  EXPECT_FALSE(accepts({.dates = {*parse_date_range("1960-10-15..")}}));
  EXPECT_TRUE(accepts({.openings = *parse_ecco_ranges("C,a1")}));
  EXPECT_FALSE(accepts({.openings = *parse_ecco_ranges("A12-E")}));
  EXPECT_FALSE(parse_ecco_ranges("F00"));
  const std::string after_one = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2B2C1/9/RNBAKA1NR";
  EXPECT_TRUE(accepts({.positions = {*parse_any_setup(after_one + " b")}}));
  EXPECT_FALSE(accepts({.positions = {*parse_any_setup(after_one + " w")}}));
  EXPECT_TRUE(
      accepts({.positions = {*parse_any_setup("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2B2C1/9/RN1AKABNR b")}}));
}

TEST(Filter, AGameIsItsStartAndMainLine) {
  const auto hash = [](std::string pgn) { return fingerprint(record_of(std::move(pgn))); };
  EXPECT_EQ(hash("[Red \"a\"] 1. h2e2 (1. g3g4) h9g7 1-0"), hash("1. 炮二平五 马８进７"));
  EXPECT_NE(hash("1. h2e2 h9g7 2. h0g2"), hash("1. h0g2 h9g7 2. h2e2"));
  EXPECT_NE(hash("1. e0e1"), hash("[FEN \"3k5/9/9/9/9/9/9/9/9/4K4 w\"] 1. e0e1"));
}

std::string tags_of(const AnyRecord& record) {
  std::string text;
  for (const Tag& tag : std::get<Record<Xiangqi>>(record).tags) text += tag.name + '=' + tag.value + ' ';
  return text;
}

TEST(Merge, KeepsTheVariationsCommentsAndGlyphsOfBoth) {
  AnyRecord kept = record_of("1. h2e2 $1 {a} (1. g3g4 c6c5) (1. g0e2) h9g7 {不好}");
  const AnyRecord copy =
      record_of("{i} 1. h2e2 $1 $14 {a\nb} (1. c3c4) (1. g3g4 b7c7 {c}) (1. h2e2 b9c7) h9g7 {好} 1-0");
  for (int round = 0; round < 2; ++round) {
    const MergeReport report = merge_copy(kept, copy);
    EXPECT_FALSE(report.results_conflict || report.tags_differ);
    EXPECT_EQ(test::outline(kept),
              "{i} [h2e2 $1 $14 {a\nb} h9g7 {不好\n好}] [g3g4 [c6c5] [b7c7 {c}]] [g0e2] [c3c4] [h2e2 b9c7]");
    EXPECT_EQ(std::get<Record<Xiangqi>>(kept).result, Outcome::RedWins);
  }
}

TEST(Merge, KeepsEveryValueOfATag) {
  AnyRecord kept = record_of(R"([Event "a"][Red "?"][Black "呂  欽"][Date "1986.4.29"] 1. h2e2 1-0)");
  const AnyRecord copy = record_of(R"([Event "b"][Red "x"][Black "吕钦"][Date "86-4-29"][Site "s"] 1. h2e2 0-1)");
  const MergeReport report = merge_copy(kept, copy);
  EXPECT_TRUE(report.results_conflict && report.tags_differ);
  EXPECT_EQ(tags_of(kept), "Event=a Red=x Black=呂  欽 Date=1986.4.29 Event2=b Site=s Result2=0-1 ");

  AnyRecord third = record_of(R"([Event "b"][Red "y"] 1. h2e2 1-0)");
  merge_copy(third, kept);
  EXPECT_EQ(tags_of(third), "Event=b Red=y Event2=a Red2=x Black=呂  欽 Date=1986.4.29 Site=s Result2=0-1 ");
  EXPECT_TRUE(RecordFilter{.first_players = {"x"}}.accepts(third));

  for (int round = 1; round <= kMostTagValues + 1; ++round)
    EXPECT_EQ(merge_copy(third, record_of(fmt::format("[Round \"{}\"] 1. h2e2", round))).dropped_tags,
              round > kMostTagValues);
}

TEST(Merge, EntriesWithoutMovesAreCopiesOnlyWithTheSameText) {
  const auto key = [](std::string pgn) { return copy_key(*test::read(std::move(pgn)).entries.at(0).record); };
  EXPECT_EQ(key(R"([Title "a"][Red "b"] {c} *)"), key(R"([Red "b"][Site "?"][Title "a"] {c} *)"));
  EXPECT_NE(key(R"([Title "a"] {c} *)"), key(R"([Title "a"] {d} *)"));
  EXPECT_NE(key(R"([Title "a"] {c} *)"), key(R"([Title "b"] {c} *)"));
  EXPECT_EQ(key(R"([Title "a"] {c} 1. h2e2)"), key(R"([Title "b"] {d} 1. h2e2)"));
  EXPECT_NE(key(R"([FEN "4k3/8/8/8/8/8/8/4K2R w K -"] 1. Kf1)"), key(R"([FEN "4k3/8/8/8/8/8/8/4K2R w - -"] 1. Kf1)"));
}

}  // namespace
}  // namespace chuhe
