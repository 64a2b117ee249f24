#include <boost/json/parse.hpp>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/core/strings.h"
#include "common/record/reader.h"
#include "tests/support/run_program.h"
#include "tests/support/scratch.h"
#include "treeview/query/walk.h"

// The program, with Chuhe and with engines that are a few lines of shell.
namespace chuhe::treeview {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using Words = std::vector<std::string>;

class Treeview : public testing::Test {
 protected:
  test::ProgramRun run(Words words) {
    words.insert(words.begin(), CHUHE_BIN_DIR "/treeview");
    return test::run_program(words, "", scratch.path());
  }
  std::string output(const Words& words) {
    const test::ProgramRun ran = run(words);
    EXPECT_EQ(ran.status, 0) << ran.err;
    return ran.out;
  }
  std::string refusal(const Words& words) {
    const test::ProgramRun ran = run(words);
    EXPECT_EQ(ran.status, 2) << ran.out;
    return ran.err;
  }

  /// The words that record from an engine, which answers as these cases of a shell say.
  Words mock(std::string_view cases, std::string_view greeting = "") {
    scratch.write("mock.sh", fmt::format("while read -r line; do case $line in\n{}\n"
                                         "ucci) printf '%s\\n' 'id name \"M\\&<b>'; echo '{}'; echo ucciok;;\n"
                                         "isready) echo readyok;; go*) echo bestmove d0e0;; quit) exit;; esac; done\n",
                                         cases, greeting));
    return {"record", "--engine", "sh mock.sh", "--fen", "5k3/9/9/9/9/9/P8/9/9/3K5 w", "--depth", "2", "-o", "m.db"};
  }

  test::Scratch scratch;
};

TEST_F(Treeview, ATraceAddsUpToTheEnginesCount) {
  // The second position keeps the mate solver busy, and the node limit stops a search in the middle.
  for (const Words& search : {Words{"--depth", "8"}, Words{"--nodes", "3000", "--moves", "炮二平五"},
                              Words{"--depth", "9", "--fen", "CrC1k1b2/P3a1R2/9/4p3p/c8/9/4n3P/8B/9/3K5 w"}}) {
    Words words{"record", "-o", "t.db"};
    words.insert(words.end(), search.begin(), search.end());
    output(words);
    const auto tree = Tree::open(scratch.path("t.db"), Notation::Iccs).value();
    std::int64_t counted = 0;
    EXPECT_TRUE(walk(*tree, tree->top(), {trace::kDeepestLevel}, [&](const TreeNode& node, const TreeNode*, int) {
      if (node.origin == StoredNode::Origin::Traced) counted += node.counted();
      return Result<>();
    }));
    EXPECT_GT(counted, 1000);
    EXPECT_EQ(counted, tree->facts().reported_nodes);
    EXPECT_EQ(counted, tree->top().nodes);
  }
}

TEST_F(Treeview, AnExportOnSeveralThreadsHasEachRowOnceAndInOrder) {
  output({"record", "--nodes", "20000", "-o", "t.db"});
  const auto tree = Tree::open(scratch.path("t.db"), Notation::Iccs).value();
  for (const int min_nodes : {0, 5}) {
    const std::string json = output({"export", "t.db", "--node", "top", "--levels", "999", "--to", "json", "-j", "3",
                                     "--min-nodes", std::to_string(min_nodes)});
    const boost::json::value whole = boost::json::parse(json);
    const boost::json::array& rows = whole.at("nodes").as_array();
    std::size_t place = 0;
    EXPECT_TRUE(walk(*tree, tree->top(), {999, min_nodes}, [&](const TreeNode& node, const TreeNode*, int) -> Result<> {
      const boost::json::value& row = rows.at(place++);
      const bool is_same = row.at("fen").as_string() == node.position.fen() &&
                           (node.id == 0 ? row.at("id").is_null() : row.at("id") == node.id);
      return is_same ? Result<>() : fail("row {} differs", place);
    }));
    EXPECT_EQ(place, rows.size());
  }
}

TEST_F(Treeview, EveryCommandWorksOnATraceAndOnATable) {
  for (const std::string method : {"--engine=option.Hash=1", "--probe"}) {
    // Plain alpha-beta stores every root move, whatever the evaluation.
    for (const auto& [knowledge, file] : {std::pair("small", "a.db"), std::pair("none", "b.db")})
      output({"record", "--depth", "3", method, "--max-probes", "2500", "--engine", "option.pruning=none", "--engine",
              fmt::format("option.knowledge={}", knowledge), "-o", file});
    EXPECT_THAT(output({"show", "a.db", "--notation", "wxf"}), ContainsRegex("\n  C2.5 [0-9]：[^ ]+ +h2e2"));
    EXPECT_THAT(output({"show", "a.db", "--moves", "h2h9"}), ContainsRegex("\n  车９平８ [0-9]："));
    EXPECT_THAT(output({"why", "a.db", "炮二进七"}), HasSubstr("车９平８"));
    EXPECT_THAT(output({"stats", "a.db"}), HasSubstr("branching"));
    EXPECT_THAT(output({"diff", "a.db", "a.db"}), HasSubstr("The trees are the same."));
    EXPECT_THAT(output({"diff", "a.db", "b.db"}), HasSubstr("They first differ"));
    EXPECT_THAT(output({"export", "a.db", "--to", "json"}), HasSubstr(R"("move":"h2e2")"));

    output({"export", "a.db", "--levels", "1", "-o", "a.pgn"});
    const std::string best = Tree::open(scratch.path("a.db"), Notation::Iccs).value()->facts().best;
    int games = 0;
    EXPECT_TRUE(read_records(scratch.path("a.pgn"), {}, [&](RecordEntry&& entry) {
      EXPECT_TRUE(entry.faults.empty());
      EXPECT_EQ(entry.move_count(), 44U);
      EXPECT_EQ(std::get<Record<Xiangqi>>(entry.record.value()).tree.main_line().front().name(), best);
      return ++games > 0;
    }));
    EXPECT_EQ(games, 1);
  }
}

TEST_F(Treeview, RebuildsATableWithItsPassesTranspositionsAndSilences) {
  output(
      mock("*5k3/9/9/9/9/9/P8/9/9/4K4\\ b*) echo pophash bestmove f9f8 lowerbound -9 depth 4 upperbound -9 depth 4;;\n"
           "*5k3/9/9/9/9/9/P8/9/9/3K5\\ b*) echo pophash upperbound -50 depth 1;;\n"
           "*5k3/9/9/9/9/9/P8/9/3K5/9\\ b*) echo pophash bestmove a0a0 lowerbound 3 depth 2;;\n"
           "*5k3/9/9/9/9/9/P8/9/9/3K5\\ w*) echo pophash upperbound 9 depth 5;;\n"
           "*5k3/9/9/9/9/P8/9/9/9/3K5\\ b*) ;;\n"
           "probe*) echo pophash;;"));
  EXPECT_THAT(output({"show", "m.db"}), ContainsRegex("\n  帅六平五 4：＝9 +d0e0 +pv[^\n]+best 将６进１\n"
                                                      "  空着裁剪 1：≥50 +pass +beta[^\n]+\n"
                                                      "  帅六进一 2：≤-3 +d0d1 +alpha[^b\n]+\n"
                                                      "  兵九进一 +a3a4 +1 +#[0-9]+\n$"));
  EXPECT_THAT(output({"show", "m.db", "--levels", "99"}), HasSubstr("same position as"));
  EXPECT_THAT(output({"show", "m.db", "--moves", "pass pass d0e0"}), HasSubstr("帅六平五 4：＝9"));
  EXPECT_THAT(output({"export", "m.db", "--to", "dot"}), HasSubstr(R"(label="\"M\\&amp;<b>, go depth 2)"));
}

TEST_F(Treeview, AFaultyEngineIsNamedAndLeavesNoFile) {
  constexpr std::string_view kTraces = "option trace type check default false";
  EXPECT_THAT(refusal(mock("")), HasSubstr("does not answer `probe`"));
  EXPECT_THAT(refusal(mock("probe*) echo pophash;; go*) exit 3;;")), HasSubstr("exited with status 3"));
  EXPECT_THAT(refusal(mock("probe*) echo pophash;; go*) echo bestmove a0a9;;")), HasSubstr("gave a bad move"));
  EXPECT_THAT(refusal(mock("go*) echo trace version 9;;", kTraces)), HasSubstr("the trace has version 9"));
  EXPECT_THAT(refusal(mock("go*) echo trace version 1; echo trace 0 x;;", kTraces)),
              HasSubstr("line 2 of its search: 'x'"));
  EXPECT_THAT(refusal({"record", "--engine", "./absent", "--depth", "1", "-o", "m.db"}), HasSubstr("absent"));
  EXPECT_THAT(scratch.files(), testing::ElementsAre("mock.sh"));
}

TEST_F(Treeview, ChessIsTracedAndToldInItsOwnWords) {
  const Words record{"record", "--fen", "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1", "--depth"};
  const auto to = [&](Words more) {
    more.insert(more.begin(), record.begin(), record.end());
    return more;
  };
  output(to({"4", "-o", "a.db", "--engine", "option.Hash=1"}));
  const std::string rows = output({"show", "a.db"});
  for (const char* move : {"O-O-O ", "exd6 ", "bxa8=Q+ ", "b8=N "}) EXPECT_THAT(rows, HasSubstr(move));
  EXPECT_THAT(
      output({"why", "a.db", "O-O"}),
      ContainsRegex("in iteration 4, at the root.*\n\nO-O .e1g1. scored .* for White.*1\\. O-O .e1g1. was number"));
  EXPECT_THAT(output({"export", "a.db", "--to", "pgn"}), HasSubstr("(1. exd6"));
  EXPECT_THAT(output({"stats", "a.db"}), HasSubstr("stand-pat"));
  output(to({"5", "-o", "b.db", "--ban", "bxa8=Q"}));
  EXPECT_THAT(output({"why", "b.db", "b7a8q"}), HasSubstr("it was banned"));
  EXPECT_THAT(output({"diff", "a.db", "b.db"}), HasSubstr("They first differ in iteration 1, at the root"));

  output({"record", "--game", "chess", "--moves", "e4", "--depth", "2", "-o", "c.db"});
  EXPECT_THAT(output({"show", "c.db", "--notation", "iccs"}), HasSubstr("g8f6"));
  EXPECT_THAT(refusal(to({"1", "-o", "d.db", "--game", "xiangqi"})), HasSubstr("not a position of xiangqi"));
}

TEST_F(Treeview, NullWindowPassesAddUpToIterations) {
  output({"record", "--depth", "6", "--engine", "option.SearchDriver=mtdf", "-o", "t.db"});
  const auto tree = Tree::open(scratch.path("t.db"), Notation::Iccs).value();
  EXPECT_EQ(root_of(*tree).value().iteration(), 6);
  EXPECT_EQ(root_of(*tree).value().best, tree->facts().best);
  EXPECT_THAT(output({"stats", "t.db", "--notation", "iccs"}),
              ContainsRegex("\n +6 .* " + tree->facts().best + "\n\ndepth"));
  EXPECT_THAT(output({"why", "t.db", "e0e1"}), ContainsRegex("tried every move.*e0e1. was number"));
}

TEST_F(Treeview, ForeignFilesAreNeitherReadNorReplaced) {
  scratch.write("notes.txt", std::string(200, 'x'));
  store::Database::open_unchecked(scratch.path("other.db"), store::Access::Create)->execute("CREATE TABLE nodes(id)");
  for (const std::string name : {"notes.txt", "other.db"}) {
    const std::string before = scratch.read(name);
    EXPECT_THAT(refusal({"show", name}), HasSubstr(name + ": not a search tree"));
    EXPECT_THAT(refusal({"record", "--depth", "1", "-o", name}), HasSubstr("not replaced"));
    EXPECT_EQ(scratch.read(name), before);
  }
  output({"record", "--depth", "1", "--ban", "b2e2", "-o", "t.db"});
  EXPECT_THAT(output({"why", "t.db", "b2e2"}), HasSubstr("it was banned"));
  EXPECT_THAT(refusal({"export", "t.db", "--to", "json", "-o", "./t.db"}), HasSubstr("would be overwritten"));
  EXPECT_THAT(refusal({"why", "t.db", "h2e2", "h2e2"}), HasSubstr("ply 2:"));
  EXPECT_THAT(refusal({"show", "t.db", "--iteration", "5"}), HasSubstr("no iteration 5"));
  store::Database::open_unchecked(scratch.path("t.db"), store::Access::Write)->execute("PRAGMA user_version = 99");
  EXPECT_THAT(refusal({"stats", "t.db"}), HasSubstr("has version 99"));
}

}  // namespace
}  // namespace chuhe::treeview
