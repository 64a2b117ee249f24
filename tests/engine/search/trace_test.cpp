#include <set>

#include <gtest/gtest.h>

#include "tests/engine/search/requests.h"
#include "tests/support/positions.h"

namespace chuhe::engine {
namespace {

namespace trace = protocol::trace;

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
  rules_traced_without_effect(to_depth(6, chuhe::History<Chess>()));
  Request<Xiangqi> request =
      to_depth(kMaxDepth, test::game("2bak2nr/1Cc1a4/nR2bc1R1/2p2Cp1p/4r4/2P1N4/p3P1P1P/6N2/9/2BAKAB2 w"));
  request.limits.nodes = 60'000;
  const auto rules = rules_traced_without_effect(request);
  for (const auto rule : {Cutoff, TtCutoff, StandPat, ReverseFutility, Razoring, NullMove, ProbCut, MultiCut, Stopped,
                          LateMove, Futility, Exchange, Delta, QuietEvasion, Singular})
    EXPECT_TRUE(rules.contains(rule)) << to_string(rule);
}

}  // namespace
}  // namespace chuhe::engine
