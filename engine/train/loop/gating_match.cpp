#include "engine/train/loop/gating_match.h"

#include <map>
#include <mutex>

#include "engine/train/data/play_game.h"
#include "engine/train/data/start_positions.h"
#include "engine/train/nnue/model.h"
#include "engine/train/threads.h"

namespace chuhe::train {
namespace {

/// The SPRT is checked only after each round, so that it stops at the same game for any number of threads.
constexpr std::int64_t kPairsInRound = 32;
/// Starts that the better side wins about half the time tell the most. Level ones are mostly drawn, and from worse ones
/// both networks would win.
constexpr engine::Score kLeastStartImbalance = 100;
constexpr engine::Score kMostStartImbalance = 250;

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
    const Position<G> start = unbalanced_start(plan, number);
    rating::Results results;
    for (const Color color : kColors) {
      ByColor<Player<G>> sides{};
      sides[color] = {&challenger_, &plan.challenger};
      sides[~color] = {&incumbent_, &plan.incumbent};
      const Outcome outcome =
          play_game<G>({start}, sides, {plan.nodes, needs_clock(plan.challenger, plan.incumbent)}).outcome;
      ++(outcome == Outcome::Draw ? results.draws : outcome == win_for(color) ? results.wins : results.losses);
    }
    results.pairs[2 * results.wins + results.draws] = 1;
    return results;
  }

 private:
  Position<G> unbalanced_start(const GatingPlan<G>& plan, std::int64_t number) {
    Random random(mix_bits(~plan.seed) + number);
    incumbent_.clear();
    for (int attempt = 0;; ++attempt) {
      const Position<G> start = random_start(plan.masters, random);
      const engine::Request<G> request{.game = History<G>(start),
                                       .limits = {.nodes = plan.nodes},
                                       .settings = {.evaluation = plan.incumbent, .mate_solver = false}};
      const int imbalance = std::abs(incumbent_.search(request).best.score);
      if (attempt == 100 || (imbalance >= kLeastStartImbalance && imbalance <= kMostStartImbalance)) return start;
    }
  }

  engine::Searcher<G> challenger_;
  engine::Searcher<G> incumbent_;
};

/// Hands out the pairs, and counts their results in order. So no thread waits for the end of a round.
template <Game G>
class Scoreboard {
 public:
  using Listener = std::function<Result<>(const rating::Results&)>;

  Scoreboard(const GatingPlan<G>& plan, const rating::Results& results, const Listener& on_pairs)
      : plan_(plan),
        on_pairs_(on_pairs),
        results_(results),
        next_(results.pair_count()),
        over_(is_gating_over(results, plan.games)) {}

  /// None once there is nothing left to play.
  std::optional<std::int64_t> take_pair() {
    const std::lock_guard lock(mutex_);
    if (over_ || 2 * next_ >= plan_.games || plan_.should_stop()) return std::nullopt;
    return next_++;
  }

  void add(std::int64_t pair, const rating::Results& result) {
    const std::lock_guard lock(mutex_);
    waiting_[pair] = result;
    while (!over_ && waiting_.contains(results_.pair_count())) {
      results_ += waiting_.extract(results_.pair_count()).mapped();
      if (results_.pair_count() % kPairsInRound != 0 && results_.games() < plan_.games) continue;
      state_ = on_pairs_(results_);
      over_ = !state_ || is_gating_over(results_, plan_.games);
    }
  }

  Result<rating::Results> results() const {
    return state_.map([&] { return results_; });
  }

 private:
  const GatingPlan<G>& plan_;
  const Listener& on_pairs_;
  std::mutex mutex_;
  rating::Results results_;
  std::map<std::int64_t, rating::Results> waiting_;  // for an earlier pair to end
  std::int64_t next_;
  bool over_;
  Result<> state_;
};

}  // namespace

bool needs_clock(const engine::EvaluationSettings& challenger, const engine::EvaluationSettings& incumbent) {
  return challenger.network && incumbent.network && Layout::of(*challenger.network) != Layout::of(*incumbent.network);
}

bool is_gating_over(const rating::Results& results, std::int64_t most_games) {
  return results.games() >= most_games || decision_of(results) != rating::Sprt::Decision::None;
}

bool passes_gating(const rating::Results& results) {
  const rating::Sprt::Decision decision = decision_of(results);
  if (decision != rating::Sprt::Decision::None) return decision == rating::Sprt::Decision::AcceptsH1;
  return rating::estimate(results).value_or(rating::Estimate()).los >= 0.95;
}

template <Game G>
Result<rating::Results> play_gating_match(const GatingPlan<G>& plan, rating::Results results,
                                          const std::function<Result<>(const rating::Results&)>& on_pairs) {
  std::vector<PairPlayer<G>> players(std::min<std::int64_t>(plan.threads, (plan.games + 1) / 2));
  for (PairPlayer<G>& player : players)
    if (const Result<> ready = player.prepare(plan.nodes); !ready) return fail(ready.error());
  Scoreboard<G> board(plan, results, on_pairs);
  on_threads(int(players.size()), [&](int thread) {
    while (const std::optional<std::int64_t> pair = board.take_pair())
      board.add(*pair, players[thread].play_pair(plan, *pair));
  });
  return board.results();
}

using OnPairs = std::function<Result<>(const rating::Results&)>;
template Result<rating::Results> play_gating_match(const GatingPlan<Xiangqi>&, rating::Results, const OnPairs&);
template Result<rating::Results> play_gating_match(const GatingPlan<Chess>&, rating::Results, const OnPairs&);

}  // namespace chuhe::train
