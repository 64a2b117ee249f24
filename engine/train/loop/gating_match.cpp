#include "engine/train/loop/gating_match.h"

#include <atomic>
#include <thread>

#include "engine/train/data/play_game.h"
#include "engine/train/data/start_positions.h"

namespace chuhe::train {
namespace {

/// The SPRT is checked only after each round, so that it stops at the same game for any number of threads.
constexpr std::int64_t kPairsInRound = 32;
/// From a more unbalanced start, both networks would win with the better side.
constexpr engine::Score kMaxStartImbalance = 250;

rating::Sprt::Decision decision_of(const rating::Results& results) {
  const rating::Sprt test;
  return test.decide(test.log_likelihood_ratio(results.pairs));
}

/// One thread's two searchers. It plays pairs of games, with colours swapped.
template <Game G>
class PairPlayer {
 public:
  Result<> prepare(std::uint64_t nodes) {
    return challenger_.set_hash_size(tt_megabytes(nodes)).and_then([&] {
      return incumbent_.set_hash_size(tt_megabytes(nodes));
    });
  }

  rating::Results play_pair(const GatingPlan<G>& plan, std::int64_t number) {
    const Position<G> start = balanced_start(plan, number);
    rating::Results results;
    for (const Color color : kColors) {
      ByColor<Player<G>> sides{};
      sides[color] = {&challenger_, &plan.challenger};
      sides[~color] = {&incumbent_, &plan.incumbent};
      const Outcome outcome = play_game(start, sides, plan.nodes, false).outcome;
      ++(outcome == Outcome::Draw ? results.draws : outcome == win_for(color) ? results.wins : results.losses);
    }
    results.pairs[2 * results.wins + results.draws] = 1;
    return results;
  }

 private:
  Position<G> balanced_start(const GatingPlan<G>& plan, std::int64_t number) {
    Random random(mix_bits(~plan.seed) + number);
    incumbent_.clear();
    for (int attempt = 0;; ++attempt) {
      const Position<G> start = random_start(plan.masters, random);
      const engine::Request<G> request{.game = History<G>(start),
                                       .limits = {.nodes = plan.nodes},
                                       .settings = {.evaluation = plan.incumbent, .mate_solver = false}};
      if (attempt == 100 || std::abs(incumbent_.search(request).best.score) <= kMaxStartImbalance) return start;
    }
  }

  engine::Searcher<G> challenger_;
  engine::Searcher<G> incumbent_;
};

}  // namespace

bool passes_gating(const rating::Results& results) {
  const rating::Sprt::Decision decision = decision_of(results);
  if (decision != rating::Sprt::Decision::None) return decision == rating::Sprt::Decision::AcceptsH1;
  return rating::estimate(results).value_or(rating::Estimate()).los >= 0.95;
}

template <Game G>
Result<rating::Results> play_gating_match(const GatingPlan<G>& plan, rating::Results results,
                                          const std::function<Result<>(const rating::Results&)>& on_pairs) {
  std::vector<PairPlayer<G>> players(std::min<std::int64_t>(plan.threads, kPairsInRound));
  for (PairPlayer<G>& player : players)
    if (const Result<> ready = player.prepare(plan.nodes); !ready) return fail(ready.error());
  while (results.games() < plan.games && decision_of(results) == rating::Sprt::Decision::None) {
    std::atomic<std::int64_t> next = results.pair_count();
    const std::int64_t end = std::min(next + kPairsInRound, (plan.games + 1) / 2);
    std::vector<rating::Results> shares(players.size());
    std::vector<std::jthread> threads(players.size());
    for (std::size_t i = 0; i < players.size(); ++i)
      threads[i] = std::jthread([&, i] {
        for (std::int64_t pair = next++; pair < end; pair = next++) shares[i] += players[i].play_pair(plan, pair);
      });
    threads.clear();
    for (const rating::Results& share : shares) results += share;
    if (const Result<> reported = on_pairs(results); !reported) return fail(reported.error());
  }
  return results;
}

using OnPairs = std::function<Result<>(const rating::Results&)>;
template Result<rating::Results> play_gating_match(const GatingPlan<Xiangqi>&, rating::Results, const OnPairs&);
template Result<rating::Results> play_gating_match(const GatingPlan<Chess>&, rating::Results, const OnPairs&);

}  // namespace chuhe::train
