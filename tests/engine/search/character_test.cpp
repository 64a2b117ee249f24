#include "engine/search/character.h"

#include <set>

#include <gtest/gtest.h>

#include "engine/search/searcher.h"
#include "tests/support/positions.h"

// What changes the search's play, and the trace, which must not.
namespace chuhe::engine {
namespace {

namespace trace = protocol::trace;

template <Game G = Xiangqi>
Request<G> request_for(const History<G>& game, int depth) {
  Request<G> request{.game = game, .limits = {.depth = depth}};
  if constexpr (std::same_as<G, Xiangqi>) request.settings.evaluation.network = embedded_network<G>();
  return request;
}

template <Game G>
struct Listener : Observer<G> {
  void on_node(const trace::Node& node) override {
    counted += node.counted();
    rules.insert({node.ending, node.extended_by});
    for (const trace::Skip& skip : node.skipped) rules.insert(skip.rule);
    if (node.ending == trace::Rule::Cutoff) faults += int(node.score < node.beta && !is_decisive(node.score));
  }

  std::uint64_t counted = 0;
  std::set<trace::Rule> rules;
  int faults = 0;
};

template <Game G>
std::set<trace::Rule> rules_traced_without_effect(Request<G> request) {
  const SearchResult<G> plain = Searcher<G>().search(request);
  request.settings.traced = true;
  Searcher<G> searcher;
  EXPECT_TRUE(searcher.set_threads(2));
  Listener<G> listener;
  const SearchResult<G> traced = searcher.search(request, Control(), listener);
  EXPECT_EQ(traced.progress.nodes, plain.progress.nodes);
  EXPECT_EQ(traced.best.moves, plain.best.moves);
  EXPECT_EQ(listener.counted, plain.progress.nodes);
  EXPECT_EQ(listener.faults, 0);
  return listener.rules;
}

TEST(Trace, AddsUpToAnUnchangedCountAndNamesTheRules) {
  using enum trace::Rule;
  rules_traced_without_effect(request_for(chuhe::History<Chess>(), 6));
  Request<Xiangqi> request =
      request_for(test::game("2bak2nr/1Cc1a4/nR2bc1R1/2p2Cp1p/4r4/2P1N4/p3P1P1P/6N2/9/2BAKAB2 w"), kMaxDepth);
  request.limits.nodes = 60'000;
  const auto rules = rules_traced_without_effect(request);
  for (const auto rule : {Cutoff, Table, StandPat, ReverseFutility, Razoring, NullMove, ProbCut, MultiCut, Stopped,
                          LateMove, Futility, Exchange, Delta, QuietEvasion, Singular})
    EXPECT_TRUE(rules.contains(rule)) << to_string(rule);
}

TEST(Skill, EachLevelSeesMoreAndStraysLess) {
  for (int level = 1; level < kFullSkill; ++level) {
    EXPECT_GT(handicap_of(level).nodes, handicap_of(level - 1).nodes);
    EXPECT_LT(handicap_of(level).whim, handicap_of(level - 1).whim);
  }
  Request<Xiangqi> request = request_for(History<Xiangqi>(), kMaxDepth);
  request.settings.skill = 10;
  Searcher<Xiangqi> with_threads;
  ASSERT_TRUE(with_threads.set_threads(2));
  const std::uint64_t nodes = with_threads.search(request).progress.nodes;
  EXPECT_EQ(nodes, Searcher<Xiangqi>().search(request).progress.nodes);
  EXPECT_GE(nodes, handicap_of(10).nodes);
  EXPECT_LT(nodes, 10 * handicap_of(10).nodes);
}

TEST(Skill, EvenTheLowestLevelLooksAtEveryMove) {
  Request<Xiangqi> request = request_for(History<Xiangqi>(), kMaxDepth);
  request.settings.skill = 0;
  EXPECT_GE(Searcher<Xiangqi>().search(request).progress.nodes, Position<Xiangqi>::start().count_legal_moves());
}

TEST(Skill, RatingsSpanTheLevelsEvenly) {
  EXPECT_EQ(skill_at_elo(0), 0);
  EXPECT_EQ(skill_at_elo(kLowestElo), 0);
  EXPECT_EQ(skill_at_elo(1350), 1);
  EXPECT_EQ(skill_at_elo(2255), 10);
  EXPECT_EQ(skill_at_elo(kHighestElo), kFullSkill - 1);
  EXPECT_EQ(skill_at_elo(9000), kFullSkill - 1);
}

TEST(Skill, TheLowestLevelVariesButTakesAChariotAndMates) {
  Searcher<Xiangqi> searcher;
  ASSERT_TRUE(searcher.set_table_size(1));
  const auto choices = [&](const History<Xiangqi>& game) {
    std::set<std::string> moves;
    Request<Xiangqi> request = request_for(game, kMaxDepth);
    request.settings.skill = 0;
    for (request.settings.noise_seed = 0; request.settings.noise_seed < 60; ++request.settings.noise_seed)
      moves.insert(searcher.search(request).best.moves.front().name());
    return moves;
  };
  EXPECT_GT(choices(History<Xiangqi>()).size(), 5U);
  EXPECT_EQ(choices(test::game("", "a3a4 a9a8 g3g4 a8f8 c3c4 f8f1 i3i4 f1e1")),
            (std::set<std::string>{"d0e1", "e0e1", "f0e1"}));
  EXPECT_EQ(choices(test::game("4k4/R8/1R7/p8/9/9/9/9/9/3K5 w")), std::set<std::string>{"b7b9"});
}

TEST(Skill, ReportsAScoreWithoutItsWhim) {
  Request<Xiangqi> request = request_for(History<Xiangqi>(), 1);
  request.settings.pruning = Pruning::None;
  request.settings.skill = 0;
  const Line<Xiangqi> chosen = Searcher<Xiangqi>().search(request).best;
  request.settings.skill = kFullSkill;
  request.moves = {{chosen.moves.front()}};
  EXPECT_EQ(chosen.score, Searcher<Xiangqi>().search(request).best.score);
}

TEST(Contempt, IsWhatADrawCostsEitherSideThatTheEnginePlays) {
  Searcher<Xiangqi> searcher;
  for (const int contempt : {40, -40, 0})
    for (const std::string_view moves : {"", "d0d1"}) {
      Request<Xiangqi> request = request_for(test::game("5k3/9/9/9/9/9/9/9/9/3K5 w", moves), 4);
      request.settings.contempt = contempt;
      EXPECT_EQ(searcher.search(request).best.score, -contempt);
    }
}

TEST(Contempt, DecidesWhetherToRepeat) {
  Request<Xiangqi> request = request_for(test::game("", "b0c2 b9c7 c2b0 c7b9 b0c2 b9c7 c2b0"), 6);
  for (const int contempt : {300, -300}) {
    request.settings.contempt = contempt;
    EXPECT_EQ(Searcher<Xiangqi>().search(request).best.moves.front() == test::move("c7b9"), contempt < 0);
  }
}

TEST(Style, RiskyGoesOverTheRiverMoreOften) {
  // Black has the style, and Red plays normally.
  const auto crossings = [](Style style) {
    Searcher<Xiangqi> searcher;
    EXPECT_TRUE(searcher.set_table_size(1));
    int count = 0;
    for (const Xiangqi::Move opening : Position<Xiangqi>::start().legal_moves()) {
      History<Xiangqi> game;
      for (game.push(opening); game.plies() < 30 && game.current().count_legal_moves() > 0;) {
        const bool black = game.current().side_to_move() == Color::Black;
        Request<Xiangqi> request = request_for(game, 2);
        if (black) request.settings.style = style;
        const Xiangqi::Move move = searcher.search(request).best.moves.front();
        count += int(black && xiangqi::across_river(Color::Black, move.to()));
        game.push(move);
      }
    }
    return count;
  };
  EXPECT_GT(crossings(Style::Risky), crossings(Style::Normal));

  const auto invaded = test::game("", "h2h9").current();
  EXPECT_GT(style_bonus(invaded, Style::Risky, Color::Red),
            style_bonus(Position<Xiangqi>::start(), Style::Risky, Color::Red));
  EXPECT_LT(style_bonus(invaded, Style::Solid, Color::Black), 0);
}

}  // namespace
}  // namespace chuhe::engine
