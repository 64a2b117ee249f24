#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/core/random.h"
#include "tests/support/scratch.h"
#include "treeview/query/reports.h"
#include "treeview/query/why.h"
#include "treeview/record/tree_writer.h"

// The trace's lines, and what the commands make of a small tree whose every figure is known.
namespace chuhe::treeview {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr std::string_view kStart = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

// Level, role, move, number; depth, extension and its rule, reduction, shortening; alpha, beta, static, score;
// ending, measure, best, last quiet, hash; skipped moves.
const std::vector<std::string> kTrace = {
    "2 move h9g7 1  0 0 none 0 0  -32001 32001 30 30  none 0 - 0 3",
    "1 move h2e2 1  1 0 none 0 0  -32001 32001 -40 -30  none 0 h9g7 2 2  a6a5 2 futility -55",
    "2 move i9h9 1  0 0 none 0 0  30 31 -400 -400  none 0 - 0 5",
    "1 move h2h9 2  1 0 none 0 0  -31 -30 -450 400  cutoff 0 i9h9 0 4",
    "2 null-move pass 0  0 0 none 0 0  30 31 10 10  none 0 - 0 7",
    "1 move a0a1 3  1 0 none 0 0  -31 -30 20 -10  null-move 0 - 0 6",
    "1 move e0e1 4  0 0 none 1 0  -31 -30 90 90  stand-pat 0 - 0 8",
    "0 root - 1  2 0 none 0 0  -32001 32001 12 30  none 0 h2e2 0 1",
    "1 move h2h9 1  1 0 none 0 0  -31 -30 - 400  table 1 - 0 4",
    "0 root - 1  3 0 none 0 0  30 31 12 -400  none 0 - 0 1",
    "0 solver - 0  0 0 none 0 0  -32001 32001 - 0  none 100 - 0 0"};

class SmallTree : public testing::Test {
 protected:
  Result<std::unique_ptr<Tree>> store(const std::vector<std::string>& lines, std::string_view name) {
    const auto writer = TreeWriter::create(scratch.path(name)).value();
    for (const std::string& line : lines) {
      trace::Node node;
      if (const Result<> added = parse_line("trace " + line, node).and_then([&] { return writer->add(node); }); !added)
        return fail(added.error());
    }
    return writer->commit({.engine = "Mock", .fen = std::string(kStart), .limit = "depth 2", .best = "h2e2"})
        .and_then([&] { return Tree::open(scratch.path(name), Notation::Chinese); });
  }

  std::string why(const std::vector<std::string>& line, int iteration = 2) {
    const Explanation answer = explain(*tree, root_of(*tree, iteration).value(), line);
    std::string text = answer.verdict + '\n';
    for (const std::string& paragraph : answer.paragraphs) text += paragraph + '\n';
    return text;
  }

  std::string diff_with(std::size_t index, const std::string& line) {
    std::vector<std::string> lines = kTrace;
    lines[index] = line;
    return diff(*tree, *store(lines, "other.db").value()).value();
  }

  test::Scratch scratch;
  std::unique_ptr<Tree> tree = store(kTrace, "tree.db").value();
};

TEST_F(SmallTree, NamesExtensionsAndTablebases) {
  tree = store({"2 move h9g7 1  1 1 one-reply 0 0  -32001 32001 - 29998  tablebase 0 - 0 3",
                "1 move h2e2 1  2 1 mate-threat 0 0  -32001 32001 5 -29998  none 0 h9g7 0 2",
                "1 move b2e2 2  1 0 none 0 0  -29999 -29998 - 0  tablebase 0 - 0 4",
                "1 move a0a1 3  1 0 none 0 0  -29999 -29998 - 0  repetition 0 - 0 5",
                "0 root - 1  2 0 none 0 0  -32001 32001 12 29998  none 0 h2e2 0 1"},
               "rules.db")
             .value();
  for (const char* part : {"mate-threat extension of 1, as a null move would", "one-reply extension of 1, as the only",
                           "tablebases say that Red wins"})
    EXPECT_THAT(why({"h2e2", "h9g7"}), HasSubstr(part));
  EXPECT_THAT(why({"b2e2"}), HasSubstr("tablebases say that this is a draw"));
  for (const char* row : {"mate-threat +2 +4 +1 ", "one-reply +2 +4 +1 ", "tablebase +1 +3 +2 "})
    EXPECT_THAT(stats(*tree).value(), ContainsRegex(row));
}

TEST(TraceLines, ReadBackAsTheyWereWritten) {
  Random random(1);
  trace::Node read;
  for (int i = 0; i < 500; ++i) {
    const auto score = [&] { return random.between(-trace::kInfinite, trace::kInfinite); };
    const auto rule = [&] { return trace::Rule(random.below(std::size(trace::kRuleNames))); };
    trace::Node node{random.between(0, 300),
                     trace::Role(random.below(std::size(trace::kRoleNames))),
                     i % 3 ? "h2e2" : "",
                     random.between(0, 120),
                     random.between(0, 128),
                     random.between(-2, 2),
                     rule(),
                     random.between(-2, 9),
                     i % 2,
                     score(),
                     score(),
                     i % 4 ? std::optional(score()) : std::nullopt,
                     score(),
                     rule(),
                     random.between(0, 99'999),
                     i % 5 ? "e7e8q" : "",
                     random.between(0, 50),
                     int(random.next() >> 33)};
    for (int skip = 0; skip < i % 3; ++skip) node.skipped.push_back({"a0a1", skip, rule(), score()});
    std::string line;
    append_line(line, node);
    ASSERT_TRUE(parse_line(line, read)) << line;
    EXPECT_TRUE(read == node) << line;
  }
}

TEST(TraceLines, AFaultIsNamed) {
  trace::Node node;
  EXPECT_EQ(parse_line("trace 1 move h2e2 1", node).error().message, "the depth is missing");
  EXPECT_EQ(parse_line("trace 1 jump", node).error().message, "'jump' is no valid role");
  EXPECT_EQ(parse_line("trace 1001 move", node).error().message, "'1001' is no valid level");
  EXPECT_EQ(parse_line("trace 1 move <b>", node).error().message, "'<b>' is no valid move");
  EXPECT_TRUE(trace::check_header(trace::header_line()));
  EXPECT_THAT(trace::check_header("trace version 2").error().message, HasSubstr("has version 2"));
  EXPECT_FALSE(trace::check_header("trace " + kTrace[0]));
}

TEST(HashEntries, AreLabelledAndOrderedAsInElephantEyesAnalyzer) {
  const std::vector<std::tuple<std::string, std::string, ScoreKind>> listed = {
      {"bestmove c6c5 lowerbound -9 depth 4 upperbound -9 depth 4", "4：＝9", ScoreKind::Pv},
      {"lowerbound 5 depth 4 upperbound 3 depth 4", "4：＝-5", ScoreKind::Pv},
      {"lowerbound -20 depth 2 upperbound -10 depth 2", "2：[10,20]", ScoreKind::Pv},
      {"lowerbound 90 depth 1 upperbound -50 depth 3", "3：≥50", ScoreKind::Beta},
      {"upperbound -40 depth 0", "0：≥40", ScoreKind::Beta},
      {"lowerbound -99 depth 4 upperbound 7 depth 2", "4：≤99", ScoreKind::Alpha},
      {"lowerbound 1 depth 5", "5：≤-1", ScoreKind::Alpha},
      {"lowerbound 300 depth 0 upperbound 300 depth 0", "0：＝-300", ScoreKind::Leaf},
      {"lowerbound -8 depth 0 upperbound -2 depth 0", "0：[2,8]", ScoreKind::Leaf},
      {"lowerbound x depth 1", "", ScoreKind::None}};
  std::pair<int, int> last{-1, 0};
  for (const auto& [reply, label, kind] : listed) {
    const TtEntry entry = parse_pophash("pophash " + reply).value();
    EXPECT_EQ(entry.label(), label);
    EXPECT_EQ(entry.kind(), kind) << reply;
    EXPECT_LT(std::exchange(last, entry.order()), entry.order()) << reply;
  }
  EXPECT_FALSE(parse_pophash("Unknown command: probe"));
}

TEST_F(SmallTree, ShowsScoresForTheSideThatMoved) {
  EXPECT_EQ(tree->facts().nodes, 107);
  const std::string text = show(*tree, root_of(*tree).value(), {.levels = 2}).value();
  EXPECT_THAT(text, ContainsRegex("\niteration 2 ＝30 +pv +.-∞,∞. +12 +6 +#8 +best 炮二平五\n"));
  EXPECT_THAT(text, ContainsRegex("\n  炮二进七 1：≤-400 +h2h9 +alpha +.30,31. +450 +2 +#4 +cut by 车９平８\n"));
  EXPECT_THAT(text, ContainsRegex("h9g7[^\n]*\n    卒１进１ +a6a5 +pruned: futility\n"));
  EXPECT_THAT(show(*tree, root_of(*tree).value(), {2, 2}).value(), Not(HasSubstr("a0a1")));
}

TEST_F(SmallTree, WhyNamesTheRefutationOrTheRule) {
  EXPECT_THAT(why({"h2h9"}),
              AllOf(HasSubstr("at most -400 for Red, against 30"), HasSubstr("The refutation: 车９平８.")));
  EXPECT_THAT(why({"h2h9", "a6a5"}), HasSubstr("(a6a5) was never tried. Black's 车９平８ (i9h9) scored 400"));
  EXPECT_THAT(why({"h2e2", "a6a5"}), HasSubstr("Futility pruning skipped it: Black's static eval was -40"));
  EXPECT_THAT(why({"h2e2", "i6i5"}), HasSubstr("(LMP) dropped the quiet moves after number 2"));
  EXPECT_THAT(why({"h2e2", "h9g7", "h0g2"}), HasSubstr("quiescence search tries only"));
  EXPECT_THAT(why({"a0a1", "a6a5"}), HasSubstr("Null-move pruning"));
  EXPECT_THAT(why({"e0e1"}), AllOf(HasSubstr("(LMR) took 1 off"), HasSubstr("Black stood pat")));
  EXPECT_THAT(why({}), HasSubstr("The line that decided it: 炮二平五 马８进７."));
}

TEST_F(SmallTree, WhyGoesOnWhereTheTablesEntryWasStored) {
  EXPECT_THAT(why({"h2h9", "i9h9"}, 3), AllOf(HasSubstr("That was #4, in iteration 2"), HasSubstr("(#3)")));
  EXPECT_THAT(why({"a0a1"}, 3), HasSubstr("last reached in iteration 2"));
}

TEST_F(SmallTree, StatsCountByDepthAndRule) {
  const std::string text = stats(*tree).value();
  EXPECT_THAT(text, ContainsRegex("\n +3 +1 +101 +17.83\n"));
  EXPECT_THAT(text, ContainsRegex("\n +1 +4 +2 +1.00 +1 +100.0%\n"));
  EXPECT_THAT(text, ContainsRegex("\nfutility +1 +3 +1 +33.3%\n"));
  EXPECT_THAT(text, ContainsRegex("\nnull-move +1 +1 +1 +100.0%\n"));
  EXPECT_THAT(text, ContainsRegex("\nreduction +2 +1 +1 +100.0% +1\n"));
}

TEST_F(SmallTree, DiffFindsTheFirstCause) {
  EXPECT_THAT(diff_with(0, kTrace[0]), HasSubstr("The trees are the same."));
  EXPECT_THAT(diff_with(2, "2 move i9h9 1  0 0 none 0 0  30 31 -401 -400  none 0 - 0 5"),
              HasSubstr("They first differ in iteration 2, after 炮二进七: their static evals differ."));
  EXPECT_THAT(diff_with(6, "1 move e0e1 4  1 0 none 0 0  -31 -30 90 90  stand-pat 0 - 0 8"),
              HasSubstr("at the root: they search to different depths."));
  EXPECT_THAT(diff_with(1, "1 move h2e2 1  1 0 none 0 0  -32001 32001 -40 -30  none 0 h9g7 2 2"),
              HasSubstr("after 炮二平五: only one of them tries another move."));
}

TEST_F(SmallTree, NodesThatDoNotFitAreRefusedAndLeaveNoFile) {
  EXPECT_THAT(store({kTrace[0], kTrace[7]}, "bad.db").error().message, HasSubstr("has no parent"));
  EXPECT_THAT(store({kTrace[0], kTrace[1]}, "bad.db").error().message, HasSubstr("ends in the middle"));
  EXPECT_THAT(scratch.files(), testing::ElementsAre("tree.db"));
}

TEST_F(SmallTree, DamageIsReported) {
  for (const std::string_view change : {"move = 'a0a9'", "best = 'x'", "rows_below = 99", "role = 77", "level = 0",
                                        "skipped = 'a'", "id = -4", "score = 1 << 40"}) {
    const auto copy = store(kTrace, "copy.db").value();
    store::Database::open(scratch.path("copy.db"), schema(), store::Access::Write)
        ->execute(fmt::format("UPDATE nodes SET {} WHERE id = 4", change));
    const auto shown = show(*copy, copy->top(), {.levels = 9});
    ASSERT_FALSE(shown) << change;
    EXPECT_THAT(shown.error().message, HasSubstr("copy.db: node 4 is damaged"));
  }
}

}  // namespace
}  // namespace chuhe::treeview
