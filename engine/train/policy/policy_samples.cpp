#include "engine/train/policy/policy_samples.h"

#include <atomic>
#include <deque>

#include "engine/train/data/play_game.h"
#include "engine/train/data/start_positions.h"
#include "engine/train/threads.h"

namespace chuhe::train {
namespace {

using engine::PolicySample;

/// Picks nodes at random: deep ones more often, since there are fewer of them.
class RandomSampler : public engine::PolicySampler {
 public:
  RandomSampler(Random& random, std::uint64_t nodes) : random_(random), nodes_(nodes) {}

  PolicySample* sample(int depth) override {
    // Longer searches are sampled more thinly, so that a game takes about the same memory.
    const std::uint64_t weight = std::clamp(depth - 1, 1, 4);
    return random_.below(nodes_ / 4 + 1) < 40 * weight ? &samples_.emplace_back() : nullptr;
  }

  std::vector<PolicySample> take() {
    std::vector<PolicySample> taken;
    for (PolicySample& sample : samples_)
      if (!sample.moves.empty()) taken.emplace_back(std::move(sample)).moves.shrink_to_fit();
    return taken;
  }

 private:
  Random& random_;
  std::uint64_t nodes_;
  std::deque<PolicySample> samples_;  // a node's sample must stay in place while those below it are added
};

std::vector<PolicySample> sample_game(const PolicyPlan& plan, std::uint64_t number,
                                      engine::Searcher<Xiangqi>& searcher) {
  Random random(mix_bits(plan.seed) + number);
  RandomSampler sampler(random, plan.nodes);
  const Player<Xiangqi> both{&searcher, &plan.evaluation, &sampler};
  play_game<Xiangqi>({random_start(plan.masters, random)}, {both, both}, {plan.nodes});
  return sampler.take();
}

}  // namespace

Result<PolicySamples> sample_searches(const PolicyPlan& plan, const std::function<void(std::uint64_t)>& on_game) {
  std::vector<engine::Searcher<Xiangqi>> searchers(plan.threads);
  for (auto& searcher : searchers)
    if (const Result<> sized = searcher.set_hash_size(tt_megabytes(plan.nodes)); !sized) return fail(sized.error());

  std::vector<std::vector<PolicySample>> games(plan.games);
  std::atomic<std::uint64_t> next = 0;
  std::uint64_t done = 0;
  std::mutex mutex;
  on_threads(plan.threads, [&](int thread) {
    for (std::uint64_t number = next++; number < plan.games; number = next++) {
      games[number] = sample_game(plan, number, searchers[thread]);
      const std::lock_guard lock(mutex);
      on_game(++done);
    }
  });

  PolicySamples samples;
  for (std::size_t number = 0; number < games.size(); ++number)
    std::ranges::move(std::exchange(games[number], {}),
                      std::back_inserter(number % 20 == 1 ? samples.held_out : samples.training));
  return samples;
}

}  // namespace chuhe::train
