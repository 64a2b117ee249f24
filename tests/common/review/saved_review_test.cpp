#include "common/review/saved_review.h"

#include <gmock/gmock.h>

#include "common/core/random.h"
#include "common/review/annotate.h"
#include "common/review/comment_parts.h"
#include "common/review/prose.h"
#include "tests/common/record/reading.h"

namespace chuhe::review {
namespace {

using testing::ElementsAre;

template <Game G>
Record<G> record_from(std::string bytes) {
  return std::get<Record<G>>(test::read(std::move(bytes)).entries.at(0).record.value());
}

template <Game G>
typename G::Move any_move(const Position<G>& pos, Random& random) {
  const auto moves = pos.legal_moves();
  return moves[random.below(moves.size())];
}

/// Mates whenever it can, so that many games end by the rules.
template <Game G>
Record<G> random_game(Random& random) {
  Record<G> record;
  Position<G> pos = Position<G>::start();
  for (NodeId node = kRoot; node < 120 && pos.count_legal_moves() > 0;) {
    auto move = any_move(pos, random);
    for (const auto other : pos.legal_moves())
      if (pos.after(other).count_legal_moves() == 0) move = other;
    node = record.tree.add(node, move);
    if (node % 7 == 0) record.tree.annotate(node).comment = "mine [%clk 0:01:00]";
    pos = pos.after(move);
  }
  return record;
}

template <Game G>
GameReview<G> random_review(const Record<G>& record, Random& random) {
  const auto score = [&](const History<G>& history) -> ScoredLine<G> {
    const Score mate{Score::Kind::Mate, random.below(2) == 0 ? 5 : -4};
    return {random.below(10) == 0 ? mate : Score{.value = random.between(-300, 300)},
            {any_move(history.current(), random)}};
  };
  return review_game<G>(*main_history(record), score).value();
}

template <Game G>
void expect_same_review(const Record<G>& record, const GameReview<G>& written) {
  const GameReview<G> read = read_review(record).value();
  ASSERT_EQ(read.losses, written.losses) << test::outline(record);
  for (int ply = 0; ply < std::ssize(read.losses); ++ply) {
    const auto& line = written.positions[ply].line;
    EXPECT_EQ(read.positions[ply].line, std::vector(line.begin(), line.begin() + (read.grade(ply) != Grade::Good)));
  }
  for (const Color player : kColors) EXPECT_EQ(read.summary(player).accuracy, written.summary(player).accuracy);
  EXPECT_EQ(split_comment(record.tree.annotation(kRoot).comment).text, "");
}

template <Game G>
void check_reviews_read_back() {
  Random random(1);
  int finished = 0;
  for (int game = 0; game < 28; ++game) {
    Record<G> record = random_game<G>(random);
    finished += record.tree.move_count() < 120;
    if (game % 3 == 0) annotate(record, random_review(record, random), "Earlier", {});
    const GameReview<G> review = random_review(record, random);
    annotate(record, review, "E", {Language(game % 2), Notation(game % std::size(kNotationNames))});
    expect_same_review(record, review);
    expect_same_review(record_from<G>(test::write(record).bytes), review);
    if (std::same_as<G, Xiangqi>) {
      expect_same_review(record_from<G>(test::write(record, {OutputFormat::Xqf}).bytes), review);
      const WriteOptions cbr{OutputFormat::Cbr, game % 4 == 1 ? Notation::Traditional : Notation::Chinese};
      const Record<G> prose = record_from<G>(test::write(with_prose(record, cbr), cbr).bytes);
      EXPECT_FALSE(has_scores(prose));
      expect_same_review(prose, review);
    }
    for (NodeId node = kRoot; node != kNoNode; node = record.tree.first_child(node)) {
      std::string& comment = record.tree.annotate(node).comment;
      CommentParts parts = split_comment(comment);
      EXPECT_EQ(parts.text, node > 0 && node % 7 == 0 ? "mine" : "") << comment;
      parts.shapes = {"Ga1a2"};
      parts.text = node == kRoot ? "" : "edited";
      comment = join_comment(parts);
    }
    expect_same_review(record, review);
  }
  EXPECT_GT(finished, 0);
}

TEST(SavedReview, ReadsBackAsItWasWritten) {
  check_reviews_read_back<Xiangqi>();
  check_reviews_read_back<Chess>();
}

TEST(Prose, SaysWhatTheCommandsSay) {
  const auto prose = [](const std::string& pgn, const WriteOptions& options) {
    return test::outline(with_prose(record_from<Xiangqi>(pgn), options));
  };
  EXPECT_EQ(
      prose("{[%review] E\n[%review] Red: no moves to judge [%eval 0.00]} 1. h2e2 $4 $16 {mine [%eval #-3] [%mark ??] "
            "Blunder: chances fall from 50% to 0%. Better was g3g4. [%cal Ga0a1]} *",
            {}),
      "{Engine review: E\nEngine review: Red: no moves to judge\nEngine score: level.} h2e2 $16 {mine [%cal Ga0a1]\n"
      "Engine score: Black wins in 3. Blunder: chances fall from 50% to 0%. Better was g3g4.}");
  // Bare scores follow the notation, and the script follows the encoding.
  EXPECT_EQ(prose("1. h2e2 {[%eval 0.35,20]} *", {}), "h2e2 {引擎评分：红优 35 分。}");
  EXPECT_EQ(prose("1. h2e2 {[%eval #2]} *", {.encoding = Encoding::Big5}), "h2e2 {引擎評分：紅方 2 步勝。}");
  EXPECT_EQ(prose("1. h2e2 {[%eval -1.2]} *", {.notation = Notation::Wxf}),
            "h2e2 {Engine score: Black leads by 120 points.}");
}

TEST(Prose, ANewReviewReplacesItButNotAPersonsWords) {
  const std::string remarks = "引擎复盘：值得一看\n引擎评分：红优很多。\nEngine score: unknown.";
  Random random(2);
  Record<Xiangqi> record = record_from<Xiangqi>('{' + remarks + "} 1. h2e2 h9g7 *");
  annotate(record, random_review(record, random), "Earlier", {Language::Chinese});
  record = std::get<Record<Xiangqi>>(with_prose(record, {}));
  annotate(record, random_review(record, random), "Later", {});
  EXPECT_THAT(record.tree.annotation(kRoot).comment, testing::StartsWith(remarks + "\n[%review] Later"));
  EXPECT_THAT(record.tree.annotation(1).comment, testing::StartsWith("[%eval"));
}

TEST(SavedReview, ReadsOneWithoutAScoreForTheStart) {
  const auto review = read_review(record_from<Xiangqi>(
      "{[%review] Chuhe 0.1.0} 1. h2e2 {[%eval 0.20]} b7b0 $4 {[%eval 4.00] [%mark ??] Blunder: chances fall from 48% "
      "to 17%. Better was N8+7.} *"));
  EXPECT_FALSE(review.value().losses[0]);
  EXPECT_EQ(review->grade(1), Grade::Blunder);
  EXPECT_EQ(review->positions[1].line.at(0).name(), "h9g7");
  EXPECT_FALSE(read_review(record_from<Xiangqi>("1. h2e2 {[%eval x] [%clk 0:01:00]} *")));
}

TEST(SavedReview, ReadsLichessScoresAndTakesTheEndFromTheRules) {
  const auto review = read_review(
      record_from<Chess>("1. f3 { [%eval -0.5,20] [%clk 0:03:00] } e5 { [%clk 0:03:00] [%eval -0.6] } 2. g4?? "
                         "{ Checkmate is now unavoidable. } { [%eval #-1] } Qh4# 0-1"));
  EXPECT_EQ(review.value().absolute_score(1)->value, -50);
  EXPECT_EQ(score_text(*review->absolute_score(3)), "#-1");
  EXPECT_EQ(review->grade(2), Grade::Blunder);
  EXPECT_EQ(review->losses[3], 0);
}

TEST(SavedReview, IsStillReplacedOnceItsSummariesAreGone) {
  Random random(2);
  Record<Xiangqi> record = random_game<Xiangqi>(random);
  annotate(record, random_review(record, random), "E", {});
  std::string& introduction = record.tree.annotate(kRoot).comment;
  introduction.insert(introduction.find("\n[%eval"), " Mine.");
  remove_summaries(introduction);
  EXPECT_THAT(introduction, testing::MatchesRegex("\\[%review] E\nMine.\n\\[%eval [^]]*]"));
  annotate(record, random_review(record, random), "E", {});
  const std::string comment = record.tree.annotation(1).comment;
  EXPECT_EQ(comment.find("[%eval"), comment.rfind("[%eval"));
}

TEST(CommentParts, LeavesOnlyWhatAPersonWrote) {
  const CommentParts parts = split_comment(
      "Good [%clk 0:01:00] move [1] [% no]\n[%csl Re4,Xa1][%cal Gh2e2,\nBa0a1]\n\n[%evp 0,1,2] 好[%emt 1]棋 [%open");
  EXPECT_EQ(parts.text, "Good move [1] [% no]\n\n好棋 [%open");
  EXPECT_THAT(parts.shapes, ElementsAre("Re4", "Gh2e2", "Ba0a1"));
  EXPECT_EQ(parts.hidden, "[%clk 0:01:00]\n[%csl Xa1]\n[%evp 0,1,2]\n[%emt 1]");
  const CommentParts again = split_comment(join_comment(parts));
  EXPECT_EQ(std::tie(again.text, again.shapes, again.hidden), std::tie(parts.text, parts.shapes, parts.hidden));
  EXPECT_EQ(split_comment("a [%[%x]y] b").text, "a b");
  EXPECT_EQ(split_comment("[%review] E [%review] Red: no moves to judge Mine [%eval 0.1]").text, "Mine");
  EXPECT_EQ(join_comment({}), "");
}

TEST(CommentParts, KnowsEachBoardsShapes) {
  EXPECT_TRUE(is_shape<Xiangqi>("Yi9a0"));
  EXPECT_TRUE(is_shape<Chess>("Re4"));
  for (const char* shape : {"", "Ri1", "Ra0", "Ge4e4", "Xe4", "RE4", "Re4e", "Re4]["})
    EXPECT_FALSE(is_shape<Chess>(shape)) << shape;
}

}  // namespace
}  // namespace chuhe::review
