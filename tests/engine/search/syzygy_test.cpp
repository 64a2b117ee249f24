#include <filesystem>

#include <gmock/gmock.h>

#include "common/notation/fen.h"
#include "common/rules/judge.h"
#include "engine/search/endgames/syzygy/tablebases.h"
#include "tests/engine/search/requests.h"
#include "tests/support/data.h"
#include "tests/support/positions.h"
#include "tests/support/scratch.h"

namespace chuhe::engine::syzygy {
namespace {

using testing::Contains;
using testing::HasSubstr;

TEST(Syzygy, NamesEachKindOfFault) {
  const test::Scratch scratch;
  scratch.write("KQvK.rtbw", "\x71\xE8\x23\x5D");
  scratch.write("KRvK.rtbw", std::string(80, '<'));
  const std::string rook_table = "\x71\xE8\x23\x5D\x31\x01\x66\x44\xEE" + std::string(71, 'x');
  scratch.write("KvKR.rtbw", rook_table);
  scratch.write("KPvK.rtbw", rook_table);
  std::vector<std::string> notices;
  EXPECT_FALSE(Tablebases::open(scratch.path() + ";" + scratch.path("absent"), notices));
  for (const auto fault :
       {"KQvK.rtbw: incomplete", "KRvK.rtbw: not a Syzygy table", "KvKR.rtbw: damaged: its checksum",
        "KPvK.rtbw: damaged, or the table of another", "absent: No such file", "playing on without endgame tables"})
    EXPECT_THAT(notices, Contains(HasSubstr(fault)));
}

TEST(Syzygy, KnowsWhichTablesAnEndingLeadsTo) {
  const auto leads = [](auto from, auto to) {
    return Material::parse(from).value().may_become(Material::parse(to).value());
  };
  EXPECT_TRUE(leads("KRvKP", "KQvKR"));
  EXPECT_TRUE(leads("KRvKP", "KPvK"));
  EXPECT_FALSE(leads("KRvKN", "KQvK"));
  EXPECT_FALSE(leads("KQvK", "KPvK"));
  EXPECT_FALSE(Material::parse("notes"));
}

class SyzygyData : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(open(test::data_path("syzygy"))) << testing::PrintToString(notices); }

  bool open(const std::string& folder) { return bool(tables = Tablebases::open(folder, notices)); }
  Request<Chess> request(const History<Chess>& game, int depth) const {
    Request<Chess> with_tables = to_depth(depth, game);
    with_tables.settings.tablebases = tables;
    return with_tables;
  }

  std::vector<std::string> notices;
  std::shared_ptr<const Tablebases> tables;
};

TEST_F(SyzygyData, PromiseNoWinUnderAShorterMoveLimit) {
  Request<Chess> hurried = request(test::game<Chess>("8/8/8/4k3/8/8/8/R3K3 w"), 6);
  EXPECT_TRUE(is_win(best_line(hurried).score));
  hurried.settings.rules.move_limit = 4;
  EXPECT_EQ(best_line(hurried).score, 0);
}

TEST_F(SyzygyData, GiveTheRootItsResultAndDistance) {
  EXPECT_EQ(notices, std::vector<std::string>{"found 14 .rtbw and 14 .rtbz tables, of up to 4 pieces"});
  const auto score = [&](auto fen) { return best_line(request(test::game<Chess>(fen), 2)).score; };
  EXPECT_EQ(score("8/8/5k2/8/2K5/3N4/2B5/8 w - -"), kRuleWin - 48);
  EXPECT_EQ(score("8/5q2/8/2K5/8/8/k7/1R6 w - -"), 54 - kRuleWin);
  EXPECT_EQ(score("2K5/8/2P5/8/4k3/8/3r4/8 w - -"), 0);
  EXPECT_EQ(score("8/8/5k2/8/2K5/3N4/2B5/8 w - - 60 80"), 0);
}

TEST_F(SyzygyData, OrderAndScoreEveryLine) {
  struct Last : Observer<Chess> {
    void on_lines(std::span<const Line<Chess>> now, const Progress& /*progress*/) override {
      lines.assign(now.begin(), now.end());
    }
    std::vector<Line<Chess>> lines;
  } last;
  Request<Chess> all = request(test::game<Chess>("8/8/5k2/8/8/2N4r/K7/8 w"), 4);
  all.settings.lines = 100;
  Searcher<Chess>().search(all, Control(), last);
  ASSERT_EQ(int(last.lines.size()), all.game.current().count_legal_moves());
  EXPECT_TRUE(last.lines.front().drawn);
  EXPECT_TRUE(is_loss(last.lines.back().score));
  EXPECT_TRUE(std::ranges::is_sorted(last.lines, std::greater(), &Line<Chess>::score));
}

TEST_F(SyzygyData, KeepTheResultWithoutDistances) {
  const test::Scratch scratch;
  for (const auto& file : std::filesystem::directory_iterator(test::data_path("syzygy")))
    if (file.path().extension() == ".rtbw") std::filesystem::copy(file, scratch.path());
  ASSERT_TRUE(open(scratch.path()));
  const auto game = test::game<Chess>("8/8/8/6n1/3K4/R7/3k4/8 w");
  const Line<Chess> line = best_line(request(game, 3));
  EXPECT_TRUE(is_win(line.score));
  auto next = game.current().after(line.moves.front()).setup();
  next.halfmove_clock = 0;
  EXPECT_EQ(tables->probe(Position<Chess>::from_setup(next).value()), WdlScore::Loss);
}

TEST_F(SyzygyData, AreProbedInTheSearch) {
  Searcher<Chess> searcher;
  ASSERT_TRUE(searcher.set_threads(2));
  const SearchResult<Chess> result = searcher.search(request(test::game<Chess>("7k/8/8/8/8/2r5/8/KN2B3 w"), 4));
  EXPECT_EQ(result.best.score, kRuleWin - 1);
  EXPECT_GT(result.progress.tablebase_hits, 0U);
}

TEST_F(SyzygyData, WinWithinTheFiftyMoveRuleEvenWithAShallowSearch) {
  Searcher<Chess> searcher;
  for (const auto fen : {"8/8/5k2/8/2K5/3N4/2B5/8 w - - 50 80", "8/5q2/8/2K5/8/8/k7/1R6 w - -",
                         "8/1p3K2/4R3/8/8/5k2/8/8 w - -", "8/5p2/6k1/K7/8/8/8/8 w - -"}) {
    History<Chess> game = test::game<Chess>(fen);
    while (!judge(game).over()) game.push(searcher.search(request(game, 2)).best.moves.front());
    EXPECT_EQ(judge(game).reason, Reason::Checkmate) << fen;
  }
}

TEST_F(SyzygyData, LoseOnlyWhatADamagedTableTouches) {
  const test::Scratch scratch;
  std::filesystem::copy(test::data_path("syzygy"), scratch.path());
  std::string bytes = scratch.read("KQvKR.rtbw");
  bytes[bytes.size() / 2] ^= 1;
  std::filesystem::remove(scratch.path("KQvKR.rtbw"));
  scratch.write("KQvKR.rtbw", bytes);
  ASSERT_TRUE(open(scratch.path()));
  EXPECT_THAT(notices, Contains(HasSubstr("KQvKR.rtbw: damaged")));
  EXPECT_FALSE(tables->probe(test::position<Chess>("8/5q2/8/2K5/8/8/k7/1R6 w - -")));
  EXPECT_FALSE(tables->probe(test::position<Chess>("8/1p3K2/4R3/8/8/5k2/8/8 w - -")));
  EXPECT_EQ(tables->probe(test::position<Chess>("8/8/8/2R5/1K6/8/5k2/8 w - -")), WdlScore::Win);
}

}  // namespace
}  // namespace chuhe::engine::syzygy
