#include "engine/train/loop/loop.h"

#include <filesystem>

#include "common/core/random.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/system/atomic_file.h"
#include "common/system/file_system.h"
#include "engine/train/data/selfplay.h"
#include "engine/train/gpu/device.h"
#include "engine/train/loop/background_play.h"
#include "engine/train/loop/gating_match.h"
#include "engine/train/nnue/trainer.h"

namespace chuhe::train {
namespace {

/// Small enough that every thread has a shard to fill until near the end.
constexpr std::int64_t kShardsInGeneration = 256;
/// The shares of the time left that a step may take. The match has the rest.
constexpr double kSelfPlayShare = 0.6;
constexpr double kTrainingShare = 0.4;
/// With less of the time limit left, a further generation could not learn or show enough.
constexpr double kLeastShareForGeneration = 0.25;
/// Enough to train on some and hold others out.
constexpr std::uint64_t kLeastGames = 300;
/// A match that the time limit cuts shorter than this promotes nothing.
constexpr std::int64_t kLeastGamesToPromote = 64;

/// Runs the generations, and saves each step so that it can be resumed.
template <Game G>
class Loop {
 public:
  Loop(const LoopPlan<G>& plan, const LoopListener& listener, GenerationStore& store)
      : plan_(plan), listener_(listener), store_(store) {}

  Result<std::optional<Generation>> run(const std::vector<Generation>& earlier) {
    if (const Result<> prepared = prepare_first_network(earlier.empty()); !prepared) return fail(prepared.error());
    std::optional<Generation> best;
    for (std::int64_t number = 1;; ++number) {
      const std::int64_t parent = best ? best->number : 0;
      Generation generation =
          number <= std::ssize(earlier) ? earlier[number - 1] : Generation{number, parent, plan_.settings};
      if (!generation.promoted) {
        if (const Result<> written = write_best_network(parent); !written) return fail(written.error());
        if (number > plan_.generations || Clock::now() >= deadline_) return best;
        if (const Result<> done = run_generation(generation); !done) return fail(done.error());
        if (!generation.promoted) return best;
        has_finished_one_ = true;
      }
      if (generation.promoted == true) best = generation;
    }
  }

 private:
  using NetworkPointer = std::shared_ptr<const engine::Network>;
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  using Deadline = std::chrono::time_point<Clock, Seconds>;

  Seconds time_left() const { return deadline_ - Clock::now(); }

  std::string network_path(std::int64_t number) const { return fmt::format("{}/{:04}.net", plan_.folder, number); }
  std::string data_path(std::int64_t number) const { return fmt::format("{}/data/{:04}", plan_.folder, number); }
  std::string spare_path(std::int64_t number) const { return data_path(number) + "-spare"; }
  static std::uint64_t seed_of(const Generation& generation) {
    return mix_bits(generation.settings.seed) % 1'000'000'000'000 + generation.number;
  }

  Result<NetworkPointer> load(std::int64_t number) const {
    return engine::load_network<G>(network_path(number)).map([](engine::Network network) {
      return std::make_shared<const engine::Network>(std::move(network));
    });
  }

  Result<> prepare_first_network(bool is_new) const {
    if (is_new)
      return write_file_atomically(network_path(0),
                                   to_bytes(plan_.first ? *plan_.first : *engine::embedded_network<G>()));
    if (!plan_.first) return {};
    return load(0).and_then([&](const NetworkPointer& first) -> Result<> {
      if (to_bytes(*first) == to_bytes(*plan_.first)) return {};
      return fail("{}: this loop began with another network; leave --from out, or choose another folder",
                  printable(plan_.folder));
    });
  }

  Result<> write_best_network(std::int64_t best) const {
    return load(best).and_then([&](const NetworkPointer& network) {
      return write_file_atomically(plan_.folder + "/best.net", to_bytes(*network));
    });
  }

  /// Leaves the generation unfinished if the time runs out.
  Result<> run_generation(Generation& generation) {
    if (generation.settings.masters_hash != plan_.settings.masters_hash)
      return fail("{0}: generation {1} began with other --masters; finish it that way, with --generations {1}",
                  printable(plan_.folder), generation.number);
    if (generation.positions == 0 && generation.settings.on_gpu && !plan_.device)
      return fail("{0}: generation {1} began with --gpu; finish it that way, with --generations {1}",
                  printable(plan_.folder), generation.number);
    const Result<NetworkPointer> parent = load(generation.parent).and_then([&](const NetworkPointer& network) {
      return check_width_for_gpu(generation, *network).and_then([&] { return store_.save(generation); }).map([&] {
        return network;
      });
    });
    if (!parent) return fail(parent.error());
    const auto beside = [&](bool on_gpu) { return spare_play(generation, *parent, on_gpu); };

    if (generation.positions == 0) {
      Result<> done =
          with_background_play(beside(!generation.settings.on_gpu), [&] { return generate_data(generation, *parent); });
      if (!done || Clock::now() >= deadline_) return done;
      const Clock::time_point before = Clock::now();
      Samples<G> samples = read_window(generation);
      // Training takes longer than reading. A run that has no time for it, or too few games, leaves it to the next.
      if (time_left() < 2 * (Clock::now() - before) || (samples.games < kLeastGames && plan_.time_limit < kNoTimeLimit))
        return {};
      done =
          with_background_play(beside(false), [&] { return train_network(generation, *parent, std::move(samples)); });
      if (!done) return done;
    }
    return load(generation.number)
        .and_then([&](const NetworkPointer& network) {
          return with_background_play(beside(true), [&] { return gate(generation, network, *parent); });
        })
        .and_then([&] { return listener_.on_generation(generation); });
  }

  /// The GPU has to play with the network that a generation makes, too.
  Result<> check_width_for_gpu(const Generation& generation, const engine::Network& parent) const {
    if (!plan_.device || generation.positions > 0) return {};
    return plan_.device->check_width(std::max(generation.settings.training.width.value_or(0), parent.width));
  }

  SelfPlayPlan<G> self_play_plan(const Generation& generation, const NetworkPointer& parent, bool on_gpu) const {
    const GenerationSettings& settings = generation.settings;
    const std::int64_t shard_games = std::clamp<std::int64_t>(settings.games / kShardsInGeneration, 50, 1000);
    return {.folder = data_path(generation.number),
            .seed = seed_of(generation),
            .games = std::uint64_t(settings.games),
            .games_per_shard = std::uint64_t(on_gpu ? std::min(settings.games, kMostGamesInShard) : shard_games),
            .nodes = std::uint64_t(settings.nodes),
            .threads = plan_.threads,
            .evaluation = {.network = parent},
            .masters = plan_.masters,
            .device = on_gpu ? plan_.device : nullptr};
  }

  /// Further games for the GPU or the processor, while the other one has the loop's work. Later generations train on
  /// them. None if there is no such idle side.
  std::optional<SelfPlayPlan<G>> spare_play(const Generation& generation, const NetworkPointer& parent,
                                            bool on_gpu) const {
    if (!plan_.device || plan_.threads == 1) return std::nullopt;
    SelfPlayPlan<G> plan = self_play_plan(generation, parent, on_gpu);
    plan.seed = mix_bits(plan.seed * 2 + int(on_gpu));
    plan.threads = plan_.threads - 1;  // one feeds the GPU
    plan.folder = spare_path(generation.number);
    return plan;
  }

  Result<> generate_data(const Generation& generation, const NetworkPointer& parent) const {
    SelfPlayPlan<G> plan = self_play_plan(generation, parent, generation.settings.on_gpu);
    // What is too short for a whole generation goes into games for the next run.
    const bool only_plays = has_finished_one_ && time_left() < kLeastShareForGeneration * plan_.time_limit;
    if (only_plays) plan.games = std::uint64_t{1} << 60;
    const Deadline end = Clock::now() + (only_plays ? 1 : kSelfPlayShare) * time_left();
    std::atomic<std::uint64_t> games = 0;
    // A GPU hands its games in when it is stopped, so they cannot be counted before.
    plan.should_stop = [&] { return Clock::now() >= (plan.device || games >= kLeastGames ? end : deadline_); };
    const auto on_game = [&](const SelfPlayProgress& count) {
      games = count.games;
      listener_.on_progress([&] {
        return tr("generation {}: game {} of {}", generation.number, count.games, generation.settings.games);
      });
    };
    return self_play(plan, on_game).map([](const SelfPlayProgress&) {});
  }

  Samples<G> read_window(const Generation& generation) const {
    std::vector<std::string> folders;
    const std::int64_t before = std::max<std::int64_t>(generation.number - generation.settings.window, 0);
    for (std::int64_t number = generation.number; number > before; --number)
      for (const std::string& folder : {data_path(number), spare_path(number)})
        if (holds_shards(folder)) folders.push_back(folder);
    Samples<G> samples = read_samples<G>(folders, plan_.threads);
    for (const Error& reject : samples.rejects) listener_.on_reject(reject);
    return samples;
  }

  Result<> train_network(Generation& generation, const NetworkPointer& parent, Samples<G> samples) {
    const TrainingPlan plan{.start = parent,
                            .options = generation.settings.training,
                            .seed = seed_of(generation),
                            .threads = plan_.threads,
                            .on_gpu = plan_.trains_on_gpu,
                            .time_limit = kTrainingShare * time_left()};
    return train(std::move(samples), plan, [&](const EpochReport& report, const engine::Network& network) -> Result<> {
      listener_.on_progress([&] { return tr("generation {}: epoch {}", generation.number, report.epoch + 1); });
      (report.epoch == 0 ? generation.loss_before : generation.loss_after) = report.held_out_loss;
      if (!report.is_last) return {};
      generation.positions = std::int64_t(report.positions);
      return write_file_atomically(network_path(generation.number), to_bytes(network)).and_then([&] {
        return store_.save(generation);
      });
    });
  }

  Result<> gate(Generation& generation, const NetworkPointer& network, const NetworkPointer& parent) {
    const GatingPlan<G> plan{.challenger = {.network = network},
                             .incumbent = {.network = parent},
                             .seed = seed_of(generation),
                             .games = generation.settings.match_games,
                             .nodes = std::uint64_t(generation.settings.match_nodes),
                             .threads = plan_.threads,
                             .masters = plan_.masters,
                             .should_stop = [&] { return Clock::now() >= deadline_; }};
    const auto on_pairs = [&](const rating::Results& results) {
      listener_.on_progress([&] {
        return tr("generation {}: match {}-{}-{}", generation.number, results.wins, results.draws, results.losses);
      });
      generation.results = results;
      return store_.save(generation);
    };
    return play_gating_match(plan, generation.results, on_pairs).and_then([&](const rating::Results& results) {
      generation.results = results;
      if (is_gating_over(results, plan.games) || (results.games() >= kLeastGamesToPromote && passes_gating(results)))
        generation.promoted = passes_gating(results);
      return store_.save(generation);
    });
  }

  const LoopPlan<G>& plan_;
  const LoopListener& listener_;
  GenerationStore& store_;
  const Deadline deadline_ = Clock::now() + plan_.time_limit;
  bool has_finished_one_ = false;  // in this run
};

}  // namespace

template <Game G>
Result<std::optional<Generation>> run_loop(const LoopPlan<G>& plan, const LoopListener& listener) {
  const std::string database = fmt::format("{}/{}", plan.folder, kLoopDatabase);
  std::error_code error;
  std::filesystem::create_directories(plan.folder, error);
  if (error) return fail("{}: {}", printable(plan.folder), translate(error.message()));
  const Result<std::optional<FolderLock>> lock = FolderLock::try_acquire(plan.folder);
  if (!lock) return fail(lock.error());
  if (!lock->has_value()) return fail("{}: another loop is running in it", printable(plan.folder));
  if (!std::filesystem::exists(database, error))
    for (const auto& file : std::filesystem::directory_iterator(plan.folder, error))
      if (file.path().extension() == ".net")
        return fail("{}: the loop could write over it; give it a folder of its own", printable(file.path().string()));

  Result<GenerationStore> store = GenerationStore::open(database, store::Access::Create);
  if (!store) return fail(store.error());
  return store->set_game(G::kName).and_then([&] { return store->load(); }).and_then([&](const auto& earlier) {
    return Loop<G>(plan, listener, *store).run(earlier);
  });
}

template Result<std::optional<Generation>> run_loop(const LoopPlan<Xiangqi>&, const LoopListener&);
template Result<std::optional<Generation>> run_loop(const LoopPlan<Chess>&, const LoopListener&);

}  // namespace chuhe::train
