#include "engine/train/loop/loop.h"

#include <filesystem>

#include "common/core/random.h"
#include "common/core/strings.h"
#include "common/system/atomic_file.h"
#include "common/system/file_system.h"
#include "engine/train/data/selfplay.h"
#include "engine/train/loop/gating_match.h"
#include "engine/train/nnue/trainer.h"

namespace chuhe::train {
namespace {

/// Small enough that every thread has a shard to fill until near the end.
constexpr std::int64_t kShardsInGeneration = 256;

/// Runs the generations, and saves each step so that it can be resumed.
template <Game G>
class Loop {
 public:
  Loop(const LoopPlan<G>& plan, const LoopListener& listener, GenerationStore& store)
      : plan_(plan), listener_(listener), store_(store) {}

  Result<> run(const std::vector<Generation>& earlier) {
    if (Result<> prepared = prepare_first_network(earlier.empty()); !prepared) return prepared;
    std::int64_t best = 0;
    for (std::int64_t number = 1;; ++number) {
      Generation generation =
          number <= std::ssize(earlier) ? earlier[number - 1] : Generation{number, best, plan_.settings};
      if (!generation.promoted) {
        if (Result<> written = write_best_network(best); !written) return written;
        if (number > plan_.generations) return {};
        if (Result<> done = run_generation(generation); !done) return done;
      }
      if (generation.promoted == true) best = number;
    }
  }

 private:
  using NetworkPointer = std::shared_ptr<const engine::Network>;

  std::string network_path(std::int64_t number) const { return fmt::format("{}/{:04}.net", plan_.folder, number); }
  std::string data_path(std::int64_t number) const { return fmt::format("{}/data/{:04}", plan_.folder, number); }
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

  Result<> run_generation(Generation& generation) {
    if (generation.settings.masters_hash != plan_.settings.masters_hash)
      return fail("{0}: generation {1} began with other --masters; finish it with those, and --generations {1}",
                  printable(plan_.folder), generation.number);
    const Result<NetworkPointer> parent = store_.save(generation).and_then([&] { return load(generation.parent); });
    if (!parent) return fail(parent.error());
    if (generation.positions == 0) {
      if (Result<> played = generate_data(generation, *parent); !played) return played;
      if (Result<> trained = train_network(generation, *parent); !trained) return trained;
    }
    return load(generation.number)
        .and_then([&](const NetworkPointer& network) { return gate(generation, network, *parent); })
        .and_then([&] { return listener_.on_generation(generation); });
  }

  Result<> generate_data(const Generation& generation, const NetworkPointer& parent) const {
    const SelfPlayPlan<G> plan{.folder = data_path(generation.number),
                               .seed = seed_of(generation),
                               .games = std::uint64_t(generation.settings.games),
                               .games_per_shard = std::uint64_t(
                                   std::clamp<std::int64_t>(generation.settings.games / kShardsInGeneration, 50, 1000)),
                               .nodes = std::uint64_t(generation.settings.nodes),
                               .threads = plan_.threads,
                               .evaluation = {.network = parent},
                               .masters = plan_.masters};
    const auto on_game = [&](const SelfPlayProgress& count) {
      listener_.on_progress(
          [&] { return fmt::format("generation {}: game {} of {}", generation.number, count.games, plan.games); });
    };
    return self_play(plan, on_game).map([](const SelfPlayProgress&) {});
  }

  Result<> train_network(Generation& generation, const NetworkPointer& parent) {
    const GenerationSettings& settings = generation.settings;
    std::vector<std::string> folders;
    for (std::int64_t number = generation.number; number > 0 && number > generation.number - settings.window; --number)
      if (std::error_code ignored; std::filesystem::exists(data_path(number), ignored))
        folders.push_back(data_path(number));
    Samples<G> samples = read_samples<G>(folders);
    for (const Error& reject : samples.rejects) listener_.on_reject(reject);
    const std::int64_t positions = std::ssize(samples.training);
    const TrainingPlan plan{.start = parent,
                            .epochs = int(settings.epochs),
                            .batch_size = int(settings.batch),
                            .learning_rate = settings.rate,
                            .weight_decay = settings.decay,
                            .result_share = settings.result_share,
                            .seed = seed_of(generation),
                            .threads = plan_.threads};
    return train(std::move(samples), plan, [&](const EpochReport& report, const engine::Network& network) -> Result<> {
      listener_.on_progress(
          [&] { return fmt::format("generation {}: epoch {} of {}", generation.number, report.epoch, plan.epochs); });
      (report.epoch == 0 ? generation.loss_before : generation.loss_after) = report.held_out_loss;
      if (report.epoch < plan.epochs) return {};
      generation.positions = positions;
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
                             .masters = plan_.masters};
    const auto on_pairs = [&](const rating::Results& results) {
      listener_.on_progress([&] {
        return fmt::format("generation {}: match {}-{}-{}", generation.number, results.wins, results.draws,
                           results.losses);
      });
      generation.results = results;
      return store_.save(generation);
    };
    return play_gating_match(plan, generation.results, on_pairs).and_then([&](const rating::Results& results) {
      generation.promoted = passes_gating(results);
      return store_.save(generation);
    });
  }

  const LoopPlan<G>& plan_;
  const LoopListener& listener_;
  GenerationStore& store_;
};

}  // namespace

template <Game G>
Result<> run_loop(const LoopPlan<G>& plan, const LoopListener& listener) {
  const std::string database = fmt::format("{}/{}", plan.folder, kLoopDatabase);
  std::error_code error;
  std::filesystem::create_directories(plan.folder, error);
  if (error) return fail("{}: {}", printable(plan.folder), error.message());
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

template Result<> run_loop(const LoopPlan<Xiangqi>&, const LoopListener&);
template Result<> run_loop(const LoopPlan<Chess>&, const LoopListener&);

}  // namespace chuhe::train
