#include <map>

#include <gmock/gmock.h>

#include "common/notation/coordinates.h"
#include "common/record/reader.h"
#include "common/record/writer.h"
#include "common/review/annotate.h"

namespace chuhe::review {
namespace {

using testing::HasSubstr;
using testing::Not;

Record<Xiangqi> read_game(std::string text) {
  ByteSource source(std::move(text));
  Record<Xiangqi> record;
  read_records(source, "", {}, [&](RecordEntry&& entry) {
    record = std::get<Record<Xiangqi>>(entry.record.value());
    return false;
  }).value();
  return record;
}

std::string pgn_of(const Record<Xiangqi>& record) {
  std::string text = write_record(record, {.notation = Notation::Iccs})->bytes;
  std::ranges::replace(text, '\n', ' ');
  return text;
}

/// An engine's score and move, by the last move played. Elsewhere it has no opinion.
using Opinions = std::map<std::string, std::pair<int, std::string>>;

GameReview<Xiangqi> review_with(const Record<Xiangqi>& record, const Opinions& opinions) {
  const auto assess = [&](const History<Xiangqi>& history) -> ScoredLine<Xiangqi> {
    const auto found = opinions.find(history.plies() == 0 ? "" : history.current().last_move().name());
    if (found == opinions.end()) return {};
    return {Score{.value = found->second.first}, {*parse_coordinates<Xiangqi>(found->second.second)}};
  };
  return review_game<Xiangqi>(*main_history(record), assess).value();
}

const Opinions kBlackBlunders = {
    {"", {20, "h2e2"}}, {"h2e2", {-20, "h9g7"}}, {"h9g7", {20, "h0g2"}}, {"b7b0", {400, "a0b0"}}};

TEST(Review, TheSameLossCountsForLessInADecidedGame) {
  const auto loss = [](int from) { return winning_chance({.value = from}) - winning_chance({.value = from - 300}); };
  EXPECT_EQ(grade_of(loss(0)), Grade::Blunder);
  EXPECT_EQ(grade_of(loss(2000)), Grade::Good);
  EXPECT_EQ(winning_chance(opposite({Score::Kind::Mate, 0})), 1);
  EXPECT_EQ(score_text({Score::Kind::Mate, -4}), "#-2");
  EXPECT_EQ(score_text({Score::Kind::Mate, 5}), "#3");
}

TEST(Review, MovesInALostGameDoNotRedeemTheBlunder) {
  GameReview<Xiangqi> review{.positions = {{Score{}}}, .losses = {0.5}};
  for (int ply = 1; ply <= 20; ++ply) {
    review.positions.push_back({Score{.value = ply % 2 == 0 ? -2000 : 2000}});
    review.losses.emplace_back(0);
  }
  EXPECT_LT(review.summary(Color::Red).accuracy, 25);
  EXPECT_EQ(review.summary(Color::Black).accuracy, 100);
}

TEST(Review, BlamesTheMoveAndItsPlayer) {
  const auto review = review_with(read_game("1. h2e2 b7b0 *"), kBlackBlunders);
  EXPECT_EQ(review.grade(0), Grade::Good);
  EXPECT_EQ(review.grade(1), Grade::Blunder);
  EXPECT_EQ(review.summary(Color::Red).accuracy, 100);
  EXPECT_EQ(review.summary(Color::Black).blunders, 1);
  EXPECT_EQ(review.absolute_score(1)->value, 20);
}

TEST(Review, MarksNothingIfTheEnginesOwnMoveIsNoBetter) {
  Opinions opinions = kBlackBlunders;
  opinions["h9g7"].first = 400;
  EXPECT_EQ(review_with(read_game("1. h2e2 b7b0 *"), opinions).grade(1), Grade::Good);
}

TEST(Review, JudgesNoMoveWithoutScores) {
  const auto review = review_with(read_game("1. g3g4 g6g5 *"), {});
  EXPECT_EQ(review.summary(Color::Red).moves + review.summary(Color::Black).moves, 0);
}

TEST(Review, TakesTheEndOfAGameFromTheRules) {
  const auto review = review_with(read_game("[FEN \"4k4/R8/8R/9/9/9/9/9/9/3K5 w\"]\n1. i7i9 1-0"), {{"", {0, "i7i9"}}});
  EXPECT_EQ(score_text(*review.absolute_score(0)), "#1");
}

TEST(Annotate, KeepsWhatWasThereAndReplacesAnEarlierReview) {
  Record<Xiangqi> record = read_game("{about} 1. h2e2 {mine} b7b0 (1... h9g7 {usual}) *");
  annotate(record, review_with(record, kBlackBlunders), "E", {});
  const std::string first = pgn_of(record);
  for (const char* part :
       {"{about [%review] E", "{mine [%eval 0.20]}", "B7-B0 $4", "from 48% to 17%. Better was 马８进７",
        "(1... H9-G7 {usual} 2. H0-G2)", "Black: accuracy 12%, 0 inaccuracies, 0 mistakes, 1 blunder"})
    EXPECT_THAT(first, HasSubstr(part));

  record = read_game(write_record(record)->bytes);
  annotate(record, review_with(record, kBlackBlunders), "E", {});
  EXPECT_EQ(pgn_of(record), first);
  annotate(record, review_with(record, {}), "E", {});
  EXPECT_THAT(pgn_of(record), Not(HasSubstr("$4")));
}

TEST(Annotate, KeepsWordsThatWereAddedToAnEarlierReview) {
  for (const Language language : {Language::English, Language::Chinese}) {
    Record<Xiangqi> record = read_game("1. h2e2 b7b0 *");
    annotate(record, review_with(record, kBlackBlunders), "E", {.language = language, .notation = Notation::Wxf});
    for (const NodeId node : {0, 1, 2}) record.tree.annotate(node).comment += " My note.";
    annotate(record, review_with(record, {}), "E", {});
    EXPECT_THAT(record.tree.annotation(kRoot).comment, testing::StartsWith("My note.\n[%review] E"));
    for (const NodeId node : {1, 2}) EXPECT_EQ(record.tree.annotation(node).comment, "My note.");
  }
}

TEST(Annotate, ReplacesTheMarksOfAReviewThatWasSavedAsXqf) {
  Record<Xiangqi> record = read_game("1. h2e2 b7b0 {mine} *");
  annotate(record, review_with(record, kBlackBlunders), "E", {});
  record = read_game(write_record(record, {OutputFormat::Xqf})->bytes);
  annotate(record, review_with(record, {}), "E", {});
  EXPECT_THAT(pgn_of(record), HasSubstr("B7-B0 {mine}"));
}

TEST(Annotate, GivesNoScoreToAMoveThatWinsByRule) {
  Record<Xiangqi> record =
      read_game("[FEN \"4k4/R8/9/9/9/9/9/9/9/3K5 w\"]\n1. a8a9 e9e8 2. a9a8 e8e9 3. a8a9 e9e8 4. a9a8 e8e9 0-1");
  annotate(record, review_with(record, {}), "E", {});
  EXPECT_THAT(pgn_of(record), HasSubstr("E8-E9 0-1"));
}

TEST(Annotate, LeavesAnAnnotatorsMarkAlone) {
  Record<Xiangqi> record = read_game("1. h2e2 b7b0!? *");
  annotate(record, review_with(record, kBlackBlunders), "E", {.language = Language::Chinese});
  EXPECT_THAT(pgn_of(record), HasSubstr("B7-B0 $5 {[%eval 4.00] 败着"));
}

}  // namespace
}  // namespace chuhe::review
