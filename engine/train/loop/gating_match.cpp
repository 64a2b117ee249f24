#include "engine/train/loop/gating_match.h"

#include <atomic>
#include <thread>

#include "engine/train/data/play_out.h"
#include "engine/train/data/start_positions.h"

namespace chuhe::train {
namespace {

/// The test looks at the results after each round, so that it stops at the same game for any number of threads.
constexpr std::int64_t kPairsInRound = 32;
/// From a more lopsided start, each side wins its game.
constexpr engine::Score kMostLopsided = 250;

rating::Sprt::Decision decision_of(const rating::Results& results) {
  const rating::Sprt test;
  return test.decide(test.log_likelihood_ratio(results.pairs));
}

template <Game G>
class DuelBoard {
 public:
  Result<> prepare(std::uint64_t nodes) {
    return challenger_.set_table_size(table_megabytes(nodes)).and_then([&] {
      return holder_.set_table_size(table_megabytes(nodes));
    });
  }

  rating::Results play_pair(const DuelPlan<G>& plan, std::int64_t number) {
    const Position<G> start = level_start(plan, number);
    rating::Results results;
    for (const Color color : kColors) {
      ByColor<Contestant<G>> sides{};
      sides[color] = {&challenger_, &plan.challenger};
      sides[~color] = {&holder_, &plan.holder};
      const Outcome outcome = play_out(start, sides, plan.nodes, false).outcome;
      ++(outcome == Outcome::Draw ? results.draws : outcome == win_for(color) ? results.wins : results.losses);
    }
    results.pairs[2 * results.wins + results.draws] = 1;
    return results;
  }

 private:
  Position<G> level_start(const DuelPlan<G>& plan, std::int64_t number) {
    Random random(mix_bits(~plan.seed) + number);
    holder_.clear();
    for (int attempt = 0;; ++attempt) {
      const Position<G> start = random_start(plan.masters, random);
      const engine::Request<G> request{.game = History<G>(start),
                                       .limits = {.nodes = plan.nodes},
                                       .settings = {.evaluation = plan.holder, .mate_solver = false}};
      if (attempt == 100 || std::abs(holder_.search(request).best.score) <= kMostLopsided) return start;
    }
  }

  engine::Searcher<G> challenger_;
  engine::Searcher<G> holder_;
};

}  // namespace

bool wins_duel(const rating::Results& results) {
  const rating::Sprt::Decision decision = decision_of(results);
  if (decision != rating::Sprt::Decision::None) return decision == rating::Sprt::Decision::AcceptsElo1;
  return rating::estimate(results).value_or(rating::Estimate()).superiority >= 0.95;
}

template <Game G>
Result<rating::Results> duel(const DuelPlan<G>& plan, rating::Results results,
                             const std::function<Result<>(const rating::Results&)>& on_pairs) {
  std::vector<DuelBoard<G>> boards(std::min<std::int64_t>(plan.threads, kPairsInRound));
  for (DuelBoard<G>& board : boards)
    if (const Result<> ready = board.prepare(plan.nodes); !ready) return fail(ready.error());
  while (results.games() < plan.games && decision_of(results) == rating::Sprt::Decision::None) {
    std::atomic<std::int64_t> next = results.pair_count();
    const std::int64_t end = std::min(next + kPairsInRound, (plan.games + 1) / 2);
    std::vector<rating::Results> shares(boards.size());
    std::vector<std::jthread> threads(boards.size());
    for (std::size_t i = 0; i < boards.size(); ++i)
      threads[i] = std::jthread([&, i] {
        for (std::int64_t pair = next++; pair < end; pair = next++) shares[i] += boards[i].play_pair(plan, pair);
      });
    threads.clear();
    for (const rating::Results& share : shares) results += share;
    if (const Result<> noted = on_pairs(results); !noted) return fail(noted.error());
  }
  return results;
}

using OnPairs = std::function<Result<>(const rating::Results&)>;
template Result<rating::Results> duel(const DuelPlan<Xiangqi>&, rating::Results, const OnPairs&);
template Result<rating::Results> duel(const DuelPlan<Chess>&, rating::Results, const OnPairs&);

}  // namespace chuhe::train
