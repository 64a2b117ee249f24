#include <benchmark/benchmark.h>

#include "common/rules/judge.h"
#include "common/rules/perft.h"
#include "engine/search/searcher.h"
#include "tests/support/positions.h"

namespace chuhe {
namespace {

/// Times `work` on each of many positions in turn, so that branches are no easier to predict than in a search.
template <class Work>
void over_positions(benchmark::State& state, Work work) {
  const auto positions = test::sample_positions(4096);
  std::size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(work(positions[next++ % 4096]));
}

template <Game G>
void Perft4(benchmark::State& state) {
  std::int64_t leaves = 0;
  for ([[maybe_unused]] auto iteration : state) leaves += std::int64_t(perft(Position<G>::start(), 4));
  state.SetItemsProcessed(leaves);
}
BENCHMARK(Perft4<Xiangqi>);
BENCHMARK(Perft4<Chess>);

void LegalMoves(benchmark::State& state) {
  over_positions(state, [](const auto& pos) { return pos.legal_moves().size(); });
}
BENCHMARK(LegalMoves);

void CapturesWithSee(benchmark::State& state) {
  over_positions(state, [](const auto& pos) {
    MoveList<Xiangqi> captures;
    pos.add_captures(captures);
    return std::count_if(captures.begin(), captures.end(), [&](auto move) { return pos.see_at_least(move, 0); });
  });
}
BENCHMARK(CapturesWithSee);

void HceEvaluation(benchmark::State& state) {
  over_positions(state, [](const auto& pos) { return engine::evaluate_hce(pos); });
}
BENCHMARK(HceEvaluation);

void NetworkMoveAndEvaluation(benchmark::State& state) {
  const engine::Kernels* kernels = engine::available_kernels()[state.range()];
  state.SetLabel(kernels->name);
  const auto game = test::game("", "h2e2");
  engine::Evaluator<Xiangqi> evaluator;
  evaluator.reset({engine::embedded_network<Xiangqi>(), kernels}, game.at(0), 1);
  for ([[maybe_unused]] auto iteration : state) {
    evaluator.follow(game.since(0));
    benchmark::DoNotOptimize(evaluator.evaluate(game.since(0)));
  }
}
BENCHMARK(NetworkMoveAndEvaluation)->DenseRange(0, int(engine::available_kernels().size()) - 1);

void JudgeChase(benchmark::State& state) {
  const auto game = test::game("4k4/9/c8/9/9/1R7/9/9/9/3K5 w", "b4a4 a7b7 a4b4 b7a7");
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(Xiangqi::Rules().judge_cycle(game.since(0)));
}
BENCHMARK(JudgeChase);

void Search(benchmark::State& state) {
  engine::Searcher<Xiangqi> searcher;
  engine::Request<Xiangqi> request;
  request.limits.nodes = 1'000'000;
  request.settings.evaluation.network = engine::embedded_network<Xiangqi>();
  std::int64_t nodes = 0;
  for ([[maybe_unused]] auto iteration : state) {
    searcher.clear();
    nodes += std::int64_t(searcher.search(request).progress.nodes);
  }
  state.SetItemsProcessed(nodes);
}
BENCHMARK(Search)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace chuhe

BENCHMARK_MAIN();
