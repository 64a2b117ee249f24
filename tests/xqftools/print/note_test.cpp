#include "xqftools/print/note.h"

#include <gmock/gmock.h>

#include "tests/common/record/reading.h"
#include "xqftools/print/words.h"

namespace chuhe::xqftools::print {
namespace {

using testing::ElementsAre;

Note note_of(std::string comment, std::vector<std::uint8_t> glyphs = {}) {
  return read_note(Annotation{.comment = std::move(comment), .glyphs = std::move(glyphs)}, {});
}

TEST(Note, AsksForADiagramAsAnnotatorsDo) {
  for (const char* comment : {"如图形势", "紅優，如圖", "（图）", "(图3)", "（圖 二）", "（附图）", "[#]", "Diagram",
                              "good (D)", "$201", "[%csl Re4]"})
    EXPECT_TRUE(note_of(comment).wants_diagram) << comment;
  EXPECT_TRUE(note_of("", {1, 201}).wants_diagram);
  for (const char* comment : {"红方企图抢先", "No diagram is needed", "[%clk 0:01:00]"})
    EXPECT_FALSE(note_of(comment).wants_diagram) << comment;
  EXPECT_THAT(note_of("（图）\n　　如图，红优。[#]").paragraphs, ElementsAre("如图，红优。"));
}

TEST(Note, SignsOnALineOfTheirOwnGoWithTheMove) {
  const Note note = note_of("？！ $16\n缓着");
  EXPECT_THAT(note.glyphs, ElementsAre(6, 16));
  EXPECT_THAT(note.paragraphs, ElementsAre("缓着"));
  EXPECT_THAT(note_of("! good").glyphs, ElementsAre());
}

TEST(Note, OfAReviewOnlyTheVerdictStays) {
  for (const char* comment : {"[%eval -9.00] [%mark ??] 败着：胜率由 55% 降至 2%，应走h2e2。\nmine [%clk 0:01:00]",
                              "mine\n引擎评分：黑优 900 分。败着：胜率由 55% 降至 2%，应走h2e2。"}) {
    const Note note = note_of(comment);
    EXPECT_THAT(note.paragraphs, ElementsAre("mine", "Blunder: chances fall from 55% to 2%. Better was h2e2."));
    EXPECT_THAT(note.glyphs, ElementsAre(4));
  }
  EXPECT_THAT(note_of("[%eval 0.35]").paragraphs, ElementsAre());
}

TEST(Idiom, FollowsTheRecordsText) {
  const auto language = [](const std::string& pgn, std::optional<Notation> notation = {}) {
    return idiom_of({&*test::read(pgn).entries.at(0).record, 1}, notation).language;
  };
  EXPECT_EQ(language("1. h2e2 *"), Language::SimplifiedChinese);
  EXPECT_EQ(language("[Red \"胡榮華\"] 1. h2e2 *"), Language::TraditionalChinese);
  EXPECT_EQ(language("[Red \"胡榮華\"] 1. h2e2 {红方进攻，这是开局} *"), Language::SimplifiedChinese);
  EXPECT_EQ(language("[Red \"胡榮華\"] 1. h2e2 *", Notation::Wxf), Language::English);
  EXPECT_EQ(language("1. e4 e5 *"), Language::English);
  EXPECT_EQ(language("1. e4 {中心} e5 *"), Language::SimplifiedChinese);
}

}  // namespace
}  // namespace chuhe::xqftools::print
