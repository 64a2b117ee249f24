#include <gmock/gmock.h>

#include "common/core/files.h"
#include "common/rules/judge.h"
#include "tests/engine/search/requests.h"
#include "tests/support/positions.h"
#include "tests/support/scratch.h"

namespace chuhe::engine {
namespace {

template <Game G>
EvaluationSettings with_plugin(const std::string& path) {
  return {.plugin = std::make_shared<EvaluationPlugin>(EvaluationPlugin::load(path, G::kName).value())};
}

std::string plugin_refusal(const std::string& path) {
  const Result<EvaluationPlugin> plugin = EvaluationPlugin::load(path, Xiangqi::kName);
  return plugin ? "accepted" : plugin.error().message;
}

/// The example at depth 4 against a random mover.
template <Game G>
Outcome play_with_example() {
  Searcher<G> searcher;
  EXPECT_TRUE(searcher.set_threads(2));
  Request<G> request = to_depth<G>(4);
  request.settings.evaluation = with_plugin<G>(CHUHE_EXAMPLE_PLUGIN);
  for (Random random(1); !judge(request.game).over();) {
    const MoveList<G> moves = request.game.current().legal_moves();
    request.game.push(request.game.plies() % 2 == 0 ? searcher.search(request).best.moves.front()
                                                    : moves[random.below(moves.size())]);
  }
  return judge(request.game).outcome;
}

TEST(Plugin, TheExampleWinsAGameOfEachKind) {
  EXPECT_EQ(play_with_example<Xiangqi>(), Outcome::RedWins);
  EXPECT_EQ(play_with_example<Chess>(), Outcome::WhiteWins);
}

TEST(Plugin, SeesThePositionItsTablesAndTheWindow) {
  const auto pos = test::position("3k5/9/9/9/9/9/9/R8/9/4K4 b");
  Evaluator<Xiangqi> evaluator;
  evaluator.reset(with_plugin<Xiangqi>(CHUHE_EXAMPLE_PLUGIN), pos, 0);
  EXPECT_EQ(evaluator.evaluate({&pos, 1}), -(950 + 2 * 3));
  EXPECT_EQ(evaluator.evaluate({&pos, 1}, -1, 0), -950 + 400);
}

TEST(Plugin, IsNotHeldAfterASearch) {
  Searcher<Xiangqi> searcher;
  Request<Xiangqi> request = to_depth(1);
  request.settings.evaluation = with_plugin<Xiangqi>(CHUHE_EXAMPLE_PLUGIN);
  searcher.search(request);
  EXPECT_EQ(request.settings.evaluation.plugin.use_count(), 1);
}

TEST(Plugin, CannotPassForAMateOrBreakALine) {
  const EvaluationSettings odd = with_plugin<Chess>(CHUHE_ODD_PLUGIN);
  EXPECT_EQ(evaluate(Position<Chess>::start(), odd), kMaxEvaluation);
  EXPECT_EQ(odd.plugin->name().find('\n'), std::string::npos);
}

TEST(Plugin, NamesEachKindOfFault) {
  using testing::HasSubstr;
  const test::Scratch scratch;
  const std::string whole = read_file(CHUHE_EXAMPLE_PLUGIN, 1 << 24).value();
  EXPECT_THAT(plugin_refusal(scratch.path("none.so")), HasSubstr("none.so: No such file"));
  EXPECT_THAT(plugin_refusal(scratch.write("text.so", std::string(99, 'x'))), HasSubstr("text.so: invalid ELF header"));
  EXPECT_THAT(plugin_refusal(scratch.write("cut.so", whole.substr(0, 5000))),
              HasSubstr("cut.so: the library is cut short"));
  EXPECT_THAT(plugin_refusal(CHUHE_ODD_PLUGIN), HasSubstr("is for 'chess', not for xiangqi"));
  EXPECT_THAT(plugin_refusal(CHUHE_NEWER_PLUGIN), HasSubstr("has version 2, and this program reads 1 to 1"));
}

}  // namespace
}  // namespace chuhe::engine
