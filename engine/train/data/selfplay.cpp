#include "engine/train/data/selfplay.h"

#include <filesystem>
#include <mutex>
#include <unordered_set>

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "engine/train/data/distillation.h"
#include "engine/train/data/play_game.h"
#include "engine/train/data/start_positions.h"
#include "engine/train/gpu/device.h"
#include "engine/train/threads.h"

namespace chuhe::train {
namespace {

/// While the GPU plays one thread's shard, the others replay theirs and make new starts.
constexpr int kThreadsThatFeedGpu = 3;

template <Game G>
GameStart<G> game_start(const SelfPlayPlan<G>& plan, Random& random) {
  return {random_start(plan.masters, random), random.below(6) == 0};
}

template <Game G>
ScoredGame<G> play_numbered_game(const SelfPlayPlan<G>& plan, std::uint64_t number, engine::Searcher<G>& searcher) {
  Random random(mix_bits(plan.seed) + number);
  if (plan.distils) return labelled_walk(*plan.evaluation.network, plan.masters, random);
  const Player<G> both{&searcher, &plan.evaluation};
  return play_game<G>(game_start(plan, random), {both, both}, {plan.nodes});
}

/// The starts of a GPU's shard. It is so large that they would repeat, and the same start gives the same game.
template <Game G>
std::vector<GameStart<G>> different_starts(const SelfPlayPlan<G>& plan, std::uint64_t first, std::uint64_t end) {
  std::vector<GameStart<G>> starts;
  std::unordered_set<Key> seen;
  for (std::uint64_t number = first; number < end; ++number) {
    Random random(mix_bits(plan.seed) + number);
    GameStart<G> start = game_start(plan, random);
    for (int attempt = 0; attempt < 10 && !seen.insert(start.position.key()).second; ++attempt)
      start = game_start(plan, random);
    starts.push_back(start);
  }
  return starts;
}

template <Game G>
std::uint64_t settings_hash_of(const SelfPlayPlan<G>& plan) {
  std::uint64_t settings_hash = 0;
  if (plan.evaluation.network)
    for (const char byte : to_bytes(*plan.evaluation.network))
      settings_hash = mix_bits(settings_hash + std::uint8_t(byte));
  for (const std::uint64_t setting : {plan.seed, plan.distils ? 0 : plan.nodes, plan.games_per_shard})
    settings_hash = mix_bits(settings_hash + setting);
  if (plan.device) settings_hash = mix_bits(settings_hash);
  return hash_games<G>(settings_hash, plan.masters);
}

/// Hands the shards out to the threads, and counts the games.
template <Game G>
class SelfPlay {
 public:
  SelfPlay(const SelfPlayPlan<G>& plan, const std::function<void(const SelfPlayProgress&)>& on_game)
      : plan_(plan), settings_hash_(settings_hash_of(plan)), on_game_(on_game) {}

  Result<SelfPlayProgress> run() {
    on_threads(plan_.device ? kThreadsThatFeedGpu : plan_.threads, [this](int) { work(); });
    return progress_;
  }

 private:
  bool is_stopped() const { return failed_ || plan_.should_stop(); }

  void work() {
    engine::Searcher<G> searcher;
    Result<> state = searcher.set_hash_size(tt_megabytes(plan_.nodes));
    while (state && !is_stopped()) {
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
    if (first + writer->games() >= end) return {};
    if (plan_.device) return play_on_gpu(*writer, different_starts(plan_, first, end));
    Result<> written;
    for (std::uint64_t number = first + writer->games(); number < end && written && !is_stopped(); ++number)
      written = store(*writer, play_numbered_game(plan_, number, searcher));
    return written;
  }

  Result<> play_on_gpu(ShardWriter<G>& writer, std::span<const GameStart<G>> starts) {
    if constexpr (std::same_as<G, Xiangqi>) {
      const auto games =
          plan_.device->play(starts.subspan(writer.games()), int(plan_.nodes), [this] { return is_stopped(); });
      if (!games) return fail(games.error());
      for (const ScoredGame<G>& game : *games)
        if (Result<> written = store(writer, game); !written) return written;
    }
    return {};
  }

  Result<> store(ShardWriter<G>& writer, const ScoredGame<G>& game) {
    return writer.append(game).map([&] { add_progress(1, game.moves.size()); });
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
  if (error) return fail("{}: {}", printable(plan.folder), translate(error.message()));
  if (plan.device)
    if (const Result<> loaded = plan.device->load(*plan.evaluation.network); !loaded) return fail(loaded.error());
  return SelfPlay<G>(plan, on_game).run();
}

template Result<SelfPlayProgress> self_play(const SelfPlayPlan<Xiangqi>&,
                                            const std::function<void(const SelfPlayProgress&)>&);
template Result<SelfPlayProgress> self_play(const SelfPlayPlan<Chess>&,
                                            const std::function<void(const SelfPlayProgress&)>&);

}  // namespace chuhe::train
