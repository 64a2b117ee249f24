#include "engine/train/data/selfplay.h"

#include <filesystem>
#include <mutex>
#include <thread>

#include "common/core/strings.h"
#include "engine/train/data/play_game.h"
#include "engine/train/data/start_positions.h"

namespace chuhe::train {
namespace {

template <Game G>
ScoredGame<G> play_numbered_game(const SelfPlayPlan<G>& plan, std::uint64_t number, engine::Searcher<G>& searcher) {
  Random random(mix_bits(plan.seed) + number);
  const Position<G> start = random_start(plan.masters, random);
  const Player<G> both{&searcher, &plan.evaluation};
  return play_game<G>(start, {both, both}, plan.nodes, random.below(6) == 0);
}

template <Game G>
std::uint64_t settings_hash_of(const SelfPlayPlan<G>& plan) {
  std::uint64_t settings_hash = 0;
  if (plan.evaluation.network)
    for (const char byte : to_bytes(*plan.evaluation.network))
      settings_hash = mix_bits(settings_hash + std::uint8_t(byte));
  for (const std::uint64_t setting : {plan.seed, plan.nodes, plan.games_per_shard})
    settings_hash = mix_bits(settings_hash + setting);
  return hash_games<G>(settings_hash, plan.masters);
}

/// Hands the shards out to the threads, and counts the games.
template <Game G>
class SelfPlay {
 public:
  SelfPlay(const SelfPlayPlan<G>& plan, const std::function<void(const SelfPlayProgress&)>& on_game)
      : plan_(plan), settings_hash_(settings_hash_of(plan)), on_game_(on_game) {}

  Result<SelfPlayProgress> run() {
    std::vector<std::jthread> threads(plan_.threads);
    for (std::jthread& thread : threads) thread = std::jthread([this] { work(); });
    threads.clear();
    return progress_;
  }

 private:
  void work() {
    engine::Searcher<G> searcher;
    Result<> state = searcher.set_hash_size(tt_megabytes(plan_.nodes));
    while (state && !failed_) {
      const std::uint64_t shard = next_shard_++;
      if (shard * plan_.games_per_shard >= plan_.games) return;
      state = fill_shard(shard, searcher);
    }
    const std::lock_guard lock(mutex_);
    if (!state && !failed_.exchange(true)) progress_ = fail(state.error());
  }

  Result<> fill_shard(std::uint64_t shard, engine::Searcher<G>& searcher) {
    const std::string path = fmt::format("{}/seed{}-{:06}{}", plan_.folder, plan_.seed, shard, kShardExtension);
    Result<ShardWriter<G>> writer = ShardWriter<G>::open(path, settings_hash_);
    if (!writer) return fail(writer.error());
    add_progress(writer->games(), 0);
    const std::uint64_t first = shard * plan_.games_per_shard;
    const std::uint64_t end = std::min(first + plan_.games_per_shard, plan_.games);
    for (std::uint64_t number = first + writer->games(); number < end && !failed_; ++number) {
      const ScoredGame<G> game = play_numbered_game(plan_, number, searcher);
      if (Result<> written = writer->append(game); !written) return written;
      add_progress(1, game.moves.size());
    }
    return {};
  }

  void add_progress(std::uint64_t games, std::uint64_t positions) {
    const std::lock_guard lock(mutex_);
    if (!progress_) return;
    progress_->games += games;
    progress_->positions += positions;
    on_game_(*progress_);
  }

  const SelfPlayPlan<G>& plan_;
  const std::uint64_t settings_hash_;
  const std::function<void(const SelfPlayProgress&)>& on_game_;
  std::atomic<std::uint64_t> next_shard_ = 0;
  std::atomic<bool> failed_ = false;
  std::mutex mutex_;
  Result<SelfPlayProgress> progress_;
};

}  // namespace

template <Game G>
Result<SelfPlayProgress> self_play(const SelfPlayPlan<G>& plan,
                                   const std::function<void(const SelfPlayProgress&)>& on_game) {
  std::error_code error;
  std::filesystem::create_directories(plan.folder, error);
  if (error) return fail("{}: {}", printable(plan.folder), error.message());
  return SelfPlay<G>(plan, on_game).run();
}

template Result<SelfPlayProgress> self_play(const SelfPlayPlan<Xiangqi>&,
                                            const std::function<void(const SelfPlayProgress&)>&);
template Result<SelfPlayProgress> self_play(const SelfPlayPlan<Chess>&,
                                            const std::function<void(const SelfPlayProgress&)>&);

}  // namespace chuhe::train
