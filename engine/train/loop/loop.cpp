#include "engine/train/loop/loop.h"

#include <filesystem>

#include <sys/file.h>

#include "common/core/random.h"
#include "common/core/strings.h"
#include "common/system/atomic_file.h"
#include "engine/train/data/selfplay.h"
#include "engine/train/loop/gating_match.h"
#include "engine/train/nnue/trainer.h"

namespace chuhe::train {
namespace {

/// Small enough that every thread has a shard to fill until near the end.
constexpr std::int64_t kShardsInGeneration = 256;

template <Game G>
class Loop {
 public:
  Loop(const LoopPlan<G>& plan, const LoopListener& listener, GenerationStore& store)
      : plan_(plan), listener_(listener), store_(store) {}

  Result<> run(const std::vector<Generation>& earlier) {
    if (Result<> begun = begin(earlier.empty()); !begun) return begun;
    std::int64_t best = 0;
    for (std::int64_t number = 1;; ++number) {
      Generation generation =
          number <= std::ssize(earlier) ? earlier[number - 1] : Generation{number, best, plan_.recipe};
      if (!generation.promoted) {
        Result<> done = publish(best);
        if (!done || number > plan_.generations) return done;
        if (done = finish(generation); !done) return done;
      }
      if (generation.promoted == true) best = number;
    }
  }

 private:
  using NetworkPointer = std::shared_ptr<const engine::Network>;

  std::string network_path(std::int64_t number) const { return fmt::format("{}/{:04}.net", plan_.folder, number); }
  std::string data_path(std::int64_t number) const { return fmt::format("{}/data/{:04}", plan_.folder, number); }
  static std::uint64_t seed_of(const Generation& made) {
    return mix_bits(made.recipe.seed) % 1'000'000'000'000 + made.number;
  }

  Result<NetworkPointer> load(std::int64_t number) const {
    return engine::load_network<G>(network_path(number)).map([](engine::Network network) {
      return std::make_shared<const engine::Network>(std::move(network));
    });
  }

  Result<> begin(bool is_new) const {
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

  Result<> publish(std::int64_t best) const {
    return load(best).and_then([&](const NetworkPointer& network) {
      return write_file_atomically(plan_.folder + "/best.net", to_bytes(*network));
    });
  }

  Result<> finish(Generation& made) {
    if (made.recipe.masters != plan_.recipe.masters)
      return fail("{0}: generation {1} began with other --masters; finish it with those, and --generations {1}",
                  printable(plan_.folder), made.number);
    const Result<NetworkPointer> parent = store_.save(made).and_then([&] { return load(made.parent); });
    if (!parent) return fail(parent.error());
    if (made.positions == 0)
      if (Result<> trained = make_data(made, *parent).and_then([&] { return make_network(made, *parent); }); !trained)
        return trained;
    return load(made.number)
        .and_then([&](const NetworkPointer& network) { return test(made, network, *parent); })
        .and_then([&] { return listener_.on_generation(made); });
  }

  Result<> make_data(const Generation& made, const NetworkPointer& parent) const {
    const SelfPlayPlan<G> plan{
        .folder = data_path(made.number),
        .seed = seed_of(made),
        .games = std::uint64_t(made.recipe.games),
        .games_per_shard = std::uint64_t(std::clamp<std::int64_t>(made.recipe.games / kShardsInGeneration, 50, 1000)),
        .nodes = std::uint64_t(made.recipe.nodes),
        .threads = plan_.threads,
        .evaluation = {.network = parent},
        .masters = plan_.masters};
    const auto on_game = [&](const SelfPlayCount& count) {
      listener_.on_progress(
          [&] { return fmt::format("generation {}: game {} of {}", made.number, count.games, plan.games); });
    };
    return self_play(plan, on_game).map([](const SelfPlayCount&) {});
  }

  Result<> make_network(Generation& made, const NetworkPointer& parent) {
    const Recipe& recipe = made.recipe;
    std::vector<std::string> folders;
    for (std::int64_t number = made.number; number > 0 && number > made.number - recipe.window; --number)
      if (std::error_code ignored; std::filesystem::exists(data_path(number), ignored))
        folders.push_back(data_path(number));
    Samples<G> samples = read_samples<G>(folders);
    for (const Error& reject : samples.rejects) listener_.on_reject(reject);
    const std::int64_t positions = std::ssize(samples.training);
    const TrainingPlan plan{.start = parent,
                            .epochs = int(recipe.epochs),
                            .batch_size = int(recipe.batch),
                            .learning_rate = recipe.rate,
                            .weight_decay = recipe.decay,
                            .result_share = recipe.result_share,
                            .seed = seed_of(made),
                            .threads = plan_.threads};
    return train(std::move(samples), plan, [&](const EpochReport& report, const engine::Network& network) -> Result<> {
      listener_.on_progress(
          [&] { return fmt::format("generation {}: epoch {} of {}", made.number, report.epoch, plan.epochs); });
      (report.epoch == 0 ? made.loss_before : made.loss_after) = report.held_out_loss;
      if (report.epoch < plan.epochs) return {};
      made.positions = positions;
      return write_file_atomically(network_path(made.number), to_bytes(network)).and_then([&] {
        return store_.save(made);
      });
    });
  }

  Result<> test(Generation& made, const NetworkPointer& network, const NetworkPointer& parent) {
    const DuelPlan<G> plan{.challenger = {.network = network},
                           .holder = {.network = parent},
                           .seed = seed_of(made),
                           .games = made.recipe.match_games,
                           .nodes = std::uint64_t(made.recipe.match_nodes),
                           .threads = plan_.threads,
                           .masters = plan_.masters};
    const auto on_pairs = [&](const rating::Results& results) {
      listener_.on_progress([&] {
        return fmt::format("generation {}: match {}-{}-{}", made.number, results.wins, results.draws, results.losses);
      });
      made.results = results;
      return store_.save(made);
    };
    return duel(plan, made.results, on_pairs).and_then([&](const rating::Results& results) {
      made.promoted = wins_duel(results);
      return store_.save(made);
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
  const Result<FileHandle> lock = open_file(plan.folder, "r");
  if (!lock) return fail(lock.error());
  if (flock(fileno(lock->get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return fail("{}: another loop is running in it", printable(plan.folder));
  if (!std::filesystem::exists(database, error))
    for (const auto& file : std::filesystem::directory_iterator(plan.folder, error))
      if (file.path().extension() == ".net")
        return fail("{}: the loop could write over it; give it a folder of its own", printable(file.path().string()));

  Result<GenerationStore> store = GenerationStore::open(database, store::Access::Create);
  if (!store) return fail(store.error());
  return store->claim(G::kName).and_then([&] { return store->load(); }).and_then([&](const auto& earlier) {
    return Loop<G>(plan, listener, *store).run(earlier);
  });
}

template Result<> run_loop(const LoopPlan<Xiangqi>&, const LoopListener&);
template Result<> run_loop(const LoopPlan<Chess>&, const LoopListener&);

}  // namespace chuhe::train
